"""The analysis board: both sides move freely, and the coach says what is true."""

import pygame
from pygame import FRect

from ai.games.catalog import profile_of
from ai.models.store import MODEL
from game.base import is_over, to_move
from game.record import Record
from game.saved import PERSON
from ui import words
from ui.controllers.analysis import Variations
from ui.games.catalog import colour_of
from ui.kit.frame import Ui
from ui.kit.layout import columns, cut_bottom, cut_left, cut_right, cut_top
from ui.kit.theme import CONTROL, GAP
from ui.kit.widgets import button, dropdown, segmented, switch
from ui.panels.choices import Roster
from ui.panels.move_list import draw_moves, draw_steps
from ui.panels.thoughts import draw_thoughts
from ui.scenes.editor import EditorScene
from ui.scenes.game_scene import GameScene
from ui.scenes.play_on import PlayOnScene
from ui.shell import Shell

_SECONDS_PER_MOVE = 0.8
_SHOWN_PLIES = 12


class AnalysisScene(GameScene):
    def __init__(
        self, app: Shell, record: Record, players: tuple[str, str] = (PERSON, PERSON), ply: int | None = None
    ) -> None:
        super().__init__(app, record, players)
        self.variations, self.coaching = Variations(record), profile_of(record.game).coaching()
        self.board.show(len(record.actions) if ply is None else ply)
        self.show_values, self.show_threats, self.comparing = True, False, False
        self.playing_out = False
        """Whether it makes the best moves by itself."""
        self.models = {
            name: title for name, title in Roster().players(record.game).items() if name.startswith(MODEL)
        }
        self.model, self._moved_at = next(iter(self.models), ""), app.ui.time

    def make_move(self, action: int) -> None:
        self.variations.play(ply := self.board.ply, action)
        self.board.show(ply + 1)
        self._moved_at = self.app.ui.time

    def update(self, ui: Ui) -> None:
        self.playing_out &= not (is_over(self.board.state) or ui.pressed or ui.event.type == pygame.KEYDOWN)
        best, ui.moving = (
            self.coach.best_move(self.board.state) if self.playing_out else None,
            self.playing_out,
        )
        if best is not None and ui.time - self._moved_at >= _SECONDS_PER_MOVE:
            self.make_move(best)

    def draw(self, ui: Ui) -> None:
        action, panel = self.draw_board(ui, "Analysis", accepting=True, bar=True)
        if self.show_threats and self.board.at_rest(ui):
            self._draw_threats(ui)
        if action is not None:
            self.make_move(action)
        self._draw_standing(ui, cut_top(panel, 80))
        row = cut_top(panel, 32)
        self.show_threats = switch(ui, row, "Show threats", self.show_threats) != ui.key(pygame.K_t)
        ui.text("Show threats", row, colour="muted")
        self._draw_buttons(ui, cut_bottom(panel, CONTROL))
        self.draw_tools(ui, panel)
        if self.models:
            self.comparing = segmented(
                ui, cut_top(panel, CONTROL), {False: "Moves", True: "A model's view"}, self.comparing
            )
        if self.comparing:
            self.model = dropdown(ui, cut_top(panel, CONTROL), "Model", self.models, self.model)
            draw_steps(ui, panel, self.board)
            draw_thoughts(
                ui, panel, self.board, self.coach, self.coach.opinion(self.model, self.board.state) or {}
            )
        else:
            self._draw_variations(ui, panel)
            draw_moves(ui, panel, self.board)
        self.let_coach_work(ui)

    def _draw_threats(self, ui: Ui) -> None:
        """A cell that both sides need has two rings."""
        threats = self.coaching.threats(self.board.state)
        for cell, side in threats:
            area, shared = self.board.view.cell_area(cell), side and (cell, 0) in threats
            ui.dot(
                area.center,
                area.w * (0.22 if shared else 0.34),
                colour_of(self.game, side),
                width=area.w * 0.07,
            )

    def _draw_standing(self, ui: Ui, area: FRect) -> None:
        state = self.board.state
        if outcome := self.game.outcome(state):
            title, text = words.verdict(self.game, outcome.winner), outcome.reason
        else:
            here, line = self.coach.judgement(state), self.coach.best_line(state)
            title, text = words.standing(self.game, int(to_move(state)), here) if here else "Thinking…", ""
            if line:
                moves = " ".join(map(self.game.format_move, line.actions[:_SHOWN_PLIES]))
                text = (
                    f"{'Best' if line.exact else 'Likely'} line: "
                    f"{moves}{' …' * (len(line.actions) > _SHOWN_PLIES)}"
                )
        ui.text(title, cut_top(area, 32, 4), "heading", bold=True)
        with ui.clipped(area):
            ui.paragraph(text, area, "small")

    def _draw_variations(self, ui: Ui, panel: FRect) -> None:
        ply, branch = self.board.ply, self.variations.branch
        if branch is not None and button(ui, cut_bottom(panel, 32), "Back to the main line", "undo", "quiet"):
            self.variations.back_to_the_game()
            self.board.show(branch)
        if len(tried := self.variations.tried(ply)) > 1:
            row = cut_bottom(panel, 32)
            ui.text("Tried here", cut_left(row, 80), "small", "muted")
            for action, place in zip(tried, columns(row, max(3, len(tried)), GAP / 2), strict=False):
                if button(ui, place, move := self.game.format_move(action), name=f"Follow {move}"):
                    self.make_move(action)

    def _draw_buttons(self, ui: Ui, row: FRect) -> None:
        app, record = self.app, self.record.up_to(self.board.ply)
        if button(ui, cut_right(row, 192), "Play on from here", "play", "primary", not record.outcome):
            app.push(PlayOnScene(app, record, self.players))
        if button(ui, row, "Set up", "edit"):
            app.push(EditorScene(app, record, lambda made: app.replace(AnalysisScene(app, made))))
