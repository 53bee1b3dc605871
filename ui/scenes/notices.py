"""Screens that say one thing: a message, a question, or that something is being waited for."""

from collections.abc import Callable
from typing import Any

import pygame
from pygame import FRect

from ai.jobs import Job
from ui import words
from ui.kit.article import Note, draw_article
from ui.kit.frame import Ui
from ui.kit.layout import centred, cut_bottom, cut_right, cut_top, inset
from ui.kit.theme import CONTROL, MARGIN, PAD
from ui.kit.widgets import button, progress_bar
from ui.scenes.scene import Scene
from ui.shell import Screen, Shell

_WIDTH = 480
_LONG_WAIT = 2.0


class MessageScene(Scene):
    modal = True

    def __init__(self, app: Shell, title: str, message: str, to_copy: str = "") -> None:
        super().__init__(app)
        self.title, self.message, self.to_copy = title, words.sentence(message), to_copy

    def draw(self, ui: Ui) -> None:
        height, extra = ui.height_of(self.message, _WIDTH), ui.height_of(self.to_copy, _WIDTH)
        card = centred(ui.area, _WIDTH + 2 * MARGIN, height + extra + PAD * bool(extra) + 160)
        ui.box(card, "panel", 12, border="raised")
        content = inset(card, MARGIN)
        ui.text(self.title, cut_top(content, 32, PAD), "heading", bold=True)
        ui.paragraph(self.message, cut_top(content, height, PAD))
        ui.paragraph(self.to_copy, content, colour="text")
        self._draw_buttons(ui, cut_bottom(content, CONTROL))

    def _draw_buttons(self, ui: Ui, row: FRect) -> None:
        confirmed = button(ui, cut_right(row, 112), "OK", kind="primary")
        if self.to_copy and button(ui, cut_right(row, 112), "Copy", "copy"):
            pygame.scrap.put_text(self.to_copy)
            self.app.flash("Copied")
        if confirmed or ui.key(pygame.K_RETURN, pygame.K_ESCAPE):
            self.app.pop()


class QuestionScene(MessageScene):
    def __init__(
        self, app: Shell, title: str, message: str, label: str, then: Callable[[], object], risky: bool = True
    ) -> None:
        """Before something `risky`, which cannot be undone, Cancel is the button that stands out."""
        super().__init__(app, title, message)
        self.label, self.then, self.risky = label, then, risky

    def _draw_buttons(self, ui: Ui, row: FRect) -> None:
        main, other = cut_right(row, 128), cut_right(row, 128)
        yes, no = (other, main) if self.risky else (main, other)
        if button(ui, no, "Cancel", kind="primary" if self.risky else "plain") or ui.key(pygame.K_ESCAPE):
            self.app.pop()
        if button(ui, yes, self.label, kind="plain" if self.risky else "primary"):
            self.app.pop()
            self.then()


class TracebackScene(Scene):
    def __init__(self, app: Shell, cause: str, detail: str) -> None:
        super().__init__(app)
        self.cause, self.detail = cause, detail

    def draw(self, ui: Ui) -> None:
        page = self.page(ui, "Why the agent forfeited", 1000)
        if button(ui, cut_right(cut_bottom(page, CONTROL), 112), "Copy", "copy"):
            pygame.scrap.put_text(self.detail)
            self.app.flash("Copied")
        draw_article(ui, page, "traceback", [f"It {self.cause}.", *map(Note, self.detail.splitlines())])


class WaitingScene(Scene):
    """Gives way to the next scene as soon as the job is done; at once, if it is done already."""

    def __init__(
        self,
        app: Shell,
        job: Job[Any],
        then: Callable[[], Screen | None],
        title: str = "Getting ready…",
        note: str = "The very first start takes a little longer.",
        leavable: bool = True,
    ) -> None:
        super().__init__(app)
        self.job, self.then, self.title, self.note, self.leavable = job, then, title, note, leavable
        self._since, self._ended = app.ui.time, False

    def leave(self) -> None:
        self.app.jobs.stop_watching(self.job, self._ended)

    def update(self, ui: Ui) -> None:
        if self.job.done and not self._ended:
            self._ended = True
            self.app.pop()
            if self.job.failure and self.leavable:
                self.app.tell("That did not work", self.job.failure)
            elif scene := self.then():
                self.app.push(scene)

    def draw(self, ui: Ui) -> None:
        if self._ended:
            return
        content = centred(ui.area, 360, 240)
        ui.art("fox", cut_top(content, 96, PAD))
        ui.text(self.title, cut_top(content, 32, PAD), "heading", align="centre", bold=True)
        progress_bar(ui, inset(cut_top(content, 8, PAD), 64, 0), None)
        if ui.time - self._since > _LONG_WAIT:
            ui.paragraph(self.note, content, align="centre")
        if self.leavable and ui.key(pygame.K_ESCAPE):
            self.app.pop()
