"""The user's saved games, and their record against each level."""

import time
from pathlib import Path

from pygame import FRect

from ai.players.levels import LEVELS
from game.catalog import FAMILIES, load_game
from game.saved import PERSON, SUFFIXES, SavedGame, read_game
from ui import routes, words
from ui.controllers import library
from ui.controllers.play import Pairing
from ui.controllers.results import RESULTS, Results, result_of
from ui.games.catalog import ui_of
from ui.kit.frame import Ui
from ui.kit.layout import centred, columns, cut_bottom, cut_left, cut_right, cut_top, inset
from ui.kit.theme import CONTROL, GAP, PAD
from ui.kit.widgets import button, segmented
from ui.scenes.files import choose_file
from ui.scenes.play import PlayScene
from ui.scenes.review import ReviewScene
from ui.scenes.scene import Scene
from ui.shell import Shell

_ROW = 72
_RECORD_ROW = 28


class GamesScene(Scene):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self.results, self.helped = Results(), False

    def enter(self) -> None:
        self.results.refresh()

    def draw(self, ui: Ui) -> None:
        page = self.page(ui, "Games", 1100)
        self._draw_record(ui, cut_right(page, 336, PAD))
        if not self.results.games:
            ui.box(page, "panel", 12)
            ui.text("Every game that you play is kept here.", page, colour="muted", align="centre")
        for (path, saved), row in ui.listing("games", page, self.results.games, _ROW):
            self._draw_game(ui, cut_top(row, _ROW - GAP), path, saved)

    def _draw_game(self, ui: Ui, card: FRect, path: Path, saved: SavedGame | str) -> None:
        if ui.activated(path.name, card):
            self.app.push(
                resume(self.app, path) if library.is_unfinished(path) else open_game(self.app, path)
            )
        ui.box(card, "raised" if ui.hovering(card) else "panel")
        content = inset(card, PAD, GAP)
        if isinstance(saved, str):
            ui.text(saved, content, colour="danger")
            return
        game = load_game(saved.game)
        ui.art(
            ui_of(game).view.piece_art[saved.players[0] != PERSON],
            centred(cut_left(content, 40, PAD), 40, 40),
        )
        result = "Continue" if library.is_unfinished(path) else result_of(saved)
        ui.text(
            result,
            cut_right(content, 112),
            colour="accent" if result in ("Won", "Continue") else "muted",
            align="right",
        )
        titles = (words.seat_title(saved.players, side, saved.names) for side in (0, 1))
        ui.text(" against ".join(titles), cut_top(content, 26, 0), bold=True)
        ui.text(f"{game.board_title} · {_day(path)}", content, "small", "muted")

    def _draw_record(self, ui: Ui, panel: FRect) -> None:
        ui.box(panel, "panel", 12)
        panel = inset(panel, PAD)
        if button(ui, cut_bottom(panel, CONTROL), "Paste a position", "paste"):
            self.app.paste()
        if button(ui, cut_bottom(panel, CONTROL), "Open games or episodes", "folder"):
            self.app.push(choose_game(self.app))
        ui.text("Your record", cut_top(panel, 32), "heading", bold=True)
        self.helped = segmented(
            ui, row := cut_top(panel, CONTROL), {False: "On your own", True: "With help"}, self.helped
        )
        ui.tip(row, "Games played from the start. Help is a hint, the coach's values or bar, or a takeback.")
        with ui.scrolling(
            "record", panel, len(FAMILIES) * (_RECORD_ROW * (1 + len(LEVELS)) + PAD)
        ) as content:
            for family in FAMILIES:
                self._draw_family(ui, content, family)
                cut_top(content, PAD, 0)

    def _draw_family(self, ui: Ui, area: FRect, family: str) -> None:
        for level in (None, *LEVELS):
            row = cut_top(area, _RECORD_ROW, 0)
            title = words.player_title(level) if level else load_game(family).title
            ui.text(title, cut_left(row, 140, 0), bold=not level)
            for cell, result in zip(columns(row, 3, 0), RESULTS, strict=True):
                count = self.results.tally[family, level or "", result, self.helped]
                ui.text(str(count) if level else result, cell, "small", "text" if count else "muted", "right")


def _day(path: Path) -> str:
    try:
        return time.strftime("%d %b %Y, %H:%M", time.strptime(path.name[:16], "%Y-%m-%d %H.%M"))
    except ValueError:
        return path.stem


def open_game(app: Shell, path: Path) -> Scene:
    saved, record = read_game(path)
    return ReviewScene(app, record, saved.players, names=saved.names)


def choose_game(app: Shell) -> Scene:
    return choose_file(
        app,
        "Open games or episodes",
        SUFFIXES,
        lambda *paths: app.open(routes.Files(paths)),
        several=True,
    )


def resume(app: Shell, path: Path) -> Scene:
    saved, record = read_game(path)
    return (
        PlayScene(app, record, Pairing(saved.players, saved.names), (path, saved))
        if PERSON in saved.players
        else open_game(app, path)
    )
