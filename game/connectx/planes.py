"""A Connect X position as a network sees it: from the mover's side, and worked out from the rules alone.

A line is *n short* for a side if it holds none of the other side's discs and lacks n of its own. Planes
that count what is lacking mean the same for every line length, so one network can play them all.
"""

import numpy as np

from game.connectx.rules import discs, landing
from game.jit import kernel, lean_kernel
from game.state import SIDE, Floats, Ints, Rules, State, States, word

# Where a plane comes in a pair, the mover's is first.
DISCS = 0
SHORT = 2  # three pairs: the empty cells of lines that are 1, 2 and 3 short
LANDING = 8
OWN_ROWS = 9  # odd rows for the first player and even rows for the second: where their threats tell
BOARD = 10  # all ones, so that a convolution can tell the edge from an empty cell
PLANES = 11

PLANES_OF = {"pieces": 2, "threats": 6, "full": PLANES}

ODD_ROWS = 0x5555
DIRECTIONS = ((1, 0), (1, 1), (1, -1), (0, 1))


@lean_kernel
def _raised(cells: int, rows: int) -> int:
    return cells << rows if rows >= 0 else cells >> -rows


@lean_kernel
def _mark_short_lines(rules: Rules, masks: Ints, player: int) -> None:
    """Follows all the lines that start in one column at once: a bit for each starting row."""
    _, columns, rows, in_a_row = rules
    for east, north in DIRECTIONS:
        for start in range(columns - east * (in_a_row - 1)):
            whole, short1, short2, short3 = (1 << rows) - 1, 0, 0, 0
            for along in range(in_a_row):
                column = start + east * along
                own = _raised(masks[DISCS + player, column], -north * along)
                empty = _raised(masks[PLANES, column], -north * along)
                short3 = short3 & own | short2 & empty
                short2 = short2 & own | short1 & empty
                short1 = short1 & own | whole & empty
                whole &= own
            for along in range(in_a_row):
                column = start + east * along
                empty = masks[PLANES, column]
                masks[SHORT + player, column] |= _raised(short1, north * along) & empty
                masks[SHORT + 2 + player, column] |= _raised(short2, north * along) & empty
                masks[SHORT + 4 + player, column] |= _raised(short3, north * along) & empty


@lean_kernel
def _fill_masks(rules: Rules, state: State, masks: Ints, count: int) -> None:
    """`masks[plane, column]` has a bit for each row. The extra last plane holds the empty cells."""
    side = word(state, SIDE)
    board = (1 << rules[2]) - 1
    for column in range(rules[1]):
        own, other = discs(rules, state, side, column), discs(rules, state, 1 - side, column)
        masks[DISCS, column], masks[DISCS + 1, column] = own, other
        for plane in range(SHORT, LANDING):
            masks[plane, column] = 0
        masks[LANDING, column] = landing(rules, state, column)
        masks[OWN_ROWS, column] = ODD_ROWS << side
        masks[BOARD, column] = board
        masks[PLANES, column] = board & ~(own | other)
    if count > SHORT:
        for player in range(2):
            _mark_short_lines(rules, masks, player)


@kernel
def planes(rules: Rules, states: States, count: int) -> Floats:
    """The first `count` planes: [batch, rows, columns, count], with row 0 at the bottom."""
    _, columns, rows, _ = rules
    observed = np.empty((len(states), rows, columns, count), np.float32)
    masks = np.empty((PLANES + 1, columns), np.int64)
    for index in range(len(states)):
        _fill_masks(rules, states[index], masks, count)
        for column in range(columns):
            for plane in range(count):
                cells = masks[plane, column]
                for row in range(rows):
                    observed[index, row, column, plane] = cells >> row & 1
    return observed
