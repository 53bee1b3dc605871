"""Proves a player unbeatable, by playing it against every possible opponent from every start."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ai.cancel import NEVER, Cancel
from ai.games.catalog import profile_of
from ai.players.base import Player, best_moves
from ai.solvers.base import Solver
from game.base import Game, is_over, payoffs, to_move
from game.record import Record
from game.state import NO_MOVE, Ints, States

_TIE = 1e-4  # a network's outputs vary this much with the batch around them; all such moves are followed
_AT_ONCE = 8192


@dataclass(frozen=True)
class Proof:
    ways_through: int
    """The different final positions in which the player has lost."""
    positions: int
    holds: bool
    """No way through, and the player cannot choose otherwise another time."""
    losing_game: Record | None
    """One of the shortest, if `counted_all`."""
    counted_all: bool = True
    """If not, `ways_through` counts only the earliest positions that are lost."""


def prove(player: Player, side: int, rng: np.random.Generator, cancel: Cancel = NEVER) -> Proof:
    """In a large game, a player that has gone wrong lets the game go anywhere. There the search ends at the
    first position that the solver calls lost, and plays that out. A proof never rests on the solver.
    """
    game, profile = player.game, profile_of(player.game)
    solver = profile.solver() if profile.proof_is_large() or player.remembers else None
    states = game.all_starts()
    steps: list[tuple[NDArray[Any], NDArray[Any]]] = []  # for each ply: each position's parent, and the move
    ways_through, positions = 0, 0
    losing_game = None
    while len(states):
        positions += len(states)
        parents, actions, states = _next_ply(player, side, states, rng, cancel)
        lost = payoffs(states, side) < 0
        if solver and to_move(states[0]) != side:
            lost = solver.values(states, cancel) > 0
        ways_through += len(np.unique(game.keys(states[lost])))
        if lost.any() and not losing_game:
            losing_game = _trace(game, [*steps, (parents, actions)], int(lost.argmax()))
            if solver:
                return Proof(
                    ways_through, positions, False, _played_out(losing_game, player, side, solver, rng), False
                )
        going_on = ~is_over(states)
        states = states[going_on]
        steps.append((parents[going_on].astype(np.int32), actions[going_on].astype(np.int16)))
    return Proof(ways_through, positions, ways_through == 0 and player.fixed_ratings, losing_game)


def _next_ply(
    player: Player, side: int, states: States, rng: np.random.Generator, cancel: Cancel
) -> tuple[Ints, Ints, States]:
    """The different positions that can follow, each with a parent and the move from it."""
    game, parts = player.game, []
    for first in range(0, len(states), _AT_ONCE):
        cancel.check()
        some = states[first : first + _AT_ONCE]
        moves = game.moves(some)
        followed = moves != NO_MOVE
        if to_move(some[0]) == side:
            ratings = player.rate(some, rng, cancel)
            followed &= ratings >= ratings.max(axis=1, keepdims=True) - _TIE
        parents, actions = np.nonzero(followed)[0], moves[followed]
        parts.append((first + parents, actions, game.step(some[parents], actions)))
    parents, actions, children = map(np.concatenate, zip(*parts, strict=True))
    kept = _distinct(player, children)
    return parents[kept], actions[kept], children[kept]


def _played_out(
    record: Record, player: Player, side: int, solver: Solver, rng: np.random.Generator
) -> Record:
    while not record.outcome:
        states = record.state[None]
        ratings = player.rate(states, rng) if record.side == side else solver.preferences(states)
        record.play(best_moves(record.game, states, np.nan_to_num(ratings), rng)[0])
    return record


def _distinct(player: Player, states: States) -> Ints:
    whole_states = states.view(f"V{states.shape[1] * states.itemsize}").ravel()
    seen_as = whole_states if player.tells_pieces_apart else player.game.keys(states)
    return np.unique(seen_as, return_index=True)[1]


def _trace(game: Game, steps: list[tuple[NDArray[Any], NDArray[Any]]], index: int) -> Record:
    line = []
    for parents, actions in reversed(steps):
        line.append(int(actions[index]))
        index = int(parents[index])
    return Record(game.siblings()[index], reversed(line))
