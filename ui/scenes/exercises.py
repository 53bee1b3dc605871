"""The screens that ask for a best move: puzzles, lessons, and a second try in a review."""

from abc import abstractmethod
from collections.abc import Callable

import pygame
from pygame import FRect

from ai.coach.coaching import Lesson
from ai.coach.puzzles import Puzzle
from game.base import Game
from game.record import Record
from game.saved import PERSON
from ui.controllers.exercise import Exercise, Stage
from ui.controllers.practice import Practice
from ui.kit.frame import Ui
from ui.kit.layout import columns, cut_bottom, cut_top
from ui.kit.theme import CONTROL, PAD
from ui.kit.widgets import button
from ui.panels.board import CARD_HEIGHT, draw_notice
from ui.scenes.analysis import AnalysisScene
from ui.scenes.game_scene import GameScene
from ui.shell import Shell


class _ExerciseScene(GameScene):
    title: str
    has_next = False
    bar_allowed = False

    def __init__(self, app: Shell, exercise: Exercise) -> None:
        super().__init__(app, exercise.record, (PERSON, PERSON))
        self.exercise, self._first_ply, self._shown_for = exercise, len(exercise.record.actions), -1
        self.board.view.flipped = self.board.view.can_flip and exercise.side == 0

    def leave(self) -> None:
        super().leave()
        self.exercise.stop()

    def update(self, ui: Ui) -> None:
        self.exercise.update(ui.time)
        ui.moving = self.exercise.stage is Stage.CHECKING

    def draw(self, ui: Ui) -> None:
        exercise, asking = self.exercise, self.exercise.stage is Stage.ASKING
        shown = (
            self.coach.best_move(self.record.state) if asking and self._shown_for == self.board.ply else None
        )
        action, panel = self.draw_board(ui, self.title, asking, hint=shown)
        if action is not None:
            exercise.move(action, ui.time)
        self.board.point_out(ui, None if asking else exercise.remark)
        self.board.draw_player(
            ui, cut_top(panel, CARD_HEIGHT, PAD), exercise.side, "You", "Your move" * asking
        )
        left, right = columns(cut_bottom(panel, 48), 2)
        if exercise.stage is Stage.SOLVED:
            if button(ui, left, "Analyse", "analyse"):
                self.app.push(AnalysisScene(self.app, self.record.up_to(None), ply=self._first_ply))
            if button(ui, right, "Next" if self.has_next else "Done", "next", "primary") or ui.key(
                pygame.K_RETURN
            ):
                self.go_on()
            outcome = self.record.outcome
            draw_notice(
                ui,
                panel,
                "That is it" if exercise.failed else "Solved!",
                outcome.reason if outcome else "",
                "good",
            )
        else:
            if button(ui, left.union(right), "Show the move", "hint", enabled=asking) or ui.key(pygame.K_h):
                exercise.give_up()
                self._shown_for, ui.moving = self.board.ply, True
            if exercise.remark:
                draw_notice(ui, panel, "Not that", exercise.remark.sentence, "inaccuracy")
            elif asking and len(self.record.actions) > self._first_ply:
                draw_notice(ui, panel, "Right", "Go on.", "good")
        self.describe(ui, panel)
        self.let_coach_work(ui)

    def go_on(self) -> None:
        self.app.pop()

    @abstractmethod
    def describe(self, ui: Ui, area: FRect) -> None: ...


class RetryScene(_ExerciseScene):
    title = "Try again"

    def __init__(self, app: Shell, exercise: Exercise, played: str) -> None:
        super().__init__(app, exercise)
        self.played = played

    def describe(self, ui: Ui, area: FRect) -> None:
        ui.paragraph(f"In the game, {self.played} was played. Find a better move.", area, colour="text")


class PuzzleScene(_ExerciseScene):
    title, has_next = "Puzzles", True

    def __init__(self, app: Shell, practice: Practice) -> None:
        self.practice, (exercise, self.source) = practice, practice.next_task()
        super().__init__(app, exercise)

    def go_on(self) -> None:
        self.app.replace(PuzzleScene(self.app, self.practice))

    def describe(self, ui: Ui, area: FRect) -> None:
        source, change = self.source, self.practice.change
        if isinstance(source, Puzzle):
            moves = (len(source.solution) + 1) // 2
            text = _TASKS.get(source.theme, f"Find the only way to win. It takes {moves} moves.")
        else:
            text = f"This is from a game of yours, where you played {source.played}. Find a better move."
        ui.paragraph(text, cut_top(area, ui.height_of(text, area.w), PAD), colour="text")
        ui.text(
            f"Your rating: {self.practice.standing.rating:.0f}{f' ({change:+})' * bool(change)}",
            cut_top(area, 24, 0),
            colour="muted",
        )
        if isinstance(source, Puzzle) and self.exercise.stage is Stage.SOLVED:
            row = cut_top(area, CONTROL)
            ui.text(
                f"This one: {source.rating}, {source.theme.replace('-', ' ')}",
                row.move(0, -8),
                colour="muted",
            )
            ui.tip(row, "Puzzles are rated by how often our five levels solve them, not by people.")


_TASKS = {
    "win-in-one": "Win with one move.",
    "only-defence": "Every move but one loses. Find it.",
    "hold-the-line": "Every move but one lets the fox through. Find it, and keep the line whole.",
}


class LessonScene(_ExerciseScene):
    def __init__(self, app: Shell, game: Game, lesson: Lesson, on_end: Callable[[], None]) -> None:
        super().__init__(app, Exercise(Record.at(game, lesson.position), lesson.moves))
        self.title, self.lesson, self._on_end = lesson.title, lesson, on_end

    def update(self, ui: Ui) -> None:
        before = self.exercise.stage
        super().update(ui)
        if before is not self.exercise.stage is Stage.SOLVED:
            self._on_end()

    def describe(self, ui: Ui, area: FRect) -> None:
        ui.paragraph(self.lesson.text, area, colour="text")
