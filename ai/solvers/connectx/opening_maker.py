"""Fills the table of `openings`, by working back from the 12-ply book."""

import numpy as np
from numpy.typing import NDArray

from ai.solvers.connectx import bitboards as bits
from ai.solvers.connectx.bitboards import Board
from ai.solvers.connectx.book import BOOK_PLY, Book, book_score
from ai.solvers.connectx.openings import FIRST_NUMBERS, number
from game.jit import count_bits, kernel, lean_kernel
from game.state import Ints

_CENTRE_FIRST = (3, 2, 4, 1, 5, 0, 6)
_MOST_POSITIONS = 4_000_000


@kernel
def best_openings(board: Board, book: Book) -> NDArray[np.uint8]:
    table, scores = np.zeros(FIRST_NUMBERS[-1], np.uint8), np.zeros(FIRST_NUMBERS[-1], np.int8)
    positions = _all_positions(board)
    for index in range(len(positions) - 1, -1, -1):
        first, second = positions[index]
        place, best = number(first, second, False), -board.size
        for column in _CENTRE_FIRST:
            move = bits.playable(board, first | second) & bits.column_cells(board, column)
            score = _move_score(board, book, scores, first, second, move) if move else best
            if score > best:
                best = scores[place] = score
                table[place] = column + 1
    return table


@kernel
def _all_positions(board: Board) -> Ints:
    """[position, side]: those that are not over, ply by ply, each turned as the table holds it."""
    positions, met = np.zeros((_MOST_POSITIONS, 2), np.int64), np.zeros(FIRST_NUMBERS[-1], np.bool_)
    index, count = 0, 1
    while count_bits(positions[index, 0] | positions[index, 1]) < BOOK_PLY - 1:
        for column in range(board.columns):
            first, second = positions[index]
            move = bits.playable(board, first | second) & bits.column_cells(board, column)
            first, second = _after(first, second, move)
            if not move or bits.has_line(board, first) or bits.has_line(board, second):
                continue
            if number(first, second, True) < number(first, second, False):
                first, second = bits.mirrored(board, first), bits.mirrored(board, second)
            place = number(first, second, False)
            if not met[place]:
                met[place], positions[count, 0], positions[count, 1] = True, first, second
                count += 1
        index += 1
    return positions[:count]


@lean_kernel
def _after(first: int, second: int, move: int) -> tuple[int, int]:
    return (first, second | move) if count_bits(first | second) % 2 else (first | move, second)


@lean_kernel
def _move_score(
    board: Board, book: Book, scores: NDArray[np.int8], first: int, second: int, move: int
) -> int:
    ply, filled = count_bits(first | second), first | second | move
    first, second = _after(first, second, move)
    if bits.has_line(board, second if ply % 2 else first):
        return bits.win_score(board, ply)
    if ply + 1 < BOOK_PLY:
        return -scores[min(number(first, second, False), number(first, second, True))]
    if bits.threats(board, first, filled) & bits.playable(board, filled):
        return -bits.win_score(board, BOOK_PLY)
    return -book_score(board, book, first, second)
