"""The rules of Connect X.

After the header come the first player's columns, then the second's, one word a column, with bit 0 for the
bottom row. An action is a 0-based column.
"""

from typing import NamedTuple

import numpy as np

from game import kernels
from game.jit import lean_kernel
from game.state import DRAWN, FIRST_WINS, HEADER, RESULT, SIDE, Ints, State, scramble, word


class Size(NamedTuple):
    columns: int
    rows: int
    in_a_row: int


@lean_kernel
def discs(rules: Size, state: State, side: int, column: int) -> int:
    return word(state, HEADER + side * rules.columns + column)


@lean_kernel
def landing(rules: Size, state: State, column: int) -> int:
    """The bit of the cell where a disc would come to rest, or 0 if the column is full."""
    filled = discs(rules, state, 0, column) | discs(rules, state, 1, column)
    return (filled + 1) & ((1 << rules.rows) - 1)


@kernels.list_moves.register(Size)
@lean_kernel
def list_moves(rules: Size, state: State, moves: Ints) -> int:
    count = 0
    for column in range(rules.columns):
        moves[count] = column
        count += landing(rules, state, column) != 0
    return count


@lean_kernel
def run_length(rules: Size, state: State, side: int, column: int, cell: int, east: int, north: int) -> int:
    """How many discs of `side` follow the bit `cell` of `column` without a gap, in one direction."""
    length = 0
    while True:
        column += east
        cell = cell << (north + 1) >> 1
        if not (0 <= column < rules.columns and discs(rules, state, side, column) & cell):
            return length
        length += 1


@lean_kernel
def completes_line(rules: Size, state: State, side: int, column: int, cell: int) -> bool:
    others_needed = rules.in_a_row - 1
    for north in (-1, 0, 1):
        ahead = run_length(rules, state, side, column, cell, 1, north)
        if ahead + run_length(rules, state, side, column, cell, -1, -north) >= others_needed:
            return True
    return run_length(rules, state, side, column, cell, 0, -1) >= others_needed


@kernels.play.register(Size)
@lean_kernel
def play(rules: Size, state: State, column: int) -> None:
    side = word(state, SIDE)
    cell = landing(rules, state, column)
    state[HEADER + side * rules.columns + column] |= cell
    state[SIDE] = 1 - side
    if completes_line(rules, state, side, column, cell):
        state[RESULT] = FIRST_WINS + side
        return
    for other in range(rules.columns):
        if landing(rules, state, other):
            return
    state[RESULT] = DRAWN


@kernels.key.register(Size)
@lean_kernel
def key(rules: Size, state: State) -> np.uint64:
    hashed = np.uint64(0)
    for column in range(rules.columns):
        hashed = scramble(hashed, discs(rules, state, 0, column) << 16 | discs(rules, state, 1, column))
    return hashed
