"""A Connect X position as a network sees it, worked out from the rules alone.

A line is *n short* for a side if it holds none of the other side's discs and lacks n of its own. Planes
that count what is lacking mean the same for every line length, so one network can play them all.

Planes belong to the first and the second player, not to the mover. What a threat is worth depends on its
row and on who began, and a network learns that far sooner when the sides do not swap at every ply.
"""

import numpy as np
from numpy.typing import NDArray

from game.connectx.lines import EMPTY, LACKING, SECOND, WORDS, find_lines
from game.connectx.rules import Size, discs, landing
from game.jit import kernel, lean_kernel
from game.state import SIDE, Ints, State, States, word

# Where a plane comes in a pair, the first player's is first.
DISCS = 0
CHOICES = 2  # a pair: the landing cells, on the plane of the side to move
SHORT = 4  # three pairs: the empty cells of lines that are 1, 2 and 3 short
LANDING = 10
FORCED = 11  # a pair: the cells that each side would play, if their column were left until last
ODD_HEIGHT = 13  # all ones on a board with an odd number of rows, which a convolution cannot count
PLANES = 14

PLANES_OF = {"pieces": SHORT, "threats": SHORT + 4, "full": PLANES}

ODD_ROWS = 0x5555
DIRECTIONS = ((1, 0), (1, 1), (1, -1), (0, 1))
_CHUNK = 32  # bytes that are written together, which the compiler makes one instruction


@lean_kernel
def _fill_masks(rules: Size, state: State, words: Ints, column: int, masks: NDArray[np.uint16]) -> None:
    """A column's planes, each as a bit for each row."""
    elsewhere = (rules.columns - 1) * rules.rows & 1  # whether the other columns hold an odd number of cells
    cell, side = landing(rules, state, column), word(state, SIDE)
    masks[DISCS], masks[DISCS + 1] = discs(rules, state, 0, column), discs(rules, state, 1, column)
    masks[CHOICES], masks[CHOICES + 1], masks[LANDING] = cell * (1 - side), cell * side, cell
    for lack in range(3):
        cells = words[column, LACKING + lack] & words[column, EMPTY]
        masks[SHORT + 2 * lack], masks[SHORT + 2 * lack + 1] = cells & 0xFFFF, cells >> SECOND
    masks[FORCED], masks[FORCED + 1] = ODD_ROWS << elsewhere, ODD_ROWS << 1 - elsewhere
    masks[ODD_HEIGHT] = 0xFFFF * (rules.rows & 1)


@kernel
def planes(rules: Size, states: States, count: int) -> NDArray[np.uint8]:
    """The first `count` planes: [batch, rows, columns, count], with row 0 at the bottom.

    A column's masks and a row's chunks run over their ends, into what is written next.
    """
    line = rules.columns * count
    cells = np.empty(len(states) * rules.rows * line + _CHUNK, np.uint8)
    words, masks = np.zeros((rules.columns, WORDS), np.int64), np.zeros(line + _CHUNK, np.uint16)
    for index in range(len(states)):
        if count > SHORT:
            find_lines(rules, states[index], words)
        for column in range(rules.columns):
            _fill_masks(rules, states[index], words, column, masks[column * count :])
        for row in range(rules.rows):
            _write_row(masks, row, cells[(index * rules.rows + row) * line :], line)
    return cells[:-_CHUNK].reshape(len(states), rules.rows, rules.columns, count)


@lean_kernel
def _write_row(masks: NDArray[np.uint16], row: int, cells: NDArray[np.uint8], length: int) -> None:
    bit = np.uint16(1 << row)
    for place in range(-(-length // _CHUNK) * _CHUNK):
        cells[place] = np.uint16(masks[place] & bit) != 0
