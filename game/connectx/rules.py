"""The rules of Connect X.

`rules` is (CONNECT_X, columns, rows, in a row). After the header come the first player's columns, then
the second's, one word a column, with bit 0 for the bottom row. An action is a 0-based column.
"""

import numpy as np

from game.jit import lean_kernel
from game.state import DRAWN, FIRST_WINS, HEADER, RESULT, SIDE, Ints, Rules, State, scramble, word

CONNECT_X = 0


@lean_kernel
def discs(rules: Rules, state: State, side: int, column: int) -> int:
    return word(state, HEADER + side * rules[1] + column)


@lean_kernel
def landing(rules: Rules, state: State, column: int) -> int:
    """The bit of the cell where a disc would come to rest, or 0 if the column is full."""
    filled = discs(rules, state, 0, column) | discs(rules, state, 1, column)
    return (filled + 1) & ((1 << rules[2]) - 1)


@lean_kernel
def list_moves(rules: Rules, state: State, moves: Ints) -> int:
    count = 0
    for column in range(rules[1]):
        moves[count] = column
        count += landing(rules, state, column) != 0
    return count


@lean_kernel
def run_length(rules: Rules, state: State, side: int, column: int, cell: int, east: int, north: int) -> int:
    """How many discs of `side` follow the bit `cell` of `column` without a gap, in one direction."""
    length = 0
    while True:
        column += east
        cell = cell << (north + 1) >> 1
        if not (0 <= column < rules[1] and discs(rules, state, side, column) & cell):
            return length
        length += 1


@lean_kernel
def completes_line(rules: Rules, state: State, side: int, column: int, cell: int) -> bool:
    others_needed = rules[3] - 1
    for north in (-1, 0, 1):
        ahead = run_length(rules, state, side, column, cell, 1, north)
        if ahead + run_length(rules, state, side, column, cell, -1, -north) >= others_needed:
            return True
    return run_length(rules, state, side, column, cell, 0, -1) >= others_needed


@lean_kernel
def play(rules: Rules, state: State, column: int) -> None:
    side = word(state, SIDE)
    cell = landing(rules, state, column)
    state[HEADER + side * rules[1] + column] |= cell
    state[SIDE] = 1 - side
    if completes_line(rules, state, side, column, cell):
        state[RESULT] = FIRST_WINS + side
        return
    for other in range(rules[1]):
        if landing(rules, state, other):
            return
    state[RESULT] = DRAWN


@lean_kernel
def key(rules: Rules, state: State) -> np.uint64:
    hashed = np.uint64(0)
    for column in range(rules[1]):
        hashed = scramble(hashed, discs(rules, state, 0, column) << 16 | discs(rules, state, 1, column))
    return hashed
