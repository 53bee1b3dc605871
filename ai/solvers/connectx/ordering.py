"""Which move to try first. The sooner a good one is found, the less of the tree is searched."""

from typing import Any

import numpy as np

from ai.solvers.connectx.bitboards import Board, count, line_starts, up_to_lowest
from ai.solvers.connectx.table import UNBOUNDED, upper_bound
from game.jit import lean_kernel
from game.state import Ints

Lines = tuple[int, int, int, int]
"""For each direction, the lowest bit of some lines."""


def lines_through_cells(board: Board) -> Ints:
    """[bit, direction]: the lowest bit of every line that could pass through that cell."""
    steps = (1, board.stride, board.stride - 1, board.stride + 1)
    return np.array(
        [
            [sum(1 << start for start in range(bit, -1, -step)[: len(board.line)]) for step in steps]
            for bit in range(63)
        ]
        + [[0] * len(steps)]
    )


@lean_kernel
def _lines_within(board: Board, cells: int) -> Lines:
    stride = board.stride
    return (
        line_starts(board, cells, 1),
        line_starts(board, cells, stride),
        line_starts(board, cells, stride - 1),
        line_starts(board, cells, stride + 1),
    )


@lean_kernel
def open_lines(board: Board, own: int, other: int) -> tuple[Lines, Lines, Lines]:
    """The lines that each side could still fill, and those that are wholly empty."""
    cells = board.cells
    return (
        _lines_within(board, cells ^ other),
        _lines_within(board, cells ^ own),
        _lines_within(board, cells ^ own ^ other),
    )


@lean_kernel
def _crossing(through: Ints, bit: int, lines: Lines) -> int:
    total = 0
    for direction in range(len(lines)):
        total += count(through[bit, direction] & lines[direction])
    return total


@lean_kernel
def promise(board: Board, through: Ints, lines: tuple[Lines, Lines, Lines], frame: Any, child: Any) -> int:
    """The weights were fitted to make the trees of our own practice positions small."""
    move, (own, other, empty) = child.move, lines
    bit, attacking = count(move - 1), frame.target > 0
    own_rows = board.upper if count(board.cells ^ frame.own ^ frame.other) & 1 else board.cells ^ board.upper
    useful = child.threats & up_to_lowest(board, frame.dangers & ~own_rows)
    return (
        32 * count(useful)
        + 8 * (count(useful & own_rows) + count(useful & useful >> 1))
        - 16 * (child.threats & move << 1 != 0)
        - (2 if attacking else 4) * count(child.replies)
        + (8 if attacking else 6) * _crossing(through, bit, own)
        + (2 if attacking else 4) * _crossing(through, bit, other)
        - (4 if attacking else 6) * _crossing(through, bit, empty)
        - 2 * _crossing(through, bit + 1, other)
        + 5 * (move & own_rows != 0)
        + 32 * (upper_bound(child.known) < UNBOUNDED)  # it has been good enough before
    )
