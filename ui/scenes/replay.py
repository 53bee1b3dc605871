"""Stepping through a finished game."""

from typing import TYPE_CHECKING

from game.record import Record
from ui import words
from ui.kit.frame import Ui
from ui.kit.layout import cut_bottom, cut_top
from ui.kit.theme import CONTROL
from ui.kit.widgets import button
from ui.scenes.scene import Scene
from ui.scenes.table import CARD_HEIGHT, Table, draw_notice

if TYPE_CHECKING:
    from ui.app import App

_SECONDS_PER_MOVE = 0.7


class ReplayScene(Scene):
    def __init__(self, app: "App", record: Record, names: tuple[str, str], title: str) -> None:
        super().__init__(app)
        self.record, self.names, self.title = record, names, title
        self.table = Table(record, app.preferences)
        self.table.show(0)
        self._playing: tuple[int, float] | None = (0, app.ui.time)  # the ply it last moved to, and when

    def draw(self, ui: Ui) -> None:
        table = self.table
        if self._playing and (self._playing[0] != table.ply or table.reviewing is None):
            self._playing = None  # the end, or the user has taken over
        if self._playing:
            ui.moving = True
            if ui.time - self._playing[1] >= _SECONDS_PER_MOVE:
                table.show(table.ply + 1)
                self._playing = (table.ply, ui.time)

        board, panel = self.board_and_panel(ui, table.view.aspect(), self.title)
        table.draw_board(ui, board)
        for side, name in enumerate(self.names):
            table.draw_player(ui, cut_top(panel, CARD_HEIGHT), side, name)
        label, icon = ("Pause", "pause") if self._playing else ("Play", "play")
        if button(ui, cut_bottom(panel, CONTROL), label, icon):
            table.show(table.reviewing or 0)
            self._playing = None if self._playing else (table.ply, ui.time)
        if outcome := self.record.outcome:
            draw_notice(ui, panel, words.verdict(self.record.game, outcome.winner), outcome.reason)
        table.draw_moves(ui, panel)
