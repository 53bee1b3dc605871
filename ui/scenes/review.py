"""Going through a game with the coach: its course, the moments that decided it, and why."""

from pygame import FRect

from ai.coach.review import FAULTS, MoveReview, Review
from game.record import Record
from game.saved import PERSON
from ui import words
from ui.controllers.exercise import Exercise
from ui.controllers.review import Reviewing
from ui.kit.frame import Ui
from ui.kit.layout import columns, cut_bottom, cut_left, cut_right, cut_top, inset
from ui.kit.theme import CONTROL, GAP, RADIUS
from ui.kit.widgets import button, segmented
from ui.panels.chances import draw_chances
from ui.panels.move_list import draw_moves, draw_steps
from ui.scenes.analysis import AnalysisScene
from ui.scenes.exercises import RetryScene
from ui.scenes.game_scene import GameScene
from ui.shell import Shell

_GRAPH_HEIGHT = 72
_MOMENT_HEIGHT = 32
_COMMENT_HEIGHT = 168


class ReviewScene(GameScene):
    def __init__(
        self,
        app: Shell,
        record: Record,
        players: tuple[str, str],
        title: str = "Review",
        names: tuple[str, str] | None = None,
    ) -> None:
        super().__init__(app, record, players)
        self.title, self.names, self.listing_moves = title, names, False
        self.board.view.flipped = self.board.view.can_flip and players[0] == PERSON != players[1]
        self.reviewing, self.finished = Reviewing(record), False

    def leave(self) -> None:
        super().leave()
        self.reviewing.job.cancel()

    def update(self, ui: Ui) -> None:
        """Once it is ready, it opens at the costliest moment, unless the user has gone elsewhere."""
        job, ui.waiting = self.reviewing.job, not self.reviewing.job.done
        if job.done and not self.finished:
            self.finished = True
            if job.result and job.result.moments and self.board.reviewing is None:
                self.board.show(max(job.result.moments, key=lambda move: move.cost).ply)

    def draw(self, ui: Ui) -> None:
        board, review = self.board, self.reviewing.job.result
        move = review.moves[board.ply - 1] if review and board.ply else None
        action, panel = self.draw_board(ui, self.title, accepting=True, bar=True)
        board.point_out(ui, move.reason if move and not self.show_values else None)
        if action is not None:
            self._analyse(board.ply, action)
        self._draw_players(ui, cut_top(panel, 44), review)
        if self.record.actions:
            draw_chances(
                ui,
                cut_top(panel, _GRAPH_HEIGHT),
                board,
                self.reviewing.judgements,
                review.moves if review else (),
            )
        self.draw_tools(ui, panel, lambda: self._analyse(board.ply))
        self._draw_comment(ui, cut_bottom(panel, _COMMENT_HEIGHT), move)
        tabs = {False: "Key moments", True: "Moves"}
        self.listing_moves = segmented(ui, cut_top(panel, CONTROL), tabs, self.listing_moves)
        if self.listing_moves:
            draw_moves(ui, panel, board, [move.grade for move in review.moves] if review else ())
        else:
            draw_steps(ui, panel, board)
            self._draw_moments(ui, panel, review)
        self.let_coach_work(ui)

    def _analyse(self, ply: int, action: int | None = None, playing_out: bool = False) -> None:
        scene = AnalysisScene(self.app, self.record.up_to(None), self.players, ply)
        scene.board.view.flipped, scene.playing_out = self.board.view.flipped, playing_out
        scene.show_values = not playing_out
        if action is not None:
            scene.make_move(action)
        self.app.push(scene)

    def _draw_players(self, ui: Ui, area: FRect, review: Review | None) -> None:
        for side, card in enumerate(columns(area, 2)):
            ui.tip(card, "Accuracy is 100 if no move gave up any practical chances.")
            ui.art(self.board.view.piece_art[side], cut_left(card, 32).inflate(0, -12))
            ui.text(words.seat_title(self.players, side, self.names), cut_top(card, 24, 0), bold=True)
            ui.text(f"Accuracy {review.accuracy[side]:.0f}" if review else "Looking…", card, "small", "muted")

    def _draw_moments(self, ui: Ui, area: FRect, review: Review | None) -> None:
        ui.box(area, "background")
        moments = review.moments if review else []
        if not moments:
            note = words.no_fault(self.record, review) if review else self.reviewing.job.failure or ""
            ui.paragraph(note, inset(area, 12), "small", align="centre")
        for move, row in ui.listing("moments", inset(area, 4), moments, _MOMENT_HEIGHT):
            title = words.move_title(self.record, move.ply - 1)
            if ui.activated(title, row):
                self.board.show(move.ply)
            if move.ply == self.board.ply or ui.hovering(row):
                ui.box(row, "raised", RADIUS - 2)
            row = inset(row, GAP, 0)
            ui.dot(cut_right(row, 12).center, 5, move.grade if move.grade in FAULTS else "good")
            ui.text(title, row, "small")

    def _draw_comment(self, ui: Ui, area: FRect, move: MoveReview | None) -> None:
        record, ply = self.record, self.board.ply
        outcome, here = (
            record.outcome if self.board.reviewing is None else None,
            self.reviewing.judgements[ply],
        )
        title, text, colour = words.standing(self.game, record.side_at(ply), here) if here else "", "", "text"
        if move and (move.reason or move.better):
            title, text, colour = (
                words.grade(move),
                words.comment(move),
                move.grade if move.better else "good",
            )
            title = title if move.better else "Too late"
        elif outcome:
            title, text, colour = words.verdict(self.game, outcome.winner), outcome.reason, "accent"
        elif move:
            text = f"{words.move_title(record, ply - 1)}. {words.grade(move)}."
        if move and move.better:
            show, retry = columns(cut_bottom(area, CONTROL), 2)
            if button(ui, show, "Show me", "play"):
                missed = (
                    move.reason
                    and move.reason.code.startswith("missed")
                    and move.reason.code != "missed-block"
                )
                self._analyse(
                    ply - 1, self.game.read_move(move.better if missed else move.move), playing_out=True
                )
            if button(ui, retry, "Try again", "undo", "primary"):
                self.app.push(
                    RetryScene(self.app, Exercise(record.up_to(ply - 1), 1, strict=False), move.move)
                )
        ui.text(title, cut_top(area, 32, 4), "heading", colour, bold=True)
        with ui.clipped(area):
            ui.paragraph(text, area, "small", "text")
