"""Going through a game with the coach: its course, the moves that changed the result, and other tries."""

from pygame import FRect

from ai.coach import Judgement
from game.record import Record
from game.saved import PERSON
from ui import words
from ui.controllers.play import seated
from ui.controllers.review import Review
from ui.kit.frame import Ui
from ui.kit.layout import cut_bottom, cut_right, cut_top, inset
from ui.kit.theme import CONTROL, GAP, RADIUS
from ui.kit.widgets import button, segmented
from ui.panels.advice import first_sides_share
from ui.panels.board import draw_notice
from ui.panels.move_list import draw_moves, draw_steps, move_number
from ui.scenes.game_scene import GameScene
from ui.scenes.play import PlayScene
from ui.shell import Shell

_GRAPH_HEIGHT = 88
_POINT_HEIGHT = 48


class ReviewScene(GameScene):
    def __init__(self, app: Shell, record: Record, players: tuple[str, str], title: str = "Review") -> None:
        super().__init__(app, record, players)
        self.title, self.listing_moves = title, not record.outcome
        self.show_values = not record.outcome
        self.board.view.flipped = self.board.view.can_flip and players[0] == PERSON != players[1]
        self.review = Review(record)

    def leave(self) -> None:
        super().leave()
        self.review.job.cancel()

    @property
    def finished(self) -> bool:
        return self.review.job.done

    def draw(self, ui: Ui) -> None:
        board, record, judgements = self.board, self.record, self.review.judgements
        ui.waiting |= not self.finished
        better = next((point.better for point in self.review.points if point.ply == board.ply), None)
        _, panel = self.draw_board(ui, self.title, False, bar=True, hint=better)
        titles = [words.seat_title(self.players, side) for side in (0, 1)]
        ui.text(" against ".join(titles), cut_top(panel, 24), colour="muted")
        if record.actions:
            self._draw_graph(ui, cut_top(panel, _GRAPH_HEIGHT), judgements)
        self._draw_retry(ui, cut_bottom(panel, CONTROL))
        self.draw_tools(ui, panel)
        if (outcome := record.outcome) and board.reviewing is None:
            draw_notice(ui, panel, words.verdict(self.game, outcome.winner), outcome.reason)
        else:
            here = judgements[board.ply]
            standing = words.standing(self.game, record.side_at(board.ply), here) if here else "Thinking…"
            draw_notice(ui, panel, standing, f"{self.game.sides[record.side_at(board.ply)]} to move", "text")
        tabs = {False: "Turning points", True: "Moves"}
        self.listing_moves = segmented(ui, cut_top(panel, CONTROL), tabs, self.listing_moves)
        if self.listing_moves:
            draw_moves(ui, panel, board)
        else:
            draw_steps(ui, panel, board)
            self._draw_turning_points(ui, panel)
        self.let_coach_work(ui)

    def _draw_graph(self, ui: Ui, area: FRect, judgements: list[Judgement | None]) -> None:
        """High is good for the first side."""
        ui.box(area, "background")
        plot, last = inset(area, 12), len(self.record.actions)
        key = cut_right(plot, 20)
        ui.art(self.board.view.piece_art[0], cut_top(key.copy(), 20).move(0, -4))
        ui.art(self.board.view.piece_art[1], cut_bottom(key, 20).move(0, 4))
        ui.box(FRect(plot.x, plot.centery, plot.w, 1), "raised", 0)
        ui.box(FRect(plot.x + plot.w * self.board.ply / last - 1, area.y + 4, 2, area.h - 8), "faint", 0)
        points = {
            ply: (plot.x + plot.w * ply / last, plot.bottom - plot.h * first_sides_share(state, judgement))
            for ply, (state, judgement) in enumerate(zip(self.record.states, judgements, strict=True))
            if judgement
        }
        ui.line(list(points.values()), "accent")
        for point in self.review.points:
            ui.dot(points[point.ply], 4, "text")
        if ui.held and ui.hovering(area):
            self.board.show(round(last * (ui.mouse[0] - plot.x) / plot.w))

    def _draw_turning_points(self, ui: Ui, area: FRect) -> None:
        ui.box(area, "background")
        points = self.review.points
        if not points:
            done = self.review.job.failure or words.no_turning_point(self.record, self.review.judgements)
            ui.text(done if self.finished else "Looking…", area, "small", "faint", "centre")
        for point, row in ui.listing("points", inset(area, 4), points, _POINT_HEIGHT):
            side, move = self.game.sides[self.record.side_at(point.ply)], self.record.moves()[point.ply]
            title = f"Move {move_number(self.board, point.ply)}: {side} played {move}"
            if ui.activated(title, row):
                self.board.show(point.ply)
            if point.ply == self.board.ply or ui.hovering(row):
                ui.box(row, "raised", RADIUS - 2)
            row = inset(row, GAP, 2)
            ui.text(title, cut_top(row, 24, 0))
            ui.text(words.turning_point(self.game, point), row, "small", "muted")

    def _draw_retry(self, ui: Ui, area: FRect) -> None:
        """The user takes the side to move, against the same opponent if they were in this game."""
        record, ply = self.record, self.board.ply
        label = "Try again from here" if ply < len(record.actions) else "Play on from here"
        if button(ui, area, label, "play", "primary", enabled=not self.game.outcome(self.board.state)):
            rivals = [player for player in self.players if player != PERSON]
            opponent = rivals[0] if len(rivals) == 1 else "expert"
            self.app.push(PlayScene(self.app, record.up_to(ply), seated(opponent, record.side_at(ply))))
