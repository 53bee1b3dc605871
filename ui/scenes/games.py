"""The user's saved games, and their record against each level."""

import time
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from pygame import FRect

from ai.players.levels import LEVELS
from game.catalog import FAMILIES as GAMES
from game.catalog import load_game
from game.errors import UserError
from game.files import read_document
from game.record import Record
from game.saved import PERSON, SavedGame, read_game
from ui import library, words
from ui.boards.families import FAMILIES
from ui.kit.frame import Ui
from ui.kit.layout import centred, columns, cut_bottom, cut_left, cut_right, cut_top, inset
from ui.kit.theme import CONTROL, GAP, PAD
from ui.kit.widgets import button
from ui.scenes.files import FileScene
from ui.scenes.play import PlayScene
from ui.scenes.review import ReviewScene
from ui.scenes.scene import Scene

if TYPE_CHECKING:
    from ui.app import App

_ROW = 72
_RESULTS = ("Won", "Drawn", "Lost")


class GamesScene(Scene):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._read: dict[Path, SavedGame | None] = {}
        self.enter()

    def enter(self) -> None:
        """A finished game never changes, so it is read once."""
        known = {path: saved for path, saved in self._read.items() if not library.is_unfinished(path)}
        self._read = {path: known.get(path) or _summary(path) for path in library.game_files()}
        self.games = list(self._read.items())
        self.tally = Counter(
            (load_game(saved.game).family, player, _result(saved))
            for path, saved in self.games
            if saved and not library.is_unfinished(path)
            for player in saved.players
        )

    def draw(self, ui: Ui) -> None:
        page = self.page(ui, "Games", 1100)
        self._draw_record(ui, cut_right(page, 336, PAD))
        if not self.games:
            ui.box(page, "panel", 12)
            ui.text("Every game that you play is kept here.", page, colour="muted", align="centre")
        for (path, saved), row in ui.listing("games", page, self.games, _ROW):
            self._draw_game(ui, cut_top(row, _ROW - GAP), path, saved)

    def _draw_game(self, ui: Ui, card: FRect, path: Path, saved: SavedGame | None) -> None:
        if ui.activated(path.name, card):
            self.app.push(
                resume(self.app, path) if library.is_unfinished(path) else open_game(self.app, path)
            )
        ui.box(card, "raised" if ui.hovering(card) else "panel")
        content = inset(card, PAD, GAP)
        if not saved:
            ui.text(f"{path.name} cannot be read", content, colour="danger")
            return
        game = load_game(saved.game)
        ui.art(
            FAMILIES[game.family].view.piece_art[saved.players[0] != PERSON],
            centred(cut_left(content, 40, PAD), 40, 40),
        )
        result = "Continue" if library.is_unfinished(path) else _result(saved)
        ui.text(
            result,
            cut_right(content, 112),
            colour="accent" if result in ("Won", "Continue") else "muted",
            align="right",
        )
        titles = (words.seat_title(saved.players, side) for side in (0, 1))
        ui.text(" against ".join(titles), cut_top(content, 26, 0), bold=True)
        ui.text(f"{game.board_title} · {_day(path)}", content, "small", "muted")

    def _draw_record(self, ui: Ui, panel: FRect) -> None:
        ui.box(panel, "panel", 12)
        panel = inset(panel, PAD)
        if button(ui, cut_bottom(panel, CONTROL), "Paste a position", "paste"):
            self.app.paste()
        if button(ui, cut_bottom(panel, CONTROL), "Open a game or an episode", "folder"):
            self.app.push(choose_game(self.app))
        ui.text("Your record", cut_top(panel, 32), "heading", bold=True)
        for family in GAMES:
            for level in (None, *LEVELS):
                row = cut_top(panel, 28, PAD * (level == "expert"))
                ui.text(
                    words.player_title(level) if level else load_game(family).title,
                    cut_left(row, 140, 0),
                    bold=not level,
                )
                for cell, result in zip(columns(row, 3, 0), _RESULTS, strict=True):
                    count = self.tally[family, level or "", result]
                    ui.text(
                        str(count) if level else result, cell, "small", "text" if count else "muted", "right"
                    )


def _summary(path: Path) -> SavedGame | None:
    try:
        saved = read_document(path, SavedGame)
        load_game(saved.game)
    except UserError:
        return None
    return saved


def _result(saved: SavedGame) -> str:
    if saved.winner is None:
        return "Drawn"
    if saved.players.count(PERSON) != 1:
        return f"{load_game(saved.game).sides[saved.winner]} won"
    return "Won" if saved.players[saved.winner] == PERSON else "Lost"


def _day(path: Path) -> str:
    try:
        return time.strftime("%d %b %Y, %H:%M", time.strptime(path.name[:16], "%Y-%m-%d %H.%M"))
    except ValueError:
        return path.stem


def open_game(app: "App", path: Path) -> Scene:
    saved, record = read_game(path)
    return ReviewScene(app, record, saved.players)


def choose_game(app: "App") -> Scene:
    return FileScene(
        app, "Open a game or an episode", (".json",), lambda path: app.push(open_game(app, path))
    )


def resume(app: "App", path: Path) -> Scene:
    saved, record = read_game(path)
    return PlayScene(app, record, saved.players, path) if PERSON in saved.players else open_game(app, path)


def pasted(app: "App", text: str, beside: str | None) -> Scene:
    """The text can begin with a game's name. Else the game in use is tried, and then each usual one."""
    name, _, rest = text.strip().partition(" ")
    if name.lower().partition(":")[0] in GAMES:
        return ReviewScene(app, Record.at(load_game(name), rest), (PERSON, PERSON), "Analysis")
    if not name:
        raise UserError("there is no text to paste")
    names = [beside or app.preferences.game, *GAMES, "fox-hounds:2v7"]
    errors = []
    for game in (game for game in map(load_game, names) if name[0].isalpha() == (game.position_fields > 1)):
        try:
            return ReviewScene(app, Record.at(game, text), (PERSON, PERSON), "Analysis")
        except UserError as error:
            errors.append(error)
    raise errors[0]
