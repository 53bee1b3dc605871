"""Choosing a file to open, or where to save one."""

import contextlib
import os
from collections.abc import Callable
from pathlib import Path

import platformdirs
import pygame
from pygame import FRect

from ai.jobs import Job
from game.errors import UserError
from ui import system_dialog, words
from ui.kit.frame import Ui
from ui.kit.layout import cut_bottom, cut_left, cut_right, cut_top, inset
from ui.kit.theme import CONTROL, GAP, RADIUS
from ui.kit.widgets import button, text_field
from ui.scenes.notices import MessageScene, QuestionScene
from ui.scenes.scene import Scene
from ui.shell import Shell

_ROW = 36


def choose_file(
    app: Shell,
    title: str,
    suffixes: tuple[str, ...],
    then: Callable[..., object],
    name: str | None = None,
    several: bool = False,
) -> Scene:
    """With a name to suggest, it is for saving. The scene closes itself before `then` gets the path.

    With `several`, that may get more than one, or a folder.
    """
    places = (app.preferences.folder, platformdirs.user_downloads_dir(), Path.home())
    folder = next((place for place in places if os.path.isdir(place)), Path.cwd())  # noqa: PTH112
    question = system_dialog.Question(title, suffixes, str(folder), name, several)
    native = system_dialog.is_available(pygame.display.get_driver())
    return (SystemFileScene if native else FileScene)(app, question, then)


class SystemFileScene(MessageScene):
    """Holds the window while the system's dialog is open."""

    def __init__(self, app: Shell, question: system_dialog.Question, then: Callable[..., object]) -> None:
        super().__init__(app, question.title, "Choose the file in the other window")
        self.then, self._ended = then, False
        self.job = Job(lambda cancel: system_dialog.ask(question, cancel), must_finish=True)

    def leave(self) -> None:
        self.job.cancel()

    def update(self, ui: Ui) -> None:
        ui.waiting = True
        if self.job.done and not self._ended:
            self._ended = True
            self.app.pop()
            if self.job.failure:
                raise UserError(self.job.failure)
            if paths := self.job.result:
                self.app.preferences.folder = str(paths[0].parent)
                self.then(*paths)

    def _draw_buttons(self, ui: Ui, row: FRect) -> None:
        if (button(ui, cut_right(row, 112), "Cancel") or ui.key(pygame.K_ESCAPE)) and not self._ended:
            self.app.pop()


class FileScene(Scene):
    """Our own dialog, where the system gives none."""

    def __init__(self, app: Shell, question: system_dialog.Question, then: Callable[..., object]) -> None:
        super().__init__(app)
        self.title, self.suffixes, folder, name, self.several = question
        self.then, self.saving, self.name = then, name is not None, name or ""
        self._enter(Path(folder))

    def _enter(self, folder: Path) -> None:
        self.folder, self.problem = folder, ""
        self.entries: list[tuple[bool, str]] = []
        """Whether it is a file, and its name."""
        try:
            with os.scandir(folder) as listing:
                entries = [(not entry.is_dir(), entry.name) for entry in listing if entry.name[0] != "."]
        except OSError as error:
            self.problem = f"cannot read this folder: {error.strerror}"
            return
        fitting = [(file, name) for file, name in entries if not file or name.lower().endswith(self.suffixes)]
        self.entries = sorted(fitting, key=lambda entry: (entry[0], entry[1].casefold()))
        self.app.ui.scrolled.pop("files", None)

    def draw(self, ui: Ui) -> None:
        page = self.page(ui, self.title, 800)
        place = cut_top(page, CONTROL)
        if button(ui, cut_left(place, CONTROL), "Up a folder", "up", icon_only=True):
            self._enter(self.folder.parent)
        ui.text(str(self.folder)[-80:], inset(place, GAP, 0), colour="muted")
        footer = cut_bottom(page, CONTROL)
        chosen = button(
            ui, cut_right(footer, 112), "Save" if self.saving else "Open", None, "primary", bool(self.name)
        )
        if self.several and button(ui, cut_right(footer, 144), "Open all", "folder"):
            self._close()
            self.then(self.folder)
        self.name = text_field(ui, footer, "File name", self.name)
        note = (
            words.sentence(self.problem)
            if self.problem
            else "Choose from the list, or type a name or a path."
        )
        ui.text(note, cut_bottom(page, 24), "small", "danger" if self.problem else "muted")
        self._draw_entries(ui, page)
        if chosen:
            self._choose(self.folder / os.path.expanduser(words.printable(self.name).strip()))  # noqa: PTH111

    def _draw_entries(self, ui: Ui, area: FRect) -> None:
        ui.box(area, "panel", 12)
        if not self.entries:
            ui.text(f"No folders or {self.suffixes[0]} files here", area, colour="faint", align="centre")
        for (is_file, name), row in ui.listing("files", inset(area, GAP), self.entries, _ROW):
            if ui.activated(name, row):
                if is_file and self.saving:
                    self.name = name
                else:
                    self._choose(self.folder / name)
            if ui.hovering(row):
                ui.box(row, "raised", RADIUS - 2)
            ui.icon(
                "file" if is_file else "folder", cut_left(row, CONTROL, 0), "accent" if is_file else "muted"
            )
            ui.text(name, row)

    def _close(self) -> None:
        self.app.preferences.folder = str(self.folder)
        self.app.pop()

    def _choose(self, path: Path) -> None:
        with contextlib.suppress(OSError, ValueError):
            if path.is_dir():
                self._enter(path.resolve())
                return
        if self.saving and not path.name.lower().endswith(self.suffixes):
            path = Path(f"{path}{self.suffixes[0]}")
        self._close()
        if self.saving and os.path.lexists(path):
            question = f"There is a file named {path.name} already."
            self.app.push(
                QuestionScene(self.app, "Replace this file?", question, "Replace", lambda: self.then(path))
            )
        else:
            self.then(path)
