"""What each move leads to within two plies. Search and the `rules` player both begin from this."""

from typing import NamedTuple

import numpy as np

from game.jit import by_rules, kernel, lean_kernel
from game.kernels import check_width, list_moves, play
from game.state import (
    MAX_ACTIONS,
    ONGOING,
    RESULT,
    SIDE,
    Ints,
    Rules,
    State,
    States,
    copy_state,
    payoff,
    word,
)

# The outcome of a move.
OPEN = 0
WINS = 1
DRAWS = 2
LOSES = 3  # at once, or to the best reply


class Scratch(NamedTuple):
    moves: Ints
    outcomes: Ints
    replies: Ints
    after: State
    after_reply: State


@kernel
def new_scratch(words: int) -> Scratch:
    lists, states = np.empty((3, MAX_ACTIONS), np.int64), np.empty((2, words), np.uint16)
    return Scratch(lists[0], lists[1], lists[2], states[0], states[1])


@by_rules
def foresee(rules: Rules, state: State, scratch: Scratch) -> int:
    """Writes an unfinished game's moves and their outcomes into the scratch, and returns how many.

    A game may register a short cut.
    """
    count = list_moves(rules, state, scratch.moves)
    for slot in range(count):
        scratch.outcomes[slot] = play_out(rules, state, scratch.moves[slot], scratch)
    return count


@lean_kernel
def play_out(rules: Rules, state: State, action: int, scratch: Scratch) -> int:
    side = word(state, SIDE)
    copy_state(state, scratch.after)
    play(rules, scratch.after, action)
    if scratch.after[RESULT] != ONGOING:
        return (LOSES, DRAWS, WINS)[1 + payoff(scratch.after, side)]
    for slot in range(list_moves(rules, scratch.after, scratch.replies)):
        copy_state(scratch.after, scratch.after_reply)
        play(rules, scratch.after_reply, scratch.replies[slot])
        if payoff(scratch.after_reply, side) < 0:
            return LOSES
    return OPEN


@kernel
def move_outcomes(rules: Rules, states: States, width: int) -> Ints:
    """[batch, width], in the order of `Game.moves`."""
    scratch = new_scratch(states.shape[1])
    foreseen = np.full((len(states), width), OPEN)
    for row in range(len(states)):
        count = foresee(rules, states[row], scratch) if states[row, RESULT] == ONGOING else 0
        check_width(count, width)
        for slot in range(count):
            foreseen[row, slot] = scratch.outcomes[slot]
    return foreseen


@kernel
def plies_to_win(rules: Rules, states: States, winner: int, most: int) -> Ints:
    """Within how many plies `winner` can force a win: 0 if it has won, -1 if not by `most`."""
    line, moves = (
        np.empty((most + 2, states.shape[1]), np.uint16),
        np.empty((most + 1, MAX_ACTIONS), np.int64),
    )
    left, plies = np.empty(most + 1, np.int64), np.full(len(states), -1)
    for row in range(len(states)):
        copy_state(states[row], line[0])
        for depth in range(most + 1):
            if _forces_a_win(rules, line, moves, left, winner, depth):
                plies[row] = depth
                break
    return plies


@lean_kernel
def _forces_a_win(rules: Rules, line: States, moves: Ints, left: Ints, winner: int, depth: int) -> bool:
    """Depth first, with a stack of its own: Numba cannot cache a function that calls itself."""
    ply, entering, wins = 0, True, False
    while ply >= 0:
        attacking = word(line[ply], SIDE) == winner
        if entering and (line[ply, RESULT] != ONGOING or ply == depth):
            wins, left[ply] = payoff(line[ply], winner) > 0, 0
        elif entering:
            wins, left[ply] = not attacking, list_moves(rules, line[ply], moves[ply])
        entering = left[ply] > 0 and wins != attacking
        if entering:
            left[ply] -= 1
            copy_state(line[ply], line[ply + 1])
            play(rules, line[ply + 1], moves[ply, left[ply]])
        ply += 1 if entering else -1
    return wins
