"""Sets of cells as the bits of one signed integer, of as many 64-bit words as the board needs.

Columns follow one another from bit 0, each from the bottom up, with a spare bit on top that stops a line
from running into the next column. So the sign bit is never a cell. No shift is by more than a column.
"""

from typing import NamedTuple

import numpy as np

from game.connectx.rules import Size
from game.jit import count_bits, integer_type, lean_kernel
from game.state import HEADER, ONGOING, SIDE, State, States


class Board(NamedTuple):
    words: int
    columns: int
    stride: int
    """Bits to a column."""
    size: int
    bottom: int
    cells: int
    upper: int
    """The top row and every second one below it."""
    line: tuple[int, ...]
    """Only its length counts. Numba compiles for each length, and unrolls the loops along a line."""


def board_of(rules: Size, least_words: int = 1) -> Board:
    columns, rows, in_a_row = rules
    words = max(least_words, -(-columns * (rows + 1) // 64))
    bottom = sum(1 << column * (rows + 1) for column in range(columns))
    upper = sum(bottom << row for row in range(rows - 1, -1, -2))
    bottom, cells, upper = map(integer_type(words), (bottom, (bottom << rows) - bottom, upper))
    return Board(words, columns, rows + 1, columns * rows, bottom, cells, upper, (0,) * in_a_row)


def discs_of(board: Board, state: State) -> tuple[int, int]:
    """The discs of the side to move, and the other side's."""
    first, second = (
        integer_type(board.words)(sum(mask << column * board.stride for column, mask in enumerate(masks)))
        for masks in state[HEADER:].reshape(2, -1).tolist()
    )
    return (second, first) if state[SIDE] else (first, second)


def states_of(board: Board, own: int, other: int) -> States:
    """A batch of one unfinished position."""
    side, column = (own | other).bit_count() % 2, (1 << board.stride - 1) - 1
    shifts = range(0, board.columns * board.stride, board.stride)
    masks = [
        discs >> shift & column for discs in ((other, own) if side else (own, other)) for shift in shifts
    ]
    return np.array([[side, ONGOING, *masks]], np.uint16)


@lean_kernel
def win_score(board: Board, ply: int) -> int:
    """For winning with the disc that follows `ply` others. 0 if the board is full before."""
    return max(0, (board.size + 1 - ply) >> 1)


@lean_kernel
def playable(board: Board, filled: int) -> int:
    return (filled + board.bottom) & board.cells


@lean_kernel
def column_cells(board: Board, column: int) -> int:
    cells = board.cells & (1 << board.stride) - 1
    for _ in range(column):
        cells <<= board.stride
    return cells


@lean_kernel
def _column_of(board: Board, cell: int) -> int:
    """Adding the cell carries up to the spare bit of its column."""
    spare = (board.cells + cell) & ~board.cells
    return spare - (spare >> board.stride - 1 & board.bottom)


@lean_kernel
def up_to_lowest(board: Board, cells: int) -> int:
    """Each column from the bottom up to the lowest of `cells`, inclusive. All of it, if it has none."""
    ends = cells | board.bottom << board.stride - 1
    return ((ends - board.bottom) ^ ends) & board.cells


@lean_kernel
def mirrored(board: Board, bits: int) -> int:
    image = 0
    for _ in range(board.columns):
        image = image << board.stride | bits & (1 << board.stride) - 1
        bits >>= board.stride
    return image


@lean_kernel
def line_starts(board: Board, cells: int, step: int) -> int:
    """The lowest bit of each line in one direction that lies wholly in `cells`."""
    starts = cells
    for _ in range(len(board.line) - 1):
        cells >>= step
        starts &= cells
    return starts


@lean_kernel
def has_line(board: Board, cells: int) -> bool:
    stride = board.stride
    upright = line_starts(board, cells, 1) | line_starts(board, cells, stride)
    return upright | line_starts(board, cells, stride - 1) | line_starts(board, cells, stride + 1) != 0


@lean_kernel
def _gaps(board: Board, discs: int, step: int) -> int:
    gaps, before = 0, -1
    for behind in range(len(board.line)):
        after = -1
        for _ in range(len(board.line) - 1 - behind):
            after = (after & discs) >> step
        gaps |= before & after
        before = (before & discs) << step
    return gaps


@lean_kernel
def threats(board: Board, discs: int, filled: int) -> int:
    """The empty cells that would complete a line of `discs`."""
    stride, above = board.stride, -1
    for _ in range(len(board.line) - 1):
        above = (above & discs) << 1
    slanting = _gaps(board, discs, stride - 1) | _gaps(board, discs, stride + 1)
    return (above | _gaps(board, discs, stride) | slanting) & board.cells & ~filled


@lean_kernel
def safe_moves(board: Board, filled: int, dangers: int) -> int:
    """The moves after which the other side, whose threats are `dangers`, cannot win at once."""
    moves = playable(board, filled)
    forced = moves & dangers
    if forced:
        moves = 0 if forced & (forced - 1) else forced
    return moves & ~(dangers >> 1)


NO_BOUND = -256


@lean_kernel
def follow_up_score(board: Board, follower: int, mover: int, follower_threats: int, ply: int) -> int:
    """What the side that has just moved is sure of, if it only ever answers on top of the mover's disc.

    That pairs off the empty cells, and gives it the upper of each pair (Allis's claimeven). A playable upper
    cell has no partner; those answer one another, so there must be an even number, and the mover is
    assumed to get them all. With an odd number of empty cells, the pairs of one column are instead counted
    from a threat in it, where the game will end.
    """
    filled, upper = follower | mover, board.upper
    now = playable(board, filled)
    waiting = follower_threats & ~now
    if (board.size - ply) & 1:
        odd = waiting & ~upper
        if not odd:
            return NO_BOUND
        upper ^= _column_of(board, odd & -odd)
    endings = waiting & upper
    reached = up_to_lowest(board, endings)
    empty = reached & ~filled
    claimed = empty & upper & ~now
    if has_line(board, mover | empty ^ claimed):
        return NO_BOUND
    if endings:
        return count_bits(board.cells ^ reached) // 2 + count_bits(endings & reached)
    return 1 if has_line(board, follower | claimed) else 0
