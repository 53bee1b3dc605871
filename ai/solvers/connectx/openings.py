"""A best move for every Connect Four position of up to 11 plies, in a table that needs no keys.

A position is numbered by its ply, by the heights of its columns and by which of its discs are the second
player's. Of a mirrored pair, the table holds the one with the lower number.
"""

import math

import numpy as np
from numpy.typing import NDArray

from ai.solvers.connectx.bitboards import board_of, discs_of
from ai.solvers.connectx.book import BOOK_PLY, BOOK_RULES
from game.jit import lean_kernel
from game.state import SIDE, Rules, State

_COLUMNS, _STRIDE = BOOK_RULES.columns, BOOK_RULES.rows + 1
_BINOMIAL = np.array([[math.comb(n, k) for k in range(BOOK_PLY)] for n in range(BOOK_PLY + _COLUMNS)])
_COUNTS = [math.comb(ply + _COLUMNS - 1, ply) * math.comb(ply, ply // 2) for ply in range(BOOK_PLY)]

FIRST_NUMBERS = np.cumsum([0, *_COUNTS])
"""For each ply. The last is the size of the table."""


@lean_kernel
def number(first: int, second: int, mirrored: bool) -> int:
    heights = colours = discs = seconds = 0
    for place in range(_COLUMNS):
        cell = 1 << _STRIDE * (_COLUMNS - 1 - place if mirrored else place)
        while cell & (first | second):
            if cell & second:
                seconds += 1
                colours += _BINOMIAL[discs, seconds]
            discs += 1
            cell <<= 1
        if place < _COLUMNS - 1:
            heights += _BINOMIAL[discs + place, place + 1]
    return FIRST_NUMBERS[discs] + heights * _BINOMIAL[discs, seconds] + colours


def book_column(table: NDArray[np.uint8], rules: Rules, state: State) -> int | None:
    """An entry is a column, counted from 1. It is 0 for a position that the table does not hold."""
    if rules != BOOK_RULES:
        return None
    own, other = discs_of(board_of(rules), state)
    first, second = (other, own) if state[SIDE] else (own, other)
    ply = (own | other).bit_count()
    if ply >= BOOK_PLY or (second.bit_count(), state[SIDE]) != divmod(ply, 2):
        return None
    straight, mirrored = number(first, second, False), number(first, second, True)
    entry = int(table[min(straight, mirrored)])
    if not entry:
        return None
    return entry - 1 if straight <= mirrored else _COLUMNS - entry
