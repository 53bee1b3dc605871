"""The text field that is being typed in. pygame_gui does the editing: caret, selection and clipboard."""

import functools

import pygame
import pygame_gui
from pygame import FRect

from ui.kit.canvas import font_file
from ui.kit.frame import Ui
from ui.kit.theme import COLOURS, TYPE

_MAX_LENGTH = 400


class _Manager(pygame_gui.UIManager):
    pointer = (0, 0)

    def get_mouse_position(self) -> tuple[int, int]:
        """It would ask SDL, which on a Retina display answers in points."""
        return self.pointer


@functools.lru_cache(maxsize=1)
def _manager(size: tuple[int, int], scale: float) -> _Manager:
    colours = {
        "dark_bg": "background",
        "normal_text": "text",
        "text_cursor": "accent",
        "selected_bg": "accent",
    }
    theme = {
        "colours": {
            part: COLOURS[colour] for part, colour in (colours | {"selected_text": "on_accent"}).items()
        },
        "font": {"name": "field", "size": round(TYPE["body"] * scale), "regular_path": str(font_file())},
        "misc": {"border_width": "0", "shadow_width": "0", "padding": "0,0", "shape": "rectangle"},
    }
    return _Manager(size, {"text_entry_line": theme}, enable_live_theme_updates=False)


class TextEntry:
    def __init__(self, ui: Ui, name: str, area: FRect, text: str) -> None:
        self.name = name
        self._time = ui.time
        self._manager = _manager(ui.surface.get_size(), ui.scale)
        self._manager.clear_and_reset()  # type: ignore[no-untyped-call]
        self._line = pygame_gui.elements.UITextEntryLine(ui.pixels(area), self._manager, initial_text=text)
        self._line.set_text_length_limit(_MAX_LENGTH)
        self._manager.set_focus_set(self._line)
        self._line.edit_position = len(text)
        self._line.select_range = [0, len(text)]

    def edit(self, ui: Ui, area: FRect) -> str:
        self._line.set_position(ui.pixels(area).topleft)
        self._manager.pointer = ui.pixels(FRect(ui.mouse, (0, 0))).topleft
        if ui.event.type != pygame.NOEVENT:
            self._manager.process_events(ui.event)
        self._manager.update(ui.time - self._time)
        self._time = ui.time
        self._manager.draw_ui(ui.surface)
        ui.moving = True
        return self._line.get_text()
