"""Going through a game with the coach: its course, the moves that changed the result, and other tries."""

import itertools
from typing import TYPE_CHECKING

from pygame import FRect

from ai.coach import Judgement, changed_the_result
from game.record import Record
from game.saved import PERSON
from ui import words
from ui.kit.frame import Ui
from ui.kit.layout import cut_bottom, cut_right, cut_top, inset
from ui.kit.theme import CONTROL, GAP, RADIUS
from ui.kit.widgets import button, segmented
from ui.scenes.advice import first_sides_share
from ui.scenes.game_scene import GameScene
from ui.scenes.move_list import draw_moves, draw_steps, move_number
from ui.scenes.play import PlayScene, seated
from ui.scenes.table import draw_notice

if TYPE_CHECKING:
    from ui.app import App

_GRAPH_HEIGHT = 88
_POINT_HEIGHT = 48


class ReviewScene(GameScene):
    def __init__(self, app: "App", record: Record, players: tuple[str, str], title: str = "Review") -> None:
        super().__init__(app, record, players)
        self.title, self.listing_moves = title, not record.outcome
        self.show_values = not record.outcome
        self.table.view.flipped = self.table.view.can_flip and players[0] == PERSON != players[1]
        self.better: dict[int, int | None] = {}
        """By the ply of each move that changed the result."""
        self.finished = False

    def draw(self, ui: Ui) -> None:
        table, record = self.table, self.record
        _, panel = self.draw_board(ui, self.title, False, bar=True, hint=self.better.get(table.ply))
        judgements = self._judge()
        titles = [words.seat_title(self.players, side) for side in (0, 1)]
        ui.text(" against ".join(titles), cut_top(panel, 24), colour="muted")
        if record.actions:
            self._draw_graph(ui, cut_top(panel, _GRAPH_HEIGHT), judgements)
        self._draw_retry(ui, cut_bottom(panel, CONTROL))
        self.draw_tools(ui, panel)
        if (outcome := record.outcome) and table.reviewing is None:
            draw_notice(ui, panel, words.verdict(self.game, outcome.winner), outcome.reason)
        else:
            here = judgements[table.ply]
            standing = words.standing(self.game, record.side_at(table.ply), here) if here else "Thinking…"
            draw_notice(ui, panel, standing, f"{self.game.sides[record.side_at(table.ply)]} to move", "text")
        tabs = {False: "Turning points", True: "Moves"}
        self.listing_moves = segmented(ui, cut_top(panel, CONTROL), tabs, self.listing_moves)
        if self.listing_moves:
            draw_moves(ui, panel, table)
        else:
            draw_steps(ui, panel, table)
            self._draw_turning_points(ui, panel, judgements)
        self.let_coach_work(ui)

    def _judge(self) -> list[Judgement | None]:
        """From the end, so that each search finds the next position in its table."""
        record = self.record
        judgements = [self.coach.judgement(state) for state in reversed(record.states)][::-1]
        better = {
            ply: self.coach.best_move(record.states[ply])
            for ply, (before, after) in enumerate(itertools.pairwise(judgements))
            if before and after and changed_the_result(before, after)
        }
        self.better = {ply: action for ply, action in better.items() if action != record.actions[ply]}
        self.finished = None not in (*judgements, *better.values())
        return judgements

    def _draw_graph(self, ui: Ui, area: FRect, judgements: list[Judgement | None]) -> None:
        """High is good for the first side."""
        ui.box(area, "background")
        plot, last = inset(area, 12), len(self.record.actions)
        key = cut_right(plot, 20)
        ui.art(self.table.view.piece_art[0], cut_top(key.copy(), 20).move(0, -4))
        ui.art(self.table.view.piece_art[1], cut_bottom(key, 20).move(0, 4))
        ui.box(FRect(plot.x, plot.centery, plot.w, 1), "raised", 0)
        ui.box(FRect(plot.x + plot.w * self.table.ply / last - 1, area.y + 4, 2, area.h - 8), "faint", 0)
        points = {
            ply: (plot.x + plot.w * ply / last, plot.bottom - plot.h * first_sides_share(state, judgement))
            for ply, (state, judgement) in enumerate(zip(self.record.states, judgements, strict=True))
            if judgement
        }
        ui.line(list(points.values()), "accent")
        for ply in self.better:
            ui.dot(points[ply], 4, "text")
        if ui.held and ui.hovering(area):
            self.table.show(round(last * (ui.mouse[0] - plot.x) / plot.w))

    def _draw_turning_points(self, ui: Ui, area: FRect, judgements: list[Judgement | None]) -> None:
        ui.box(area, "background")
        if not self.better:
            ui.text(
                "No move changed the result" if self.finished else "Looking…",
                area,
                "small",
                "faint",
                "centre",
            )
        with ui.scrolling("points", inset(area, 4), _POINT_HEIGHT * len(self.better)) as content:
            for ply, better in self.better.items():
                row, before, after = cut_top(content, _POINT_HEIGHT, 0), judgements[ply], judgements[ply + 1]
                assert before and after
                side, move = (
                    self.game.sides[self.record.side_at(ply)],
                    self.game.format_move(self.record.actions[ply]),
                )
                title = f"Move {move_number(self.table, ply)}: {side} played {move}"
                if row.colliderect(area) and ui.activated(title, row):
                    self.table.show(ply)
                if ply == self.table.ply or ui.hovering(row):
                    ui.box(row, "raised", RADIUS - 2)
                row = inset(row, GAP, 2)
                ui.text(title, cut_top(row, 24, 0))
                loss = f"It {'' if before.exact and after.exact else 'probably '}threw away a "
                loss += "win." if before.result > 0 else "draw."
                advice = "" if better is None else f" Better: {self.game.format_move(better)}"
                ui.text(loss + advice, row, "small", "muted")

    def _draw_retry(self, ui: Ui, area: FRect) -> None:
        """The user takes the side to move, against the same opponent if they were in this game."""
        record, ply = self.record, self.table.ply
        label = "Try again from here" if ply < len(record.actions) else "Play on from here"
        if button(ui, area, label, "play", "primary", enabled=not self.game.outcome(self.table.state)):
            rivals = [player for player in self.players if player != PERSON]
            opponent = rivals[0] if len(rivals) == 1 else "expert"
            self.app.push(PlayScene(self.app, record.up_to(ply), seated(opponent, record.side_at(ply))))
