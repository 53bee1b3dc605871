"""What each move leads to within two plies. Search and the `rules` player both begin from this."""

from typing import NamedTuple

import numpy as np

from game.connectx import rules as connectx
from game.jit import kernel, lean_kernel
from game.kernels import MAX_MOVES, list_moves, play
from game.state import ONGOING, RESULT, SIDE, Ints, Rules, State, States, copy_state, payoff, word

# The fate of a move.
OPEN = 0
WINS = 1
DRAWS = 2
LOSES = 3  # at once, or to the best reply


class Scratch(NamedTuple):
    moves: Ints
    fates: Ints
    replies: Ints
    after: State
    after_reply: State


@kernel
def new_scratch(words: int) -> Scratch:
    lists, states = np.empty((3, MAX_MOVES), np.int64), np.empty((2, words), np.uint16)
    return Scratch(lists[0], lists[1], lists[2], states[0], states[1])


@lean_kernel
def foresee(rules: Rules, state: State, scratch: Scratch) -> int:
    """Writes the legal moves and their fates into the scratch, and returns how many there are."""
    count = list_moves(rules, state, scratch.moves)
    if rules[0] == connectx.CONNECT_X and count > 1:
        _foresee_discs(rules, state, scratch, count)
    else:
        for slot in range(count):
            scratch.fates[slot] = _play_out(rules, state, scratch.moves[slot], scratch)
    return count


@lean_kernel
def _play_out(rules: Rules, state: State, action: int, scratch: Scratch) -> int:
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


@lean_kernel
def _foresee_discs(rules: Rules, state: State, scratch: Scratch, count: int) -> None:
    """A short cut: a disc changes the other side's choices in its own column only."""
    side = word(state, SIDE)
    threatened = 0  # a bit for each column in which the other side would win
    for column in scratch.moves[:count]:
        cell = connectx.landing(rules, state, column)
        threatened |= connectx.completes_line(rules, state, 1 - side, column, cell) << column
    for slot in range(count):
        column = scratch.moves[slot]
        cell = connectx.landing(rules, state, column)
        above = cell << 1
        if connectx.completes_line(rules, state, side, column, cell):
            scratch.fates[slot] = WINS
        elif threatened & ~(1 << column) or (
            above < 1 << rules[2] and connectx.completes_line(rules, state, 1 - side, column, above)
        ):
            scratch.fates[slot] = LOSES
        else:
            scratch.fates[slot] = OPEN


@kernel
def fates(rules: Rules, states: States, width: int) -> Ints:
    """[batch, width], in the order of `Game.moves`."""
    scratch = new_scratch(states.shape[1])
    foreseen = np.full((len(states), width), OPEN)
    for row in range(len(states)):
        for slot in range(foresee(rules, states[row], scratch)):
            foreseen[row, slot] = scratch.fates[slot]
    return foreseen
