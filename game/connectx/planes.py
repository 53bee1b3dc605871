"""A Connect X position as a network sees it, worked out from the rules alone.

A line is *n short* for a side if it holds none of the other side's discs and lacks n of its own. Planes
that count what is lacking mean the same for every line length, so one network can play them all.

Planes belong to the first and the second player, not to the mover. What a threat is worth depends on its
row and on who began, and a network learns that far sooner when the sides do not swap at every ply.
"""

import numpy as np

from game.connectx.rules import discs, landing
from game.jit import kernel, lean_kernel
from game.state import SIDE, Floats, Ints, Rules, State, States, word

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

_EMPTY = PLANES


@lean_kernel
def _raised(cells: int, rows: int) -> int:
    return cells << rows if rows >= 0 else cells >> -rows


@lean_kernel
def _mark_short_lines(rules: Rules, masks: Ints, side: int, east: int, north: int) -> None:
    """Follows all the lines that start in one column at once: a bit for each starting row."""
    _, columns, rows, in_a_row = rules
    for start in range(columns - east * (in_a_row - 1)):
        whole, short1, short2, short3 = (1 << rows) - 1, 0, 0, 0
        for along in range(in_a_row):
            column = masks[start + east * along]
            own, empty = (
                _raised(column[DISCS + side], -north * along),
                _raised(column[_EMPTY], -north * along),
            )
            short3 = short3 & own | short2 & empty
            short2 = short2 & own | short1 & empty
            short1 = short1 & own | whole & empty
            whole &= own
        for along in range(in_a_row):
            column = masks[start + east * along]
            column[SHORT + side] |= _raised(short1, north * along) & column[_EMPTY]
            column[SHORT + 2 + side] |= _raised(short2, north * along) & column[_EMPTY]
            column[SHORT + 4 + side] |= _raised(short3, north * along) & column[_EMPTY]


@lean_kernel
def _fill_masks(rules: Rules, state: State, masks: Ints, count: int) -> None:
    """`masks[column, plane]` has a bit for each row."""
    elsewhere = (rules[1] - 1) * rules[2] & 1  # whether the other columns hold an odd number of cells
    for column in range(rules[1]):
        first, second = discs(rules, state, 0, column), discs(rules, state, 1, column)
        masks[column, DISCS], masks[column, DISCS + 1] = first, second
        for plane in range(CHOICES, LANDING):
            masks[column, plane] = 0
        masks[column, LANDING] = masks[column, CHOICES + word(state, SIDE)] = landing(rules, state, column)
        masks[column, FORCED], masks[column, FORCED + 1] = ODD_ROWS << elsewhere, ODD_ROWS << 1 - elsewhere
        masks[column, ODD_HEIGHT] = -(rules[2] & 1)
        masks[column, _EMPTY] = (1 << rules[2]) - 1 & ~(first | second)
    for side in range(2 if count > SHORT else 0):
        for east, north in DIRECTIONS:
            _mark_short_lines(rules, masks, side, east, north)


@kernel
def planes(rules: Rules, states: States, count: int) -> Floats:
    """The first `count` planes: [batch, rows, columns, count], with row 0 at the bottom."""
    _, columns, rows, _ = rules
    observed = np.empty((len(states), rows, columns * count), np.float32)
    masks, wanted = np.empty((columns, PLANES + 1), np.int64), np.empty(columns * count, np.int32)
    for index in range(len(states)):
        _fill_masks(rules, states[index], masks, count)
        for column in range(columns):
            for plane in range(count):
                wanted[column * count + plane] = masks[column, plane]
        for row in range(rows):
            for place in range(len(wanted)):
                observed[index, row, place] = wanted[place] & np.int32(1 << row) != 0
    return observed.reshape(len(states), rows, columns, count)
