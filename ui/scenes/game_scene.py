"""What playing, watching and reviewing share: a board with the coach's marks, and a row of tools."""

import time
from pathlib import Path
from typing import TYPE_CHECKING

import pygame
from pygame import FRect

from game.files import write_document
from game.record import Record
from game.saved import SavedGame
from ui import words
from ui.kit.frame import Ui
from ui.kit.layout import columns, cut_bottom, cut_left
from ui.kit.theme import CONTROL, PAD
from ui.kit.widgets import button
from ui.scenes.advice import BAR_WIDTH, draw_bar, draw_move_values
from ui.scenes.coach import Coach
from ui.scenes.files import FileScene
from ui.scenes.help import RulesScene
from ui.scenes.scene import Scene
from ui.scenes.table import Table

if TYPE_CHECKING:
    from ui.app import App


class GameScene(Scene):
    def __init__(self, app: "App", record: Record, players: tuple[str, str]) -> None:
        super().__init__(app)
        self.record, self.game, self.players = record, record.game, players
        self.table, self.coach = Table(record, app.preferences), Coach(record.game)
        self.show_values = False
        self._hint_for = b""  # a position

    def leave(self) -> None:
        self.coach.stop()

    def draw_board(
        self, ui: Ui, title: str, accepting: bool, bar: bool = False, hint: int | None = None
    ) -> tuple[int | None, FRect]:
        """Returns the action that the user has made, if any, and the side panel."""
        table = self.table
        bar = bar or self.app.preferences.evaluation_bar
        board, panel = self.board_and_panel(ui, table.view.aspect() + 0.06 * bar, title)
        bar_area = cut_left(board, BAR_WIDTH, PAD) if bar else None
        if self._hint_for == table.state.tobytes():
            hint = self.coach.best_move(table.state)
        action = table.draw_board(ui, board, accepting, hint)
        if bar_area:
            extent = table.view.extent
            draw_bar(ui, FRect(extent.x - PAD - BAR_WIDTH, extent.y, BAR_WIDTH, extent.h), table, self.coach)
        if self.show_values and table.at_rest(ui):
            draw_move_values(ui, table, self.coach)
        return action, panel

    def draw_tools(self, ui: Ui, panel: FRect) -> None:
        hint, values, copy, save, rules = columns(cut_bottom(panel, CONTROL), 5)
        if button(ui, hint, "Hint", "hint", icon_only=True) or ui.key(pygame.K_h):
            self._hint_for, ui.moving = self.table.state.tobytes(), True
        kind = "primary" if self.show_values else "plain"
        if button(ui, values, "The value of every move", "coach", kind, icon_only=True) or ui.key(pygame.K_v):  # type: ignore[arg-type]
            self.show_values, ui.moving = not self.show_values, True
        if button(ui, copy, "Copy the position", "copy", icon_only=True) or ui.command(pygame.K_c):
            pygame.scrap.put_text(self.record.position(self.table.ply))
            self.app.flash("Position copied")
        if button(ui, save, "Save the game", "save", icon_only=True) or ui.command(pygame.K_s):
            name = f"{self.game.family} {time.strftime('%Y-%m-%d %H.%M')}.json"
            self.app.push(FileScene(self.app, "Save the game", (".json",), self._save_as, name))
        if button(ui, rules, "Rules", "help", icon_only=True):
            self.app.push(RulesScene(self.app, self.game))

    def _save_as(self, path: Path) -> None:
        write_document(path, SavedGame.of(self.record, self.players))
        self.app.flash("Game saved")

    def let_coach_work(self, ui: Ui) -> None:
        """Last in a pass."""
        told = self.coach.failure
        self.coach.work(ui)
        if self.coach.failure and not told:
            self.app.tell("The coach cannot help", words.sentence(self.coach.failure))
