"""Puzzles and the course, for one game at a time."""

from pygame import FRect

from ai.coach.coaching import Lesson
from ai.coach.puzzles import puzzle_file
from ai.games.catalog import profile_of
from ai.jobs import Job
from game.catalog import load_game
from game.record import Record
from ui import words
from ui.controllers.play import Pairing
from ui.controllers.practice import Practice, gather_blunders
from ui.controllers.progress import Progress, Standing
from ui.kit.frame import Ui
from ui.kit.layout import centred, cut_left, cut_right, cut_top, inset
from ui.kit.theme import CONTROL, GAP, MARGIN, PAD
from ui.kit.widgets import button
from ui.panels.choices import pick_family
from ui.scenes.exercises import LessonScene, PuzzleScene
from ui.scenes.notices import QuestionScene
from ui.scenes.play import PlayScene
from ui.scenes.scene import Scene
from ui.shell import Shell

_ROW = 56


class LearnScene(Scene):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self.game = load_game(load_game(app.preferences.game).family)
        self.progress, problem = Progress.load()
        if problem:
            app.tell("Starting with fresh progress", problem)
        self._gathering: Job[None] | None = Job(gather_blunders)

    def enter(self) -> None:
        self.progress = Progress.load()[0]

    def leave(self) -> None:
        if self._gathering:
            self._gathering.cancel()

    def update(self, ui: Ui) -> None:
        if self._gathering and self._gathering.done:
            self._gathering = None
            self.enter()
        ui.waiting = self._gathering is not None

    def draw(self, ui: Ui) -> None:
        page = self.page(ui, "Learn", 720)
        self.game = load_game(pick_family(ui, cut_top(page, CONTROL, PAD), self.game.family))
        standing = self.progress.standing(self.game.family)
        if puzzle_file(self.game).exists():
            self._draw_puzzles(ui, cut_top(page, 112, PAD), standing)
        course = profile_of(self.game).coaching().course
        ui.text("The course" if course else "This game has no course.", cut_top(page, 32), colour="muted")
        for (number, lesson), row in ui.listing("lessons", page, list(enumerate(course, 1)), _ROW + GAP):
            self._draw_lesson(ui, cut_top(row, _ROW), number, lesson, lesson.title in standing.lessons)

    def _draw_puzzles(self, ui: Ui, card: FRect, standing: Standing) -> None:
        ui.box(card, "panel", 12)
        card = inset(card, MARGIN)
        if button(ui, centred(cut_right(card, 176), 176, 48), "Solve puzzles", "puzzle", "primary"):
            self.app.push(PuzzleScene(self.app, Practice(self.game)))
        ui.text(f"Your puzzle rating is {standing.rating:.0f}", cut_top(card, 32, 4), "heading", bold=True)
        waiting = f" {words.plural(len(standing.blunders), 'blunder')} of your own will come up too."
        ui.text(f"{len(standing.seen):,} tried." + waiting * bool(standing.blunders), card, "small", "muted")

    def _draw_lesson(self, ui: Ui, row: FRect, number: int, lesson: Lesson, done: bool) -> None:
        if ui.activated(lesson.title, row):
            self._begin(lesson)
        ui.box(row, "raised" if ui.hovering(row) else "panel")
        row = inset(row, PAD, 0)
        ui.text(str(number), cut_left(row, 24), colour="muted")
        if done:
            ui.icon("check", cut_right(row, 24), "good")
        ui.text(lesson.title, row, bold=True)

    def _begin(self, lesson: Lesson) -> None:
        app, game = self.app, self.game

        def passed() -> None:
            with Progress.editing() as stored:
                stored.standing(game.family).lessons = list(
                    {*stored.standing(game.family).lessons, lesson.title}
                )

        def play() -> None:
            pairing = Pairing.against(game, lesson.opponent, lesson.side)
            app.push(PlayScene(app, Record.at(game, lesson.position), pairing, on_win=passed))

        if lesson.opponent:
            app.push(QuestionScene(app, lesson.title, lesson.text, "Start game", play, risky=False))
        else:
            app.push(LessonScene(app, game, lesson, passed))
