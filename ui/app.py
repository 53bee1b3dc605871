"""The stack of scenes, and the little that outlives any one of them."""

import functools
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import pygame

from ai.jobs import Job, explain
from game.errors import UserError
from ui import loading, log
from ui.kit.frame import NO_EVENT, Ui
from ui.kit.layout import centred, cut_bottom
from ui.kit.theme import COLOURS
from ui.scenes.home import HomeScene
from ui.scenes.notices import MessageScene, WaitingScene
from ui.scenes.scene import Scene
from ui.shortcuts import answer_shortcuts

if TYPE_CHECKING:
    from ai.training.job import TrainingJob
    from ui.preferences import Preferences

_FLASH_SECONDS = 1.5
_MOST_PASTED = 4096
_HANDLED = (
    *(
        pygame.MOUSEBUTTONDOWN,
        pygame.MOUSEBUTTONUP,
        pygame.MOUSEMOTION,
        pygame.MOUSEWHEEL,
        pygame.WINDOWLEAVE,
    ),
    *(pygame.KEYDOWN, pygame.KEYUP, pygame.TEXTINPUT, pygame.DROPFILE),
)


class App:
    def __init__(self, surface: pygame.Surface) -> None:
        self.ui = Ui(surface)
        self.scenes: list[Scene] = [HomeScene(self)]
        self.training: TrainingJob | None = None
        self.rules_loading: Job[None] | None = None
        self._search_loading: Job[None] | None = None
        self.finished = False
        self._changes: list[Callable[[], None]] = []
        self._flash = ("", 0.0)
        self._changed = self._seen_training_end = self._seen_loading_end = False

    @property
    def scene(self) -> Scene:
        return self.scenes[-1]

    @property
    def busy(self) -> bool:
        """Whether the screen can change although nobody touches it."""
        loading = self.rules_loading is not None and not self._seen_loading_end
        return loading or self.ui.waiting or (self.training is not None and not self._seen_training_end)

    @property
    def wants_fullscreen(self) -> bool:
        return self._seen_loading_end and self.preferences.fullscreen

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
        if self._seen_loading_end and not self._search_loading:
            self._search_loading = Job(lambda _cancel: loading.load_search())

    def open(self, name: str, *arguments: object) -> None:
        """A screen of `ui.scenes.menus`. If the games are still loading, the wait is shown first."""
        self.start_loading()
        assert self.rules_loading
        self.push(WaitingScene(self, self.rules_loading, lambda: loading.first_scene(self, name, *arguments)))

    def paste(self) -> None:
        game = getattr(self.scene, "game", None)
        self.open("paste", pygame.scrap.get_text()[:_MOST_PASTED], game and game.name)

    def forget_training(self, name: str) -> None:
        """That run has been renamed or deleted."""
        if self.training and self.training.plan.name == name:
            stale, self.training = self.training, None
            self._changes.append(lambda: self._drop_scenes_of(stale))

    def _drop_scenes_of(self, job: "TrainingJob") -> None:
        self.scenes = [scene for scene in self.scenes if getattr(scene, "job", None) is not job]

    def flash(self, text: str) -> None:
        """A few words at the foot of the window, for a moment."""
        self._flash = (text, self.ui.time + _FLASH_SECONDS)

    # The stack changes between passes, so that a scene finishes drawing itself undisturbed.

    def push(self, scene: Scene) -> None:
        self._changes.append(lambda: self.scenes.append(scene))

    def pop(self) -> None:
        self._changes.append(self._close_top)

    def _close_top(self) -> None:
        if len(self.scenes) > 1:
            self.scenes.pop().leave()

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
        self._seen_loading_end = self.rules_loading is not None and self.rules_loading.done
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
            answer_shortcuts(self, self.ui)
            self.ui.end()
            self._draw_flash(self.ui)
        except UserError as error:
            self.tell("That did not work", str(error))
        except Exception as error:
            if not forgiving or type(self.scene) is MessageScene:
                raise
            self.pop()
            self.tell("Something went wrong", f"{explain(error)}. The details are in {log.log_file()}")
        self._changed, below = bool(self._changes), self.scenes[:-1]
        while self._changes:
            self._changes.pop(0)()
        if self._changed:
            self.ui.forget()
            if self.scene in below:
                self.scene.enter()

    def _draw_flash(self, ui: Ui) -> None:
        text, until = self._flash
        if ui.time < until:
            ui.waiting = True
            box = centred(cut_bottom(ui.area, 112), ui.width_of(text) + 48, 40)
            ui.box(box, "text", 20)
            ui.text(text, box, colour="background", align="centre")

    def _quit(self) -> None:
        """Training is saved first."""
        if self.training and not self.training.done:
            self.training.cancel()
            self.push(
                WaitingScene(self, self.training, self._finish, "Saving your training…", "", leavable=False)
            )
        else:
            self._finish()

    def _finish(self) -> None:
        self.finished = True

    def close(self) -> None:
        for scene in self.scenes:
            scene.leave()
