"""Screens that say one thing: a message, or that something is being waited for."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import pygame

from ai.jobs import Job
from ui import words
from ui.kit.frame import Ui
from ui.kit.layout import centred, cut_bottom, cut_right, cut_top, inset
from ui.kit.theme import CONTROL, MARGIN, PAD
from ui.kit.widgets import button, progress_bar
from ui.scenes.scene import Scene

if TYPE_CHECKING:
    from ui.app import App

_WIDTH = 480
_LONG_WAIT = 2.0


class MessageScene(Scene):
    def __init__(self, app: "App", title: str, message: str) -> None:
        super().__init__(app)
        self.title, self.message = title, words.sentence(message)

    def draw(self, ui: Ui) -> None:
        card = centred(ui.area, _WIDTH + 2 * MARGIN, ui.height_of(self.message, _WIDTH) + 160)
        ui.box(card, "panel", 12)
        content = inset(card, MARGIN)
        ui.text(self.title, cut_top(content, 32, PAD), "heading", bold=True)
        ui.paragraph(self.message, content)
        confirmed = button(ui, cut_right(cut_bottom(content, CONTROL), 112), "OK", kind="primary")
        if confirmed or ui.key(pygame.K_RETURN, pygame.K_ESCAPE):
            self.app.pop()


class WaitingScene(Scene):
    """Gives way to the next scene as soon as the job is done; at once, if it is done already."""

    def __init__(
        self,
        app: "App",
        job: Job[Any],
        then: Callable[[], Scene | None],
        title: str = "Getting ready…",
        leavable: bool = True,
    ) -> None:
        super().__init__(app)
        self.job, self.then, self.title, self.leavable = job, then, title, leavable
        self._since = app.ui.time

    def draw(self, ui: Ui) -> None:
        if self.job.done:
            self.app.pop()
            if self.job.failure and self.leavable:
                self.app.tell("The games could not be loaded", self.job.failure)
            elif scene := self.then():
                self.app.push(scene)
            return
        content = centred(ui.area, 360, 240)
        ui.art("fox", cut_top(content, 96, PAD))
        ui.text(self.title, cut_top(content, 32, PAD), "heading", align="centre", bold=True)
        progress_bar(ui, inset(cut_top(content, 8, PAD), 64, 0), None)
        if self.leavable and ui.time - self._since > _LONG_WAIT:
            ui.paragraph("The very first start takes a little longer.", content, align="centre")
        if self.leavable and ui.key(pygame.K_ESCAPE):
            self.app.pop()
