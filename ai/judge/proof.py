"""Proves a player unbeatable, by playing it against every possible opponent from every start."""

from dataclasses import dataclass

import numpy as np

from ai.players.base import Player
from game.base import Game, is_over, payoffs, to_move
from game.record import Record
from game.state import NO_MOVE, Ints, States

_TIE = 1e-4  # a network's outputs vary this much with the batch around them; all such moves are followed


@dataclass(frozen=True)
class Proof:
    ways_through: int
    """The different final positions in which the player has lost."""
    positions: int
    holds: bool
    """No way through, and the player cannot choose otherwise another time."""
    losing_game: Record | None
    """One of the shortest."""


def provable_side(game: Game) -> int | None:
    """The side that can always win, in a game small enough to try every opponent."""
    return 1 if game.board == "fox-hounds" else None


def prove(player: Player, side: int, rng: np.random.Generator) -> Proof:
    game = player.game
    states = game.all_starts()
    steps: list[tuple[Ints, Ints]] = []  # for each ply: each position's parent, and the move from it
    ways_through, positions = 0, 0
    losing_game = None
    while len(states):
        positions += len(states)
        moves = game.moves(states)
        followed = moves != NO_MOVE
        if to_move(states[0]) == side:
            ratings = player.rate(states, rng)
            followed = ratings >= ratings.max(axis=1, keepdims=True) - _TIE
        parents, actions = np.nonzero(followed)[0], moves[followed]
        states = game.step(states[parents], actions)

        lost = payoffs(states, side) < 0
        ways_through += len(np.unique(game.keys(states[lost])))
        if lost.any() and not losing_game:
            losing_game = _trace(game, [*steps, (parents, actions)], int(lost.argmax()))
        going_on = np.flatnonzero(~is_over(states))
        going_on = going_on[_distinct(player, states[going_on])]
        states = states[going_on]
        steps.append((parents[going_on], actions[going_on]))
    return Proof(ways_through, positions, ways_through == 0 and player.fixed_ratings, losing_game)


def _distinct(player: Player, states: States) -> Ints:
    whole_states = states.view(f"V{states.shape[1] * states.itemsize}").ravel()
    seen_as = whole_states if player.tells_pieces_apart else player.game.keys(states)
    return np.unique(seen_as, return_index=True)[1]


def _trace(game: Game, steps: list[tuple[Ints, Ints]], index: int) -> Record:
    line = []
    for parents, actions in reversed(steps):
        line.append(int(actions[index]))
        index = int(parents[index])
    return Record(game.siblings()[index], reversed(line))
