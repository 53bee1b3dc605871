"""The stack of scenes, and the little that outlives any one of them."""

import functools
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import pygame

from ai.jobs import Job, explain
from ui import loading, log
from ui.kit.frame import NO_EVENT, Ui
from ui.kit.theme import COLOURS
from ui.scenes.home import HomeScene
from ui.scenes.notices import MessageScene, WaitingScene
from ui.scenes.scene import Scene

if TYPE_CHECKING:
    from ai.training.job import TrainingJob
    from ui.preferences import Preferences

_HANDLED = (
    *(
        pygame.MOUSEBUTTONDOWN,
        pygame.MOUSEBUTTONUP,
        pygame.MOUSEMOTION,
        pygame.MOUSEWHEEL,
        pygame.WINDOWLEAVE,
    ),
    *(pygame.KEYDOWN, pygame.KEYUP, pygame.TEXTINPUT),
)


class App:
    def __init__(self, surface: pygame.Surface) -> None:
        self.ui = Ui(surface)
        self.scenes: list[Scene] = [HomeScene(self)]
        self.training: TrainingJob | None = None
        self.rules_loading: Job[None] | None = None
        self.finished = False
        self._changes: list[Callable[[], None]] = []
        self._changed = self._seen_training_end = False

    @property
    def scene(self) -> Scene:
        return self.scenes[-1]

    @property
    def busy(self) -> bool:
        """Whether the screen can change although nobody touches it."""
        return self.training is not None and not self._seen_training_end

    @functools.cached_property
    def preferences(self) -> "Preferences":
        from ui.preferences import load_preferences

        preferences, problem = load_preferences()
        if problem:
            self.tell("Starting with fresh settings", problem)
        return preferences

    def save_preferences(self) -> None:
        try:
            self.preferences.save()
        except Exception as error:
            self.tell("Your settings were not saved", explain(error))

    def start_loading(self) -> None:
        """Once the first screen is up."""
        self.rules_loading = self.rules_loading or Job(lambda _cancel: loading.load_rules())

    def open(self, name: str) -> None:
        """One of the screens that Home offers. If the games are still loading, the wait is shown first."""
        self.start_loading()
        assert self.rules_loading
        self.push(WaitingScene(self, self.rules_loading, lambda: loading.first_scene(self, name)))

    # The stack changes between passes, so that a scene finishes drawing itself undisturbed.

    def push(self, scene: Scene) -> None:
        self._changes.append(lambda: self.scenes.append(scene))

    def pop(self) -> None:
        self._changes.append(lambda: self.scenes.pop().leave() if len(self.scenes) > 1 else None)

    def replace(self, scene: Scene) -> None:
        self.pop()
        self.push(scene)

    def tell(self, title: str, message: str) -> None:
        """Above any scene that the same pass opens."""
        self._changes.append(lambda: self.push(MessageScene(self, title, message)))

    def tick(
        self, surface: pygame.Surface, events: Sequence[pygame.Event], now: float, forgiving: bool = True
    ) -> None:
        """Gives each event a pass of its own, so that no click is lost, and leaves the frame drawn."""
        self.ui.use(surface)
        self.ui.time = now
        self._seen_training_end = self.training is not None and self.training.done
        if any(event.type in (pygame.QUIT, pygame.WINDOWCLOSE) for event in events):
            self._quit()
        handled = [event for event in events if event.type in _HANDLED]
        for event, following in zip([*handled, NO_EVENT], [*handled[1:], NO_EVENT, NO_EVENT], strict=False):
            if not (event.type == following.type == pygame.MOUSEMOTION):
                self._pass(event, forgiving)
        while self._changed:
            self._pass(NO_EVENT, forgiving)

    def _pass(self, event: pygame.Event, forgiving: bool) -> None:
        self.ui.surface.fill(COLOURS["background"])
        self.ui.begin(event)
        try:
            self.scene.draw(self.ui)
            self.ui.end()
        except Exception as error:
            if not forgiving or isinstance(self.scene, MessageScene):
                raise
            self.pop()
            self.tell("Something went wrong", f"{explain(error)}. The details are in {log.log_file()}")
        self._changed = bool(self._changes)
        while self._changes:
            self._changes.pop(0)()
        if self._changed:
            self.ui.forget()

    def _quit(self) -> None:
        """Training is saved first."""
        if self.training and not self.training.done:
            self.training.cancel()
            self.push(
                WaitingScene(self, self.training, self._finish, "Saving your training…", leavable=False)
            )
        else:
            self._finish()

    def _finish(self) -> None:
        self.finished = True

    def close(self) -> None:
        for scene in self.scenes:
            scene.leave()
