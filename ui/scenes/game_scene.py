"""What playing, watching and reviewing share: a board with the coach's marks, and a row of tools."""

import time
from collections.abc import Callable
from pathlib import Path

import pygame
from pygame import FRect

from ai.players.base import Forfeit
from game.base import Game
from game.files import write_document
from game.record import Record
from game.saved import SavedGame
from ui import words
from ui.controllers.coach import Coach
from ui.kit.frame import Ui
from ui.kit.layout import columns, cut_bottom, cut_left
from ui.kit.theme import CONTROL, PAD
from ui.kit.widgets import button
from ui.panels.advice import BAR_WIDTH, draw_bar, draw_move_values
from ui.panels.board import BoardPanel
from ui.scenes.files import choose_file
from ui.scenes.help import RulesScene
from ui.scenes.notices import TracebackScene
from ui.scenes.scene import Scene
from ui.shell import Shell


class GameScene(Scene):
    bar_allowed = True
    """Where the bar would give the answer away, the user's setting does not bring it."""

    def __init__(self, app: Shell, record: Record, players: tuple[str, str]) -> None:
        super().__init__(app)
        self.record, self.game, self.players = record, record.game, players
        self.board, self.coach = BoardPanel(record, app.preferences), Coach(record.game)
        self.show_values = False
        self.names: tuple[str, str] | None = None
        self._hint_for = b""  # a position

    def leave(self) -> None:
        self.coach.stop()

    def shown_game(self) -> Game:
        return self.game

    def saved(self) -> SavedGame:
        return SavedGame.of(
            self.record, self.players, names=self.names, set_up_plies=len(self.record.actions)
        )

    @property
    def coach_is_showing(self) -> bool:
        return (
            self.show_values
            or self._hint_for == self.board.state.tobytes()
            or self.app.preferences.evaluation_bar
        )

    def draw_board(
        self, ui: Ui, title: str, accepting: bool, bar: bool = False, hint: int | None = None
    ) -> tuple[int | None, FRect]:
        """Returns the action that the user has made, if any, and the side panel."""
        board = self.board
        bar = bar or (self.bar_allowed and self.app.preferences.evaluation_bar)
        area, panel = self.board_and_panel(ui, board.view.aspect() + 0.06 * bar, title)
        bar_area = cut_left(area, BAR_WIDTH, PAD) if bar else None
        if self._hint_for == board.state.tobytes():
            hint = self.coach.best_move(board.state)
        action = board.draw_board(ui, area, accepting, hint)
        if bar_area:
            extent = board.view.extent
            draw_bar(ui, FRect(extent.x - PAD - BAR_WIDTH, extent.y, BAR_WIDTH, extent.h), board, self.coach)
        if self.show_values and board.at_rest(ui):
            draw_move_values(ui, board, self.coach)
        if ui.command(pygame.K_c):
            self._copy()
        if ui.command(pygame.K_s):
            self._ask_where_to_save()
        return action, panel

    def draw_tools(self, ui: Ui, panel: FRect, analyse: Callable[[], None] | None = None) -> None:
        hint, values, copy, save, last = columns(cut_bottom(panel, CONTROL), 5)
        if button(ui, hint, "Hint", "hint", icon_only=True) or ui.key(pygame.K_h):
            self._hint_for, ui.moving = self.board.state.tobytes(), True
        kind = "primary" if self.show_values else "plain"
        if button(ui, values, "The value of every move", "coach", kind, icon_only=True) or ui.key(pygame.K_v):  # type: ignore[arg-type]
            self.show_values, ui.moving = not self.show_values, True
        if button(ui, copy, "Copy the position", "copy", icon_only=True):
            self._copy()
        if button(ui, save, "Save the game", "save", icon_only=True):
            self._ask_where_to_save()
        if analyse:
            if button(ui, last, "Open on the analysis board", "analyse", icon_only=True):
                analyse()
        elif button(ui, last, "Rules", "help", icon_only=True):
            self.app.push(RulesScene(self.app, self.game))

    def offer_traceback(self, ui: Ui, panel: FRect, forfeit: Forfeit | None) -> None:
        if forfeit and forfeit.detail and button(ui, cut_bottom(panel, CONTROL), "See the traceback", "file"):
            self.app.push(TracebackScene(self.app, forfeit.cause, forfeit.detail))

    def _copy(self) -> None:
        pygame.scrap.put_text(self.record.position(self.board.ply))
        self.app.flash("Position copied")

    def _ask_where_to_save(self) -> None:
        name = f"{self.game.family} {time.strftime('%Y-%m-%d %H.%M')}.json"
        self.app.push(choose_file(self.app, "Save the game", (".json",), self._save_as, name))

    def _save_as(self, path: Path) -> None:
        write_document(path, self.saved(), may_wait=False)
        self.app.flash("Game saved")

    def let_coach_work(self, ui: Ui) -> None:
        """Last in a pass."""
        told = self.coach.failure
        ui.waiting |= self.coach.work()
        if self.coach.failure and not told:
            self.app.tell("The coach cannot help", words.sentence(self.coach.failure))
