"""A Connect X position as a network sees it, worked out from the rules alone.

A line is *n short* for a side if it holds none of the other side's discs and lacks n of its own. Planes
that count what is lacking mean the same for every line length, so one network can play them all.

Planes belong to the first and the second player, not to the mover. What a threat is worth depends on its
row and on who began, and a network learns that far sooner when the sides do not swap at every ply.
"""

import numpy as np
from numpy.typing import NDArray

from game.connectx.rules import Size, discs, landing
from game.jit import kernel, lean_kernel, signed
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


# Lines are followed for both sides at once. A word has a bit for each row: the first side's from bit 0, and
# the second's from bit _SECOND, which is too far for any shift along a line to carry one into the other.
_SECOND = 32
_OWN, _EMPTY, _SHORT = 0, 1, 2  # the words that a column has; the last is the first of three
_CHUNK = 32  # bytes that are written together, which the compiler makes one instruction


@lean_kernel
def _raised(cells: int, rows: int) -> int:
    return cells << rows if rows >= 0 else cells >> -rows


@lean_kernel
def _mark_short_lines(rules: Size, words: Ints, east: int, north: int) -> None:
    """Follows all the lines that start in one column at once: a bit for each starting row."""
    every_row = ((1 << rules.rows) - 1) * (1 | 1 << _SECOND)
    for start in range(rules.columns - east * (rules.in_a_row - 1)):
        whole, short1, short2, short3 = every_row, 0, 0, 0
        for along in range(rules.in_a_row):
            column = np.uint64(start + east * along)
            own = _raised(signed(words[column, _OWN]), -north * along)
            empty = _raised(signed(words[column, _EMPTY]), -north * along)
            short3 = short3 & own | short2 & empty
            short2 = short2 & own | short1 & empty
            short1 = short1 & own | whole & empty
            whole &= own
        for along in range(rules.in_a_row):
            column = np.uint64(start + east * along)
            words[column, _SHORT] |= _raised(short1, north * along)
            words[column, _SHORT + 1] |= _raised(short2, north * along)
            words[column, _SHORT + 2] |= _raised(short3, north * along)


@lean_kernel
def _find_lines(rules: Size, state: State, words: Ints) -> None:
    for column in range(rules.columns):
        first, second = discs(rules, state, 0, column), discs(rules, state, 1, column)
        words[column, _OWN] = first | second << _SECOND
        words[column, _EMPTY] = ((1 << rules.rows) - 1 & ~(first | second)) * (1 | 1 << _SECOND)
        words[column, _SHORT] = words[column, _SHORT + 1] = words[column, _SHORT + 2] = 0
    _mark_short_lines(rules, words, 1, 0)
    _mark_short_lines(rules, words, 1, 1)
    _mark_short_lines(rules, words, 1, -1)
    _mark_short_lines(rules, words, 0, 1)


@lean_kernel
def _fill_masks(rules: Size, state: State, words: Ints, column: int, masks: NDArray[np.uint16]) -> None:
    """A column's planes, each as a bit for each row."""
    elsewhere = (rules.columns - 1) * rules.rows & 1  # whether the other columns hold an odd number of cells
    cell, side = landing(rules, state, column), word(state, SIDE)
    masks[DISCS], masks[DISCS + 1] = discs(rules, state, 0, column), discs(rules, state, 1, column)
    masks[CHOICES], masks[CHOICES + 1], masks[LANDING] = cell * (1 - side), cell * side, cell
    for lack in range(3):
        cells = words[column, _SHORT + lack] & words[column, _EMPTY]
        masks[SHORT + 2 * lack], masks[SHORT + 2 * lack + 1] = cells & 0xFFFF, cells >> _SECOND
    masks[FORCED], masks[FORCED + 1] = ODD_ROWS << elsewhere, ODD_ROWS << 1 - elsewhere
    masks[ODD_HEIGHT] = 0xFFFF * (rules.rows & 1)


@kernel
def planes(rules: Size, states: States, count: int) -> NDArray[np.uint8]:
    """The first `count` planes: [batch, rows, columns, count], with row 0 at the bottom.

    A column's masks and a row's chunks run over their ends, into what is written next.
    """
    line = rules.columns * count
    cells = np.empty(len(states) * rules.rows * line + _CHUNK, np.uint8)
    words, masks = np.zeros((rules.columns, _SHORT + 3), np.int64), np.zeros(line + _CHUNK, np.uint16)
    for index in range(len(states)):
        if count > SHORT:
            _find_lines(rules, states[index], words)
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
