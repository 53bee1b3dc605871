"""A series of games between two computer players."""

import pygame
from pygame import FRect

from game.record import Record
from ui import words
from ui.controllers.watch import Series
from ui.kit.frame import Ui
from ui.kit.layout import columns, cut_bottom, cut_top, inset
from ui.kit.theme import CONTROL, GAP
from ui.kit.widgets import button, segmented, switch
from ui.panels.board import CARD_HEIGHT, draw_notice
from ui.panels.move_list import draw_moves, draw_steps
from ui.panels.thoughts import draw_thoughts
from ui.scenes.game_scene import GameScene
from ui.shell import Shell

_SPEEDS = {0.5: "Slow", 1.0: "Normal", 3.0: "Fast", 30.0: "Fastest"}


class WatchScene(GameScene):
    def __init__(self, app: Shell, record: Record, players: tuple[str, str]) -> None:
        super().__init__(app, record, players)
        self.series, self.thinking_shown = Series(record, players, app.ui.time), False
        self.seats = self.series.seats

    def leave(self) -> None:
        super().leave()
        self.seats.close()

    def update(self, ui: Ui) -> None:
        self.series.paused |= self.board.reviewing is not None
        if self.series.update(ui.time):
            self.board.reviewing = None
        ui.waiting, ui.moving = self.seats.thinking, self.series.running

    def draw(self, ui: Ui) -> None:
        _, panel = self.draw_board(ui, self.game.title, accepting=False)
        for side in (0, 1):
            wins = words.plural(self.series.results[side], "win")
            self.board.draw_player(ui, cut_top(panel, CARD_HEIGHT), side, self.seats.title(side), wins)
        series, played = self.series, sum(self.series.results.values())
        notes = [f"Game {series.game_number}"]
        notes += [words.plural(series.results[None], "draw")] * bool(series.results[None])
        notes += [f"{len(series.courses)} different"] * (len(series.courses) < played)
        row = cut_top(panel, 24)
        series.keeping = switch(ui, row, "Keep the games", series.keeping)
        ui.text("Keep", keep := inset(row, 56, 0), "small", "muted", "right")
        ui.tip(keep, "Each finished game goes into Games.")
        ui.text(" · ".join(notes), row, "small", "muted")
        self._draw_controls(ui, panel)
        if outcome := self.record.outcome:
            self.offer_traceback(ui, panel, self.seats.forfeit)
            draw_notice(ui, panel, words.verdict(self.game, outcome.winner), outcome.reason)
        elif self.seats.failure:
            draw_notice(ui, panel, "The game cannot go on", words.sentence(self.seats.failure), "danger")
        tabs = {False: "Moves", True: "Thinking"}
        self.thinking_shown = segmented(ui, cut_top(panel, CONTROL), tabs, self.thinking_shown)
        if self.thinking_shown:
            draw_steps(ui, panel, self.board)
            draw_thoughts(
                ui, panel, self.board, self.coach, self.seats.thoughts.get(self.board.state.tobytes(), {})
            )
        else:
            draw_moves(ui, panel, self.board)
        self.let_coach_work(ui)

    def _draw_controls(self, ui: Ui, panel: FRect) -> None:
        left, right = columns(cut_bottom(panel, CONTROL), 2)
        stopped = self.series.paused
        label, icon = ("Resume", "play") if stopped else ("Pause", "pause")
        if button(ui, left, label, icon, "primary" if stopped else "plain") or ui.key(pygame.K_SPACE):
            self.series.paused, self.board.reviewing = not stopped, None
        if button(ui, right, "Step", "next"):
            self.series.step()
        self.board.speed = self.series.speed = segmented(
            ui, cut_bottom(panel, CONTROL, GAP), _SPEEDS, self.board.speed
        )
