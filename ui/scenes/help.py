"""The rules of a game, in pictures, and the list of keys."""

import sys

from pygame import FRect

from game.base import Game
from ui.games.catalog import ui_of
from ui.kit.frame import Ui
from ui.kit.layout import centred, columns, cut_left, cut_top, inset
from ui.kit.theme import MARGIN, PAD
from ui.scenes.scene import Scene
from ui.shell import Shell

ON_A_MAC = sys.platform == "darwin"

_KEYS = {
    "Anywhere": {
        "Tab, Enter": "Reach a button, and press it",
        "Page Up, Down": "Scroll a list",
        "Esc": "Go back",
        "Ctrl+O": "Open a game or an episode",
        "Ctrl+V": "Paste a position",
        "M": "Mute",
        "F11": "Fullscreen",
        "?": "This list",
    },
    "At the board": {
        "Up, Down": "Go through your moves",
        "Enter": "Play the marked move",
        "1 to 9": "Drop a disc",
        "Left, Right": "Step through the game",
        "Home, End": "Go to its start or its end",
        "Backspace": "Take back",
        "H": "Hint",
        "V": "The value of every move",
        "T": "Threats, in analysis",
        "F": "Turn the board",
        "Space": "Pause a game that you watch",
        "Ctrl+C": "Copy the position",
        "Ctrl+S": "Save the game",
    },
}


class RulesScene(Scene):
    def __init__(self, app: Shell, game: Game) -> None:
        super().__init__(app)
        self.game, self.shown = game, ui_of(game)

    def draw(self, ui: Ui) -> None:
        page = self.page(ui, f"How to play {self.game.title}", 1100)
        lessons = self.shown.cards
        width = (page.w - 2 * PAD) / max(3, len(lessons))
        page = centred(page, page.w, width + 248)
        for card, lesson in zip(
            columns(
                centred(cut_top(page, width + 136, MARGIN), (width + PAD) * len(lessons) - PAD, width + 136),
                len(lessons),
                PAD,
            ),
            lessons,
            strict=True,
        ):
            ui.box(card, "panel", 12)
            card = inset(card, MARGIN)
            view = self.shown.view(*self.shown.card_size)
            view.draw(ui, cut_top(card, card.w, PAD), lesson.picture)
            for move in lesson.moves:
                view.mark(ui, move, lesson.picture.side)
            ui.text(lesson.title, cut_top(card, 32), "heading", bold=True)
            ui.paragraph(lesson.text, card, colour="text")
        ui.paragraph(self.shown.footnote, centred(page, 720, page.h), align="centre")


class KeysScene(Scene):
    lists_keys = True

    def draw(self, ui: Ui) -> None:
        page = self.page(ui, "Keys", 936)
        for card, (title, keys) in zip(columns(cut_top(page, 616), 2, PAD), _KEYS.items(), strict=True):
            ui.box(card, "panel", 12)
            card = inset(card, MARGIN)
            ui.text(title, cut_top(card, 32, PAD), "heading", bold=True)
            for key, meaning in keys.items():
                row = cut_top(card, 32)
                _draw_key(ui, key, cut_left(row, 136))
                ui.text(meaning, row)


def _draw_key(ui: Ui, key: str, area: FRect) -> None:
    if ON_A_MAC and key.startswith("Ctrl+"):
        ui.icon("command", cut_left(area, 16, 4), "accent", 16)  # the font has no ⌘
        key = key.removeprefix("Ctrl+")
    ui.text(key, area, colour="accent", bold=True)
