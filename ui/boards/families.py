"""How each family of games is shown and chosen. A new game adds one entry here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pygame import FRect

from ui.boards.checkered import CheckeredView
from ui.boards.lessons import CONNECT_X, FOX_AND_HOUNDS, Lesson
from ui.boards.upright import UprightView
from ui.boards.view import BoardView
from ui.kit.frame import Ui
from ui.kit.layout import columns, cut_top
from ui.kit.theme import PAD
from ui.kit.widgets import labelled, segmented, stepper

if TYPE_CHECKING:
    from game.base import Game


@dataclass(frozen=True)
class Family:
    view: type[BoardView]
    pick_variant: Callable[[Ui, FRect, "Game"], str]
    """Cuts its controls off a form, and returns the name of the chosen game."""
    how_to_play: Callable[["Game"], str]
    lessons: Sequence[Lesson]
    footnote: str


def _pick_fox_start(ui: Ui, form: FRect, game: "Game") -> str:
    from game.foxhounds.game import FOX_STARTS, TWO_FOXES

    options = {f"fox-hounds:{square}".removesuffix(":a8"): square for square in FOX_STARTS}
    options[f"fox-hounds:{TWO_FOXES}"] = "Two foxes"
    return segmented(ui, labelled(ui, form, "The fox starts on"), options, game.name)


def _pick_size(ui: Ui, form: FRect, game: "Game") -> str:
    from game.connectx.game import MAX_SIZE, MIN_IN_A_ROW, MIN_SIZE

    _, across, down, in_a_row = game.rules
    first, second, third = columns(cut_top(form, 64, PAD), 3)
    across = stepper(ui, labelled(ui, first, "Columns"), "Columns", across, MIN_SIZE, MAX_SIZE)
    down = stepper(ui, labelled(ui, second, "Rows"), "Rows", down, MIN_SIZE, MAX_SIZE)
    longest = max(across, down)
    in_a_row = stepper(
        ui, labelled(ui, third, "In a row"), "In a row", min(in_a_row, longest), MIN_IN_A_ROW, longest
    )
    return f"connectx:{across}x{down}x{in_a_row}"


FAMILIES = {
    "fox-hounds": Family(
        CheckeredView,
        _pick_fox_start,
        lambda _game: (
            "Pieces step diagonally, and hounds only forwards. "
            "A fox wins by getting past the hounds. They win by leaving it no move."
        ),
        FOX_AND_HOUNDS,
        "With two foxes against seven hounds, one piece moves in a turn. Either fox getting through wins, "
        "and the hounds must leave both without a move.",
    ),
    "connectx": Family(
        UprightView,
        _pick_size,
        lambda game: (
            f"Take turns to drop a disc. The first to line up {game.rules[3]}, "
            "across, upwards or on a slant, wins."
        ),
        CONNECT_X,
        "Connect Four is four in a row on 7 columns and 6 rows. You can choose any size up to 16 × 16, "
        "and any length of line.",
    ),
}


def view_of(game: "Game") -> BoardView:
    return FAMILIES[game.family].view(game.columns, game.rows)
