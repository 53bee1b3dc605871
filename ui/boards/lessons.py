"""The rules of each game, as three small pictures."""

from collections.abc import Sequence
from typing import NamedTuple

from ui.boards.view import Move, Picture


class Lesson(NamedTuple):
    title: str
    text: str
    picture: Picture
    moves: Sequence[Move] = ()


def _pieces(*rows: str) -> dict[tuple[int, int], int]:
    """Top row first. x is the first side, and o the second."""
    cells = (
        (column, row, mark) for row, line in enumerate(reversed(rows)) for column, mark in enumerate(line)
    )
    return {(column, row): "xo".index(mark) for column, row, mark in cells if mark != "."}


FOX_AND_HOUNDS = (
    Lesson(
        "Step diagonally",
        "The fox moves first, and may go forwards or back. A hound only goes forwards. Nothing is captured.",
        Picture(_pieces(".....", ".x...", ".....", ".....", "..o.o")),
        [((1, 3), target) for target in ((0, 4), (2, 4), (0, 2), (2, 2))],
    ),
    Lesson(
        "The fox escapes",
        "It wins once it is past every hound or on their home row, or when the hounds cannot move.",
        Picture(_pieces(".....", ".o.o.", "o...o", ".x...", "....."), decisive=[(1, 1)]),
    ),
    Lesson(
        "The hounds trap it",
        "They win when the fox has no move. Keep them in a line, and leave no gap.",
        Picture(_pieces("..x..", ".o.o.", "o.o..", ".....", "....."), decisive=[(2, 4)]),
    ),
)

CONNECT_X = (
    Lesson(
        "Drop a disc",
        "Red moves first. A disc falls to the lowest free place in its column.",
        Picture(_pieces("..o..", ".xxo.")),
        [(None, (3, 1))],
    ),
    Lesson(
        "Make a line",
        "The first to line up enough discs wins: across, upwards or on a slant.",
        Picture(_pieces("...x.", "..xo.", ".xoo.", "xooxx"), decisive=[(0, 0), (1, 1), (2, 2), (3, 3)]),
    ),
    Lesson(
        "Set a trap",
        "Threaten two places at once, and only one can be blocked. A full board is a draw.",
        Picture(_pieces("..oo.", ".xxx.")),
        [(None, (0, 0)), (None, (4, 0))],
    ),
)
