"""The user's studies, and the ready-made ones."""

from pygame import FRect

from ui import words
from ui.controllers.studies import Listed, all_studies
from ui.kit.frame import Ui
from ui.kit.layout import cut_right, cut_top, inset
from ui.kit.theme import CONTROL, GAP, PAD
from ui.kit.widgets import button
from ui.scenes.scene import Scene
from ui.scenes.study import StudyScene
from ui.scenes.study_setup import PublishedScene, StudySetupScene
from ui.shell import Shell

_ROW = 72


class StudiesScene(Scene):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self.enter()

    def enter(self) -> None:
        self.studies, self._running = all_studies(), self.app.jobs.study

    def update(self, ui: Ui) -> None:
        if self._running is not self.app.jobs.study:
            self.enter()

    def draw(self, ui: Ui) -> None:
        page = self.page(ui, "Studies", 1000)
        row = cut_top(page, CONTROL, PAD)
        if button(ui, cut_right(row, 176), "New study", "plus", "primary"):
            self.app.push(StudySetupScene(self.app))
        if button(ui, cut_right(row, 256), "Published experiments", "study"):
            self.app.push(PublishedScene(self.app))
        if not self.studies:
            ui.box(page, "panel", 12)
            text = "A study trains each setting on several seeds, and says which differences are real."
            ui.text(text, page, colour="muted", align="centre")
        for listed, place in ui.listing("studies", page, self.studies, _ROW):
            self._draw_study(ui, cut_top(place, _ROW - GAP), listed)

    def _draw_study(self, ui: Ui, card: FRect, listed: Listed) -> None:
        folder, study, state = listed
        if study and ui.activated(folder.name, card):
            self.app.push(StudyScene(self.app, study, folder))
        ui.box(card, "raised" if study and ui.hovering(card) else "panel")
        content = inset(card, PAD, GAP)
        if not study:
            ui.text(words.sentence(state), content, "small", "danger")
            return
        job = self._running if self._running and self._running.folder == folder else None
        state = f"Running, {job.fraction:.0%}" if job else state
        ui.text(state, cut_right(content, 144), colour="accent" if job else "muted", align="right")
        ui.text(study.title, cut_top(content, 26, 0), bold=True)
        ui.text(
            f"{folder.name[:16]} · {', '.join(arm.label for arm in study.arms[:8])}",
            content,
            "small",
            "muted",
        )
