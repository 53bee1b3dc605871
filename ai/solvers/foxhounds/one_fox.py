"""One fox against four hounds: how soon each position is won, and how best to hope for a slip."""

import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ai.cancel import NEVER, Cancel
from ai.solvers.base import Solver
from ai.solvers.foxhounds.hound_sets import (
    BINOMIAL,
    MOST_ADVANCES,
    first_safe_square,
    is_free,
    list_advances,
    ranks_of,
    set_of_rank,
)
from game.foxhounds.rules import FOX, HOUNDS, SQUARES, TARGET
from game.jit import kernel, lean_kernel
from game.state import HEADER, SIDE, Floats, Ints, Ratings, States

WIN = 100
"""A value is WIN - n where the side to move wins in n plies, and n - WIN where it loses in n."""

_SLIPS = 0.05


class OneFoxSolver(Solver):
    def values(self, states: States, cancel: Cancel = NEVER) -> Ints:
        return _entries(_tables()[0], states).astype(np.int64)

    def plies(self, states: States, values: Ints) -> Ints:
        return WIN - np.abs(values)

    def scores(self, states: States, cancel: Cancel = NEVER) -> Ints:
        """Plies to the end, negative where the side to move loses."""
        values = self.values(states)
        return np.sign(values) * self.plies(states, values)

    def _scores_of_moves(self, children: States, cancel: Cancel) -> Ints:
        values = self.values(children)
        return -np.sign(values) * (1 + self.plies(children, values))

    def preferences(self, states: States, cancel: Cancel = NEVER) -> Ratings:
        ratings = self.move_values(states)
        legal = np.isfinite(ratings)
        hopes = _entries(_tables()[1], self.game.children(states)[2])
        ratings[legal] = np.where(ratings[legal] > 0, ratings[legal], hopes + ratings[legal] / 1000 - 1)
        return ratings


def _entries(table: NDArray[Any], states: States) -> NDArray[Any]:
    return table[ranks_of(states[:, HEADER + 1 :]), states[:, SIDE], states[:, HEADER]]


@functools.cache
def _tables() -> tuple[NDArray[np.int8], Floats]:
    return _solve()


@kernel
def _solve() -> tuple[NDArray[np.int8], Floats]:
    """Two tables by [rank of the hounds' set, side to move, fox's square]: values, and hopes.

    A hope is the chance that the side that should lose wins after all, if it plays for that and the other
    side plays any winning move, but now and then any move at all.
    """
    values = np.full((BINOMIAL[SQUARES, 4], 2, SQUARES), -WIN, np.int8)
    hopes = np.zeros(values.shape, np.float32)
    advances, children = np.empty((MOST_ADVANCES, 2), np.int64), np.empty(MOST_ADVANCES, np.int64)
    flat_values, flat_hopes = values.reshape(-1), hopes.reshape(-1)
    for rank in range(len(values) - 1, -1, -1):
        hounds = set_of_rank(rank, 4)
        first, advance_count = first_safe_square(hounds), list_advances(hounds, advances)
        values[rank, FOX, :first] = WIN
        for side in (HOUNDS, FOX):
            for fox in range(first, SQUARES):
                count = 0
                for move in range(advance_count if side == HOUNDS else 4):
                    if side == HOUNDS:
                        children[count] = _place(advances[move, 1], FOX, fox)
                        count += advances[move, 0] != fox
                    else:
                        children[count] = _place(rank, HOUNDS, TARGET[4 * fox + move])
                        count += is_free(hounds, TARGET[4 * fox + move])
                _back_up(flat_values, flat_hopes, _place(rank, side, fox), children[:count])
    return values, hopes


@lean_kernel
def _place(rank: int, side: int, fox: int) -> int:
    return (2 * rank + side) * SQUARES + fox


@lean_kernel
def _back_up(values: NDArray[np.int8], hopes: Floats, place: int, children: Ints) -> None:
    """A side with no move keeps its -WIN, and has no hope."""
    best, best_hope, wins, hope_after_wins = -WIN, 0.0, 0, 0.0
    for child in children:
        value = np.sign(values[child]) - values[child]
        best, best_hope = max(best, value), max(best_hope, hopes[child])
        wins += value > 0
        hope_after_wins += hopes[child] * (value > 0)
    values[place], hopes[place] = best, best_hope
    if wins:
        after_a_slip = (hope_after_wins + len(children) - wins) / len(children)
        hopes[place] = (1 - _SLIPS) * hope_after_wins / wins + _SLIPS * after_a_slip
