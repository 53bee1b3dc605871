"""What a screen may ask of the window round it. It knows no screen: `ui.app` adds those."""

import functools
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol

import pygame

from ai.jobs import explain
from ui import routes
from ui.controllers.jobs import Jobs
from ui.kit.frame import Ui

if TYPE_CHECKING:
    from game.base import Game
    from ui.preferences import Preferences

_FLASH_SECONDS = 1.5
_MOST_PASTED = 2**14


class Screen(Protocol):
    modal: bool

    def update(self, ui: Ui) -> None: ...
    def draw(self, ui: Ui) -> None: ...
    def enter(self) -> None: ...
    def leave(self) -> None: ...
    def shown_game(self) -> "Game | None": ...


class Shell(ABC):
    """The stack of scenes changes between passes, so that a scene finishes drawing itself undisturbed."""

    def __init__(self, surface: pygame.Surface) -> None:
        self.ui, self.jobs = Ui(surface), Jobs()
        self.scenes: list[Screen] = []
        self._changes: list[Callable[[], None]] = []
        self._flash = ("", 0.0)

    @property
    def scene(self) -> Screen:
        return self.scenes[-1]

    @abstractmethod
    def open(self, route: routes.Route) -> None: ...

    @abstractmethod
    def tell(self, title: str, message: str) -> None:
        """Above any scene that the same pass opens."""

    @functools.cached_property
    def preferences(self) -> "Preferences":
        from ui.preferences import Preferences

        preferences, problem = Preferences.load()
        if problem:
            self.tell("Starting with fresh settings", problem)
        return preferences

    def save_preferences(self) -> None:
        try:
            self.preferences.save()
        except Exception as error:
            self.tell("Your settings were not saved", explain(error))

    def paste(self) -> None:
        game = self.scene.shown_game()
        self.open(routes.Paste(pygame.scrap.get_text()[:_MOST_PASTED], game.name if game else None))

    def flash(self, text: str) -> None:
        """A few words at the foot of the window, for a moment."""
        self._flash = (text, self.ui.time + _FLASH_SECONDS)

    def push(self, scene: Screen) -> None:
        self._changes.append(lambda: self.scenes.append(scene))

    def pop(self) -> None:
        self._changes.append(self._close_top)

    def _close_top(self) -> None:
        if len(self.scenes) > 1:
            self.scenes.pop().leave()

    def replace(self, scene: Screen) -> None:
        self.pop()
        self.push(scene)
