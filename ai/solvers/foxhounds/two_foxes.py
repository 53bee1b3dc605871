"""Two foxes against seven hounds: who wins.

For each set of hounds, a 32 × 32 matrix of bits says where two foxes win: a word for one fox's square, and
a bit for the other's. Only the foxes' turn is stored, which takes 431 MB.
"""

import functools
import threading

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
from game.base import to_move
from game.foresight import plies_to_win
from game.foxhounds.rules import FOX, HOUNDS, SQUARES, TARGET
from game.jit import kernel, lean_kernel
from game.state import HEADER, Ints, Mask, Ratings, States

Words = NDArray[np.uint32]

_HOUND_COUNT = 7
_SETS = int(BINOMIAL[SQUARES, _HOUND_COUNT])
_ALL = (1 << SQUARES) - 1
_SETS_AT_ONCE = 50_000
_SHORT_WIN = 7  # plies

# A diagonal step adds 3, 4 or 5 to a square's number, or takes that away. These can add each.
_RISING = tuple(
    sum(
        1 << square
        for square in range(SQUARES - step)
        if square + step in TARGET[4 * square : 4 * square + 2]
    )
    for step in (3, 4, 5)
)


class TwoFoxSolver(Solver):
    def values(self, states: States, cancel: Cancel = NEVER) -> Ints:
        ranks = ranks_of(states[:, HEADER + 2 :])
        wins = _table().down_to(int(ranks.min(initial=_SETS)), cancel)
        foxes, sides = states[:, HEADER : HEADER + 2].astype(np.int64), to_move(states)
        return np.where(_foxes_win(wins, ranks, foxes, sides) == (sides == FOX), 1, -1)

    def plies(self, states: States, values: Ints) -> Ints:
        """The table knows who wins, but not how soon. So a short search looks for that."""
        return self._plies_within(states, to_move(states) ^ (values < 0), _SHORT_WIN)

    def _plies_within(self, states: States, winners: Ints, most: int) -> Ints:
        plies = np.full(len(states), -1)
        for side in (FOX, HOUNDS):
            rows = np.flatnonzero(winners == side)
            _, first, same = np.unique(self.game.keys(states[rows]), return_index=True, return_inverse=True)
            plies[rows] = plies_to_win(self.game.rules, states[rows[first]], side, most)[same]
        return plies

    def best_ratings(self, states: States, cancel: Cancel = NEVER) -> Ratings:
        ratings = self._quickest_first(states, self.move_values(states, cancel), cancel)
        rows, slots = np.nonzero(np.isfinite(ratings) & (ratings.max(axis=1, keepdims=True) < 0))
        children = self.game.step(states[rows], self.game.moves(states)[rows, slots])
        plies = self._plies_within(children, to_move(children), _SHORT_WIN - 2)
        ratings[rows, slots] -= np.where(plies < 0, 0, _SHORT_WIN - plies)
        return ratings

    def preferences(self, states: States, cancel: Cancel = NEVER) -> Ratings:
        return self._quickest_first(states, super().preferences(states, cancel), cancel)

    def _quickest_first(self, states: States, ratings: Ratings, cancel: Cancel) -> Ratings:
        rows, slots = np.nonzero(ratings > 0)
        children = self.game.step(states[rows], self.game.moves(states)[rows, slots])
        unsettled = np.ones(len(states), np.bool_)
        for most in range(0, _SHORT_WIN, 2):
            cancel.check()
            asked = np.flatnonzero(unsettled[rows])
            plies = self._plies_within(children[asked], 1 - to_move(children[asked]), most)
            found = asked[plies >= 0]
            ratings[rows[found], slots[found]] += _SHORT_WIN - plies[plies >= 0]
            unsettled[rows[found]] = False
        return ratings


class _Table:
    """Filled in only as far as it is needed."""

    def __init__(self) -> None:
        self._wins = np.zeros((_SETS, SQUARES), np.uint32)
        self._solved_from = len(self._wins)
        self._solving = threading.Lock()

    def down_to(self, rank: int, cancel: Cancel) -> Words:
        while self._solved_from > rank:
            cancel.check()
            with self._solving:
                first = max(0, self._solved_from - _SETS_AT_ONCE)
                _solve(self._wins, first, self._solved_from)
                self._solved_from = first
        return self._wins


_table = functools.cache(_Table)


@lean_kernel
def _neighbours(squares: int) -> int:
    around = 0
    for index in range(len(_RISING)):
        around |= (squares & _RISING[index]) << index + 3 | squares >> index + 3 & _RISING[index]
    return around


@lean_kernel
def _hounds_turn(wins: Words, hounds: int, advances: Ints, matrix: Words) -> None:
    """The foxes win unless some advance that they do not block leaves them lost."""
    matrix[:] = _ALL
    for move in range(list_advances(hounds, advances)):
        target, after = advances[move, 0], wins[advances[move, 1]]
        blocking = matrix[target]
        for fox in range(SQUARES):
            matrix[fox] &= after[fox] | np.uint32(1 << target)
        matrix[target] = blocking
    _add_escapes(hounds, matrix)


@lean_kernel
def _add_escapes(hounds: int, matrix: Words) -> None:
    first = first_safe_square(hounds)
    for fox in range(SQUARES):
        matrix[fox] |= _ALL if fox < first else (1 << first) - 1


@kernel
def _solve(wins: Words, first: int, end: int) -> None:
    advances, matrix = np.empty((MOST_ADVANCES, 2), np.int64), np.empty(SQUARES, np.uint32)
    for rank in range(end - 1, first - 1, -1):
        hounds = set_of_rank(rank, _HOUND_COUNT)
        _hounds_turn(wins, hounds, advances, matrix)
        for fox in range(SQUARES):
            won = _neighbours(matrix[fox] & ~(hounds | 1 << fox))
            for action in range(4 * fox, 4 * fox + 4):
                if is_free(hounds, TARGET[action]):
                    won |= matrix[TARGET[action]] & ~(1 << TARGET[action])
            wins[rank, fox] = won
        _add_escapes(hounds, wins[rank])


@kernel
def _foxes_win(wins: Words, ranks: Ints, foxes: Ints, sides: Ints) -> Mask:
    advances, matrix = np.empty((MOST_ADVANCES, 2), np.int64), np.empty(SQUARES, np.uint32)
    won = np.empty(len(ranks), np.bool_)
    for row in range(len(ranks)):
        if sides[row] == FOX:
            matrix[:] = wins[ranks[row]]
        else:
            _hounds_turn(wins, set_of_rank(ranks[row], _HOUND_COUNT), advances, matrix)
        won[row] = matrix[foxes[row, 0]] >> foxes[row, 1] & 1
    return won
