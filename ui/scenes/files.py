"""Choosing a file to open, or where to save one."""

import contextlib
import os
from collections.abc import Callable
from pathlib import Path

import platformdirs
from pygame import FRect

from ui import words
from ui.kit.frame import Ui
from ui.kit.layout import cut_bottom, cut_left, cut_right, cut_top, inset
from ui.kit.theme import CONTROL, GAP, RADIUS
from ui.kit.widgets import button, text_field
from ui.scenes.notices import QuestionScene
from ui.scenes.scene import Scene
from ui.shell import Shell

_ROW = 36


class FileScene(Scene):
    def __init__(
        self,
        app: Shell,
        title: str,
        suffixes: tuple[str, ...],
        then: Callable[[Path], object],
        name: str | None = None,
        whole_folder: str = "",
    ) -> None:
        """With a name to suggest, it is for saving. It closes itself before `then` acts.

        `whole_folder` is the label of a button that chooses the folder in sight.
        """
        super().__init__(app)
        self.title, self.suffixes, self.then, self.whole_folder = title, suffixes, then, whole_folder
        self.saving, self.name = name is not None, name or ""
        places = (app.preferences.folder, platformdirs.user_downloads_dir(), Path.home())
        self._enter(Path(next((place for place in places if os.path.isdir(place)), Path.cwd())))  # noqa: PTH112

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
        if self.whole_folder and button(ui, cut_right(footer, 144), self.whole_folder, "folder"):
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
