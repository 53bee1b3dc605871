"""Numbers the sets of squares on which the hounds can stand. A set has a bit for each square."""

import math

import numpy as np

from game.foxhounds.rules import OFF_BOARD, SQUARES, TARGET
from game.jit import lean_kernel
from game.state import Ints, States

BINOMIAL = np.array([[math.comb(n, k) for k in range(8)] for n in range(SQUARES + 1)])
MOST_ADVANCES = 14


def ranks_of(hounds: States) -> Ints:
    """For each row of squares."""
    return BINOMIAL[np.sort(hounds, axis=1), 1 + np.arange(hounds.shape[1])].sum(axis=1)


@lean_kernel
def _rank_of_set(squares: int) -> int:
    rank, members = 0, 0
    for square in range(SQUARES):
        member = squares >> square & 1
        members += member
        rank += member * BINOMIAL[square, members]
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
def is_free(hounds: int, square: int) -> bool:
    return square != OFF_BOARD and not hounds >> square & 1


@lean_kernel
def list_advances(hounds: int, advances: Ints) -> int:
    """Writes each move's target and the rank that it leads to, whatever the foxes block. Returns how many."""
    count = 0
    for square in range(SQUARES):
        if hounds >> square & 1:
            for action in range(4 * square, 4 * square + 2):
                if is_free(hounds, TARGET[action]):
                    advances[count, 0] = TARGET[action]
                    advances[count, 1] = _rank_of_set(hounds ^ 1 << square ^ 1 << TARGET[action])
                    count += 1
    return count


@lean_kernel
def first_safe_square(hounds: int) -> int:
    """A fox on any lower square has won: it is on rank 1, or below every hound."""
    lowest = 0
    while not hounds >> lowest & 1:
        lowest += 1
    return max(4, lowest // 4 * 4)
