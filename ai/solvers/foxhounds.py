"""Fox and Hounds, solved by working backwards through every position.

Hounds only advance, and an advance raises the rank of their set in the combinatorial number system. So
going through the sets from the highest rank down meets every position after all that can follow it.
"""

import functools
import math

import numpy as np
from numpy.typing import NDArray

from ai.cancel import NEVER, Cancel
from ai.solvers.base import Solver
from game.foxhounds.rules import FOX, HOUNDS, OFF_BOARD, SQUARES, TARGET
from game.jit import kernel, lean_kernel
from game.state import HEADER, SIDE, Ints, States

WIN = 100
"""A value is WIN - n where the side to move wins in n plies, and n - WIN where it loses in n."""

BINOMIAL = np.array([[math.comb(n, k) for k in range(8)] for n in range(SQUARES + 1)])


@lean_kernel
def rank_of_set(squares: int) -> int:
    rank, members = 0, 0
    for square in range(SQUARES):
        if squares >> square & 1:
            members += 1
            rank += BINOMIAL[square, members]
    return rank


@lean_kernel
def set_of_rank(rank: int, members: int) -> int:
    squares = 0
    for square in range(SQUARES - 1, -1, -1):
        if members and BINOMIAL[square, members] <= rank:
            rank -= BINOMIAL[square, members]
            members -= 1
            squares |= 1 << square
    return squares


@lean_kernel
def first_safe_square(hounds: int) -> int:
    """A fox on any lower square has won: it is on rank 1, or below every hound."""
    lowest = 0
    while not hounds >> lowest & 1:
        lowest += 1
    return max(4, lowest // 4 * 4)


@lean_kernel
def _a_ply_earlier(value: int) -> int:
    return np.sign(value) - value


@kernel
def _solve() -> NDArray[np.int8]:
    """[rank of the hounds' set, side to move, fox's square]. A side with no move keeps its -WIN."""
    table = np.full((BINOMIAL[SQUARES, 4], 2, SQUARES), -WIN, np.int8)
    for rank in range(len(table) - 1, -1, -1):
        hounds, values = set_of_rank(rank, 4), table[rank]
        blocked, first = hounds | 1 << OFF_BOARD, first_safe_square(hounds)
        values[FOX, :first] = WIN
        for action in range(4 * SQUARES):
            target = TARGET[action]
            if hounds >> action // 4 & 1 and action % 4 < 2 and not blocked >> target & 1:
                after = table[rank_of_set(hounds ^ (1 << action // 4) ^ (1 << target)), FOX]
                for fox in range(first, SQUARES):
                    if fox != target:
                        values[HOUNDS, fox] = max(values[HOUNDS, fox], _a_ply_earlier(after[fox]))
        for action in range(4 * first, 4 * SQUARES):
            fox, target = action // 4, TARGET[action]
            if not blocked >> target & 1:
                values[FOX, fox] = max(values[FOX, fox], _a_ply_earlier(values[HOUNDS, target]))
    return table


@functools.cache
def _table() -> NDArray[np.int8]:
    return _solve()


def hound_ranks(hounds: States) -> Ints:
    """`rank_of_set` for each row of squares."""
    return BINOMIAL[np.sort(hounds, axis=1), 1 + np.arange(hounds.shape[1])].sum(axis=1)


class OneFoxSolver(Solver):
    def values(self, states: States, cancel: Cancel = NEVER) -> Ints:
        ranks = hound_ranks(states[:, HEADER + 1 :])
        return _table()[ranks, states[:, SIDE], states[:, HEADER]].astype(np.int64)

    def scores(self, states: States) -> Ints:
        """Plies to the end, negative where the side to move loses."""
        values = self.values(states)
        return np.sign(values) * WIN - values
