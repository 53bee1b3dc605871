"""A run as it trains. Leaving this screen does not stop it."""

from pygame import FRect

from ai.methods import METHODS
from ai.training.job import TrainingJob
from ai.training.reports import Progress
from game.catalog import load_game
from ui import routes, words
from ui.kit.frame import Ui
from ui.kit.layout import columns, cut_bottom, cut_left, cut_right, cut_top, inset
from ui.kit.theme import CONTROL, GAP, PAD
from ui.kit.widgets import button, progress_bar
from ui.panels.board import BoardPanel
from ui.panels.run_charts import draw_charts
from ui.scenes.play import play_against
from ui.scenes.review import ReviewScene
from ui.scenes.scene import Scene
from ui.shell import Shell

_SIDE_WIDTH = 288
_SECONDS_PER_MOVE = 0.25
_MOVES_ON_A_RESULT = 5


class TrainingScene(Scene):
    def __init__(self, app: Shell, job: TrainingJob) -> None:
        super().__init__(app)
        self.job, self.game = job, load_game(job.card.game)
        self._board: BoardPanel | None = None
        self._table_since = 0.0

    def update(self, ui: Ui) -> None:
        if self.job is not self.app.jobs.training:  # it has been renamed, deleted or followed by another
            self.app.pop()

    def draw(self, ui: Ui) -> None:
        job, progress = self.job, self.job.progress
        page = self.page(ui, f"{job.plan.name} · {METHODS[job.card.method].title}", 1400, show_training=False)
        panel = cut_right(page, _SIDE_WIDTH, PAD)
        self._draw_status(ui, cut_top(page, 112), progress)
        draw_charts(ui, page, self.game, tuple(progress.history))
        ui.box(panel, "panel")
        panel = inset(panel, PAD)
        self._draw_buttons(ui, panel)
        self._draw_recent_game(ui, panel, progress)
        if problem := job.failure or progress.unsaved:
            title = "Training failed" if job.failure else "Not saved yet"
            ui.text(title, cut_top(panel, 32), "heading", "danger", bold=True)
            with ui.clipped(panel):
                ui.paragraph(words.sentence(problem), panel, "small", "text")
        else:
            self._draw_proof(ui, panel, progress)

    def _state(self, progress: Progress) -> str:
        job = self.job
        if job.done:
            stopped = "Stopped and kept" if job.result else "Nothing to keep"
            return "Failed" if job.failure else stopped if job.stopping else "Finished"
        if job.stopping:
            return "Saving…"
        if job.paused:
            return "Paused"
        left = progress.seconds_left
        return "Getting ready…" if not progress.games or left is None else f"{words.duration(left)} left"

    def _draw_status(self, ui: Ui, area: FRect, progress: Progress) -> None:
        ui.box(area, "panel")
        area = inset(area, PAD)
        starting = not (progress.device or self.job.done)
        progress_bar(ui, cut_bottom(area, 8, PAD), None if starting else progress.fraction)
        figures = (
            (f"{progress.fraction:.0%}", self._state(progress), "How much of the chosen time has passed."),
            (f"{progress.games:,}", "Games", "The games that it has played since you pressed Start."),
            (
                f"{progress.games_per_second:,.0f}",
                "Games a second",
                "Hundreds of games are played side by side.",
            ),
            (
                progress.device.split()[0] if progress.device else "–",
                progress.device.partition(" ")[2] or "Device",
                "Where the work is done. A GPU gets whatever a short timing shows it to do quicker.",
            ),
        )
        for cell, (value, label, meaning) in zip(columns(area, 4), figures, strict=True):
            ui.tip(cell, meaning)
            ui.text(value, cut_top(cell, 32, 0), "heading", bold=True)
            ui.text(label, cell, "small", "muted")

    def _draw_recent_game(self, ui: Ui, panel: FRect, progress: Progress) -> None:
        """Plays the latest game through, then takes whichever is the latest by then."""
        ply = int((ui.time - self._table_since) / _SECONDS_PER_MOVE)
        ended = self._board is None or ply > len(self._board.record.actions) + _MOVES_ON_A_RESULT
        if (
            ended
            and progress.recent_game
            and (self._board is None or self._board.record is not progress.recent_game)
        ):
            self._board = BoardPanel(
                progress.recent_game,
                self.app.preferences.model_copy(update={"coordinates": False, "sound": False}),
            )
            self._board.speed, self._table_since, ply, ended = 2, ui.time, 0, False
        label, area = cut_top(panel, 20), cut_top(panel, panel.w, PAD)
        ui.text("A recent game against itself", label, "small", "muted")
        if self._board:
            self._board.show(ply)
            self._board.draw_board(ui, area)
            ui.moving |= not ended and self.job.done
        else:
            ui.box(area, "background")

    def _draw_proof(self, ui: Ui, panel: FRect, progress: Progress) -> None:
        if progress.kept.get("proved"):
            card = cut_top(panel, 128)
            ui.box(card, "accent_dim", border="accent")
            content = inset(card, PAD, 12)
            title = cut_top(content, 40, 4)
            ui.art("hound", cut_left(title, 40))
            ui.text("Unbeatable!", title, "heading", "accent", bold=True)
            ui.paragraph(
                "Every possible fox has been tried, and none gets through. These hounds are kept."
                if progress.latest("proved")
                else "No fox got through a moment ago. It has wavered since, so those hounds are kept.",
                content,
                "small",
                "text",
            )
        elif progress.losing_game:
            ways = progress.latest("ways_through")
            ui.text(
                f"Ways through: {ways:,.0f}" if ways else "They can be beaten", cut_top(panel, 32), bold=True
            )
            if button(ui, cut_top(panel, CONTROL), "See a fox get through", "watch"):
                names = ("A clever fox", self.job.plan.name)
                self.app.push(ReviewScene(self.app, progress.losing_game, names, "A way through"))

    def _draw_buttons(self, ui: Ui, panel: FRect) -> None:
        job = self.job
        lower, upper = cut_bottom(panel, CONTROL), cut_bottom(panel, 48, GAP)
        if not job.done:
            if job.paused and button(ui, upper, "Resume", "play", "primary"):
                job.resume()
            elif not job.paused and button(ui, upper, "Pause", "pause", enabled=not job.stopping):
                job.pause()
            if button(ui, lower, "Stop and keep", "stop", enabled=not job.stopping):
                job.cancel()
            return
        if job.result and button(ui, upper, "Play against it", "play", "primary"):
            self.app.push(play_against(self.app, job.plan.name, job.result))
        lower, details = columns(lower, 2)
        if button(ui, details, "Details", enabled=bool(job.result)):
            self.app.open(routes.Model(job.plan.name))
        if button(ui, lower, "Train another"):
            self.app.jobs.dismiss_training(job.plan.name)
            self.app.pop()
            self.app.open(routes.Page.TRAIN)
