"""How long a run trains: for a time, or for a number of games."""

from pygame import FRect

from game.errors import UserError, quoted
from ui import words
from ui.kit.frame import Ui
from ui.kit.layout import cut_right
from ui.kit.widgets import dropdown, labelled, text_field

_DURATIONS = (10, 20, 60, 120, 300, 600, 1800, 3600, 3 * 3600)


class Budget:
    def __init__(self, seconds: int | None, games: int = 50_000) -> None:
        self.seconds, self._games = seconds, f"{games:,}"

    def games(self) -> int | None:
        return None if self.seconds else whole_number(self._games, "games")

    def draw(self, ui: Ui, form: FRect, label: str = "Duration") -> None:
        options: dict[int | None, str] = {
            option: words.duration(option) for option in sorted({*_DURATIONS, self.seconds or _DURATIONS[0]})
        }
        row = labelled(ui, form, label)
        if self.seconds is None:
            self._games = text_field(ui, cut_right(row, 128), "Games", self._games)
        self.seconds = dropdown(ui, row, label, options | {None: "So many games"}, self.seconds)


def whole_number(text: str, what: str) -> int:
    """As people type one, with commas or spaces between the thousands."""
    groups = text.replace(",", " ").split()
    digits = "".join(groups)
    if not (digits.isdecimal() and len(digits) < 20) or any(len(group) != 3 for group in groups[1:]):
        raise UserError(f"{what} must be a whole number, not {quoted(text)}")
    return int(digits)
