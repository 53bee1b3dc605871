"""A series of games between two computer players."""

from typing import TYPE_CHECKING

import pygame
from pygame import FRect

from game.record import Record
from ui import words
from ui.kit.frame import Ui
from ui.kit.layout import columns, cut_bottom, cut_top
from ui.kit.theme import CONTROL, GAP
from ui.kit.widgets import button, segmented
from ui.scenes.game_scene import GameScene
from ui.scenes.move_list import draw_moves, draw_steps
from ui.scenes.seats import Seats
from ui.scenes.table import CARD_HEIGHT, draw_notice
from ui.scenes.thoughts import draw_thoughts

if TYPE_CHECKING:
    from ui.app import App

_SPEEDS = {0.5: "Slow", 1.0: "Normal", 3.0: "Fast", 30.0: "Fastest"}
_SECONDS_PER_MOVE = 0.8
_SECONDS_ON_A_RESULT = 3.0


class WatchScene(GameScene):
    def __init__(self, app: "App", record: Record, players: tuple[str, str]) -> None:
        super().__init__(app, record, players)
        self.seats = Seats(self.game, players)
        self.results: dict[int | None, int] = {0: 0, 1: 0, None: 0}
        self.paused = self._stepping = self.thinking_shown = False
        self._moved_at = app.ui.time

    def leave(self) -> None:
        super().leave()
        self.seats.forget()

    def draw(self, ui: Ui) -> None:
        self._advance(ui)
        _, panel = self.draw_board(ui, self.game.title, accepting=False)
        for side in (0, 1):
            wins = words.plural(self.results[side], "win")
            self.table.draw_player(ui, cut_top(panel, CARD_HEIGHT), side, self.seats.title(side), wins)
        number = sum(self.results.values()) + (not self.record.outcome)
        draws = f" · {words.plural(self.results[None], 'draw')}" if self.results[None] else ""
        ui.text(f"Game {number}{draws}", cut_top(panel, 24), "small", "muted", "centre")
        self._draw_controls(ui, panel)
        if outcome := self.record.outcome:
            draw_notice(ui, panel, words.verdict(self.game, outcome.winner), outcome.reason)
        elif self.seats.failure:
            draw_notice(ui, panel, "The game cannot go on", words.sentence(self.seats.failure), "danger")
        tabs = {False: "Moves", True: "Thinking"}
        self.thinking_shown = segmented(ui, cut_top(panel, CONTROL), tabs, self.thinking_shown)
        if self.thinking_shown:
            draw_steps(ui, panel, self.table)
            draw_thoughts(
                ui, panel, self.table, self.coach, self.seats.thoughts.get(self.table.state.tobytes(), {})
            )
        else:
            draw_moves(ui, panel, self.table)
        self.let_coach_work(ui)

    def _advance(self, ui: Ui) -> None:
        record = self.record
        running = not self.paused and self.table.reviewing is None
        action = None if record.outcome else self.seats.move(record)
        ui.waiting = self.seats.thinking
        if self.seats.failure or not (running or self._stepping):
            return
        ui.moving = True
        wait = (_SECONDS_ON_A_RESULT if record.outcome else _SECONDS_PER_MOVE) / self.table.speed
        if not self._stepping and ui.time - self._moved_at < wait:
            return
        if record.outcome:
            record.rewind(0)
            self.seats.thoughts.clear()
        elif action is None:
            return
        else:
            record.play(action)
            if outcome := record.outcome:
                self.results[outcome.winner] += 1
        self.seats.forget()
        self._moved_at, self._stepping, self.table.reviewing = ui.time, False, None

    def _draw_controls(self, ui: Ui, panel: FRect) -> None:
        left, right = columns(cut_bottom(panel, CONTROL), 2)
        stopped = self.paused or self.table.reviewing is not None
        label, icon = ("Resume", "play") if stopped else ("Pause", "pause")
        if button(ui, left, label, icon, "primary" if stopped else "plain") or ui.key(pygame.K_SPACE):
            self.paused, self.table.reviewing = not stopped, None
        if button(ui, right, "Step", "next"):
            self.paused = self._stepping = True
        self.table.speed = segmented(ui, cut_bottom(panel, CONTROL, GAP), _SPEEDS, self.table.speed)
