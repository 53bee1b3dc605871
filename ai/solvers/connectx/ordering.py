"""Which move to try first. The sooner a good one is found, the less of the tree is searched."""

from typing import Any, NamedTuple

from numpy.typing import NDArray

from ai.solvers.connectx.bitboards import Board, line_starts, up_to_lowest
from ai.solvers.connectx.table import UNBOUNDED, upper_bound
from game.jit import count_bits, lean_kernel, new_records

Lines = tuple[int, int, int, int]
"""For each direction, the lowest bit of some lines."""


class Weights(NamedTuple):
    threat: int
    well_placed: int
    under_own_threat: int
    reply: int
    own_line: int
    other_line: int
    empty_line: int
    line_above: int
    own_row: int
    good_before: int


WEIGHTS = (Weights(32, 8, -16, -4, 6, 4, -6, -2, 5, 32), Weights(32, 8, -16, -2, 8, 2, -4, -2, 5, 32))
"""For a side that defends, and for one that attacks. `tools/fit_ordering.py` fits them."""


def lines_through_cells(board: Board) -> NDArray[Any]:
    """[bit, direction]: the lowest bit of every line that could pass through that cell."""
    through = new_records((board.columns * board.stride, 4), "", "starts", board.words)
    _fill(board, through)
    return through


@lean_kernel
def _fill(board: Board, through: NDArray[Any]) -> None:
    cell = board.bottom & 1
    for bit in range(len(through)):
        for direction, step in enumerate((1, board.stride, board.stride - 1, board.stride + 1)):
            starts = cell & board.cells
            for _ in range(len(board.line) - 1):
                starts |= starts >> step
            through[bit, direction].starts = starts
        cell <<= 1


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
def _crossing(through: NDArray[Any], bit: int, lines: Lines) -> int:
    total = 0
    for direction in range(len(lines)):
        total += count_bits(through[bit, direction].starts & lines[direction])
    return total


@lean_kernel
def promise(
    board: Board,
    through: NDArray[Any],
    weights: Weights,
    lines: tuple[Lines, Lines, Lines],
    frame: Any,
    child: Any,
) -> int:
    move, (own, other, empty) = child.move, lines
    bit, odd = count_bits(move - 1), count_bits(board.cells ^ frame.own ^ frame.other) & 1
    own_rows = board.upper if odd else board.cells ^ board.upper
    useful = child.threats & up_to_lowest(board, frame.dangers & ~own_rows)
    return (
        weights.threat * count_bits(useful)
        + weights.well_placed * (count_bits(useful & own_rows) + count_bits(useful & useful >> 1))
        + weights.under_own_threat * (child.threats & move << 1 != 0)
        + weights.reply * count_bits(child.replies)
        + weights.own_line * _crossing(through, bit, own)
        + weights.other_line * _crossing(through, bit, other)
        + weights.empty_line * _crossing(through, bit, empty)
        + weights.line_above * _crossing(through, bit + 1, other)
        + weights.own_row * (move & own_rows != 0)
        + weights.good_before * (upper_bound(child.known) < UNBOUNDED)
    )
