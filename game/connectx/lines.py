"""The lines that each side can still fill, found without a branch, and what they say of each move."""

import numpy as np

from game import foresight
from game.connectx.rules import Size, discs, landing, list_moves
from game.foresight import LOSES, OPEN, WINS, Scratch, play_out
from game.jit import lean_kernel, signed
from game.state import SIDE, Ints, State, word

# Lines are followed for both sides at once. A word has a bit for each row: the first side's from bit 0, and
# the second's from bit SECOND, which is too far for any shift along a line to carry one into the other.
SECOND = 32
_OWN, EMPTY, LACKING = 0, 1, 2  # the words that a column has; the last is the first of three
WORDS = LACKING + 3


@lean_kernel
def _raised(cells: int, rows: int) -> int:
    return cells << rows if rows >= 0 else cells >> -rows


@lean_kernel
def _mark_short_lines(rules: Size, words: Ints, east: int, north: int) -> None:
    """Follows all the lines that start in one column at once: a bit for each starting row."""
    every_row = ((1 << rules.rows) - 1) * (1 | 1 << SECOND)
    for start in range(rules.columns - east * (rules.in_a_row - 1)):
        whole, short1, short2, short3 = every_row, 0, 0, 0
        for along in range(rules.in_a_row):
            column = np.uint64(start + east * along)
            own = _raised(signed(words[column, _OWN]), -north * along)
            empty = _raised(signed(words[column, EMPTY]), -north * along)
            short3 = short3 & own | short2 & empty
            short2 = short2 & own | short1 & empty
            short1 = short1 & own | whole & empty
            whole &= own
        for along in range(rules.in_a_row):
            column = np.uint64(start + east * along)
            words[column, LACKING] |= _raised(short1, north * along)
            words[column, LACKING + 1] |= _raised(short2, north * along)
            words[column, LACKING + 2] |= _raised(short3, north * along)


@lean_kernel
def find_lines(rules: Size, state: State, words: Ints) -> None:
    for column in range(rules.columns):
        first, second = discs(rules, state, 0, column), discs(rules, state, 1, column)
        words[column, _OWN] = first | second << SECOND
        words[column, EMPTY] = ((1 << rules.rows) - 1 & ~(first | second)) * (1 | 1 << SECOND)
        words[column, LACKING] = words[column, LACKING + 1] = words[column, LACKING + 2] = 0
    _mark_short_lines(rules, words, 1, 0)
    _mark_short_lines(rules, words, 1, 1)
    _mark_short_lines(rules, words, 1, -1)
    _mark_short_lines(rules, words, 0, 1)


@foresight.foresee.register(Size)
@lean_kernel
def _foresee(rules: Size, state: State, scratch: Scratch) -> int:
    """A short cut: a disc changes the other side's choices in its own column only."""
    side, count = word(state, SIDE), list_moves(rules, state, scratch.moves)
    if count == 1:  # only then can the board fill up
        scratch.outcomes[0] = play_out(rules, state, scratch.moves[0], scratch)
        return count
    words = scratch.replies[: rules.columns * WORDS].reshape(rules.columns, WORDS)
    find_lines(rules, state, words)
    own, other = SECOND * side, SECOND * (1 - side)
    threatened = 0  # a bit for each column in which the other side would win
    for column in range(rules.columns):
        threatened |= (signed(words[column, LACKING]) >> other & landing(rules, state, column) != 0) << column
    for slot in range(count):
        column = signed(scratch.moves[slot])
        cell, winning = landing(rules, state, column), signed(words[column, LACKING])
        loses = threatened & ~(1 << column) | winning >> other & cell << 1
        scratch.outcomes[slot] = WINS if winning >> own & cell else LOSES if loses else OPEN
    return count
