"""Markus Thill's scores of Connect Four after 12 plies, from the package bitbully-databases (MIT).

It holds one of each mirrored pair of positions, and none in which the side to move can win at once.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ai.solvers.connectx.bitboards import Board, mirrored, win_score
from game.connectx.rules import Size
from game.jit import lean_kernel

BOOK_RULES = Size(7, 6, 4)
BOOK_PLY = 12
NOT_IN_BOOK = 100

_WIN = 100  # the book's value for a win in n plies is this less n


class Book(NamedTuple):
    codes: NDArray[np.int32]
    values: NDArray[np.int8]


NO_BOOK = Book(np.zeros(0, np.int32), np.zeros(0, np.int8))


def read_book(path: str) -> Book:
    entries = np.fromfile(path, np.dtype([("code", ">i4"), ("value", "i1")]))
    return Book(entries["code"].astype(np.int32), entries["value"].copy())


@lean_kernel
def _code(board: Board, first: int, second: int) -> int:
    """Each column from the bottom: 10 for the first player's disc, 11 for the second's, then 0."""
    code = 0
    for column in range(board.columns):
        cell = 1 << column * board.stride
        while cell & (first | second):
            code = code << 2 | (3 if cell & second else 2)
            cell <<= 1
        code <<= 1
    return code << 33 >> 32  # one more 0, and the sign of a 32-bit number


@lean_kernel
def book_score(board: Board, book: Book, first: int, second: int) -> int:
    for code in (_code(board, first, second), _code(board, mirrored(board, first), mirrored(board, second))):
        low, span = 0, len(book.codes)
        while span > 1:
            half = span >> 1
            low += half if book.codes[low + half] <= code else 0
            span -= half
        if book.codes[low] == code:
            value = int(book.values[low])
            return ((value > 0) - (value < 0)) * win_score(board, BOOK_PLY + _WIN - abs(value) - 1)
    return NOT_IN_BOOK
