"""One study: how far it has got, and what its finished runs show. Leaving does not stop it."""

import shutil
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import FRect

from ai.cancel import Cancel
from ai.jobs import Job
from ai.models.sharing import training_lock
from ai.studies.export import METHOD, export_study
from ai.studies.results import Curve, Results
from ai.studies.study import STUDY, Study
from game.errors import UserError
from game.held_files import discard
from ui import words
from ui.controllers.studies import StudyJob
from ui.kit.article import Block, Note, Table, draw_article
from ui.kit.chart import Series, line_chart
from ui.kit.frame import Ui
from ui.kit.layout import centred, cut_bottom, cut_left, cut_right, cut_top
from ui.kit.theme import CONTROL, PAD
from ui.kit.widgets import button, dropdown, progress_bar
from ui.scenes.files import choose_file
from ui.scenes.notices import QuestionScene
from ui.scenes.scene import Scene
from ui.shell import Shell

_REFRESH_SECONDS = 3


class _Shown(NamedTuple):
    results: Results
    curves: dict[str, list[Series]]
    blocks: list[Block]


class StudyScene(Scene):
    def __init__(self, app: Shell, study: Study, folder: Path) -> None:
        super().__init__(app)
        self.study, self.folder, self.measure = study, folder, ""
        self.shown: _Shown | None = None
        self.job: StudyJob | None = None
        self._reading: Job[_Shown] | None = None
        self._read_for, self._read_at = "never", -float(_REFRESH_SECONDS)

    def update(self, ui: Ui) -> None:
        job = self.app.jobs.study
        self.job = job if job and job.folder == self.folder else None
        stage = self.job.stage if self.job else ""
        if self._reading and self._reading.done:
            if self._reading.failure:
                self.app.tell("The study cannot be read", self._reading.failure)
            self.shown, self._reading = self._reading.result, None
        elif (
            not self._reading
            and stage != self._read_for
            and (not stage or ui.time > self._read_at + _REFRESH_SECONDS)
        ):
            self._reading, self._read_for, self._read_at = Job(self._read), stage, ui.time
        ui.waiting |= self._reading is not None

    def _read(self, _cancel: Cancel) -> _Shown:
        results, curves = Results(self.study, self.folder), {}
        for measure in results.measures:
            arms = enumerate(self.study.arms)
            curves[measure.title] = [_line(arm.label, results.curve(number, measure)) for number, arm in arms]
        return _Shown(
            results,
            curves,
            [*results.verdicts(), Table(results.table()), Note(METHOD), Note(self.study.command())],
        )

    def draw(self, ui: Ui) -> None:
        page = self.page(ui, self.study.title, 1280)
        self._draw_buttons(ui, row := cut_top(page, CONTROL))
        if not (self.shown and self.shown.curves):
            ui.box(page, "panel", 12)
            ui.text("Results appear as runs finish.", page, colour="muted", align="centre")
        else:
            titles = {title: title for title in self.shown.curves}
            self.measure = dropdown(
                ui, cut_left(row, 264, PAD), "Measure", titles, self.measure or next(iter(titles))
            )
            draw_article(ui, cut_bottom(page, 0.42 * page.h), "results", self.shown.blocks)
            series, axis = self.shown.curves[self.measure], self.shown.results.axis
            meaning = "The mean over the seeds, in a band that is its 95% interval."
            line_chart(ui, page, self.measure, series, words.percent, None, axis, meaning)
        if self.job:
            ui.text("Saving…" if self.job.stopping else self.job.stage, cut_right(row, 112), "small", "muted")
            progress_bar(ui, centred(row, row.w, 8), self.job.fraction or None)

    def _draw_buttons(self, ui: Ui, row: FRect) -> None:
        app, finished = self.app, len(self.shown.results.figures) if self.shown else 0
        if self.job:
            if button(ui, cut_right(row, 112), "Stop", "stop", enabled=not self.job.stopping):
                self.job.cancel()
        elif finished < len(self.study.runs()) and button(
            ui, cut_right(row, 128), "Resume", "play", "primary"
        ):
            app.jobs.start_study(self.study, self.folder)
        if button(ui, cut_right(row, 120), "Export", "save", enabled=bool(finished)):
            app.push(choose_file(app, "Export figures and tables", (".png",), self._export, "study.png"))
        if button(ui, cut_right(row, CONTROL), "Copy the command", "copy", icon_only=True):
            pygame.scrap.put_text(self.study.command())
            app.flash("Copied")
        if button(ui, cut_right(row, CONTROL), "Delete", "delete", enabled=not self.job, icon_only=True):
            app.push(
                QuestionScene(
                    app, "Delete this study?", "All its runs will be gone for good.", "Delete", self._delete
                )
            )

    def _export(self, path: Path) -> None:
        job = self.app.jobs.start(
            "The export",
            lambda _cancel: export_study(Results(self.study, self.folder), path.parent, path.stem),
            lambda paths: f"In {path.parent} are now {', '.join(file.name for file in paths)}.",
        )
        self.app.jobs.stop_watching(job, seen_its_end=False)

    def _delete(self) -> None:
        with training_lock(self.folder):
            discard(self.folder / STUDY)
        if (self.folder / STUDY).exists():
            raise UserError(f"cannot delete {self.folder / STUDY}: another program may have it open")
        shutil.rmtree(self.folder, ignore_errors=True)
        self.app.pop()


def _line(label: str, curve: Curve | None) -> Series:
    if not curve:
        return Series(label, [])
    means, low, high = ([*zip(curve.steps.tolist(), part.tolist(), strict=True)] for part in curve[1:])
    return Series(label, means, band=low + high[::-1])
