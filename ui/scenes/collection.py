"""Many games at once, and what one player in them does wrong."""

from collections.abc import Sequence
from pathlib import Path

from pygame import FRect

from ui import routes, words
from ui.controllers.collection import Reading
from ui.kit.article import draw_article
from ui.kit.frame import Ui
from ui.kit.layout import cut_left, cut_top, inset
from ui.kit.theme import CONTROL, GAP, PAD, PANEL_WIDTH
from ui.kit.widgets import dropdown
from ui.panels.pending import draw_pending
from ui.scenes.report import fault_blocks
from ui.scenes.scene import Scene
from ui.shell import Shell

_ROW = 60
_MOST_PLAYERS = 40


class CollectionScene(Scene):
    def __init__(self, app: Shell, paths: Sequence[Path]) -> None:
        super().__init__(app)
        self.reading, self.player = Reading(paths), ""

    def leave(self) -> None:
        self.reading.cancel()

    def draw(self, ui: Ui) -> None:
        page = self.page(ui, "Many games", 1200)
        for (path, text), row in ui.listing(
            "games", cut_left(page, PANEL_WIDTH, PAD), self.reading.lines, _ROW
        ):
            self._draw_line(ui, cut_top(row, _ROW - 4), path, text)
        if not (collection := self.reading.result):
            draw_pending(ui, page, self.reading, "")
            return
        names = {name: words.player_title(name) for name in collection.players()[:_MOST_PLAYERS]}
        self.player = dropdown(
            ui, cut_top(page, CONTROL), "Player", names, self.player or collection.player()
        )
        results = collection.results[self.player]
        summary = f"{results[1]:,} won, {results[0]:,} drawn, {results[-1]:,} lost."
        draw_article(ui, page, "faults", [summary, *fault_blocks(self.app, collection.faults[self.player])])

    def _draw_line(self, ui: Ui, card: FRect, path: Path | None, text: str) -> None:
        if path and ui.activated(str(path), card):
            self.app.open(routes.Files((path,)))
        ui.box(card, "raised" if path and ui.hovering(card) else "panel")
        content = inset(card, 12, GAP)
        ui.text(
            path.name if path else "This file was not read",
            cut_top(content, 20, 0),
            "small",
            "text" if path else "danger",
        )
        ui.text(text, content, "small", "muted")
        ui.tip(card, text)
