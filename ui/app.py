"""Runs the scenes: their passes, the loading behind the first of them, and quitting."""

from collections.abc import Sequence
from pathlib import Path

import pygame

from ai.jobs import Job, explain
from game.errors import UserError
from ui import loading, log, routes
from ui.kit.frame import NO_EVENT, Ui
from ui.kit.layout import centred, cut_bottom
from ui.kit.theme import COLOURS
from ui.scenes.home import HomeScene
from ui.scenes.notices import MessageScene, WaitingScene
from ui.shell import Screen, Shell
from ui.shortcuts import answer_shortcuts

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


class App(Shell):
    def __init__(self, surface: pygame.Surface) -> None:
        super().__init__(surface)
        self.scenes.append(HomeScene(self))
        self.rules_loading: Job[None] | None = None
        self._search_loading: Job[None] | None = None
        self._game_loading = ""
        self.finished = self._quitting = False
        self._changed = self._jobs_were_running = self._seen_loading_end = False

    @property
    def busy(self) -> bool:
        """Whether the screen can change although nobody touches it."""
        loading = self.rules_loading is not None and not self._seen_loading_end
        return loading or self.ui.waiting or self._jobs_were_running or self.jobs.running

    @property
    def wants_fullscreen(self) -> bool:
        return self._seen_loading_end and self.preferences.fullscreen

    def start_loading(self) -> Job[None]:
        """Once the first screen is up."""
        self.rules_loading = self.rules_loading or Job(lambda _cancel: loading.load_rules())
        if self._seen_loading_end and (game := self.preferences.game) != self._game_loading:
            if self._search_loading:
                self._search_loading.cancel()
            self._game_loading, self._search_loading = (
                game,
                Job(lambda cancel: loading.load_search(game, cancel)),
            )
        return self.rules_loading

    def open(self, route: routes.Route) -> None:
        """If the games are still loading, the wait is shown first."""

        def make() -> Screen:
            from ui.navigation import scene_for

            return scene_for(self, route)

        self.push(WaitingScene(self, self.start_loading(), make))

    def tell(self, title: str, message: str) -> None:
        self._changes.append(lambda: self.push(MessageScene(self, title, message)))

    def tick(
        self, surface: pygame.Surface, events: Sequence[pygame.Event], now: float, forgiving: bool = True
    ) -> None:
        """Gives each event a pass of its own, so that no click is lost, and leaves the frame drawn."""
        self.ui.use(surface)
        self.ui.time = now
        self._jobs_were_running = self.jobs.running
        self._seen_loading_end = self.rules_loading is not None and self.rules_loading.done
        if any(event.type in (pygame.QUIT, pygame.WINDOWCLOSE) for event in events):
            self._quit()
        for title, message in () if self._quitting else self.jobs.news():
            self.tell(title, message)
        dropped = tuple(Path(event.file) for event in events if event.type == pygame.DROPFILE)
        if dropped and not isinstance(self.scene, WaitingScene):
            self.open(routes.Files(dropped))
        handled = [event for event in events if event.type in _HANDLED]
        for event, following in zip([*handled, NO_EVENT], [*handled[1:], NO_EVENT, NO_EVENT], strict=False):
            if not (event.type == following.type == pygame.MOUSEMOTION):
                self._pass(event, forgiving)
        while self._changed:
            self._pass(NO_EVENT, forgiving)

    def _pass(self, event: pygame.Event, forgiving: bool) -> None:
        self.ui.surface.fill(COLOURS["background"])
        try:
            if self.scene.modal:
                with self.ui.backdrop():
                    next(scene for scene in reversed(self.scenes) if not scene.modal).draw(self.ui)
            self.ui.begin(event)
            self.scene.update(self.ui)
            self.scene.draw(self.ui)
            answer_shortcuts(self, self.ui)
            self.ui.end()
            self._draw_flash(self.ui)
        except UserError as error:
            self.tell("That did not work", str(error))
        except Exception as error:
            if not forgiving or len(self.scenes) == 1:
                raise
            self.pop()
            message = f"{explain(error)}. The details are in {log.log_file()}"
            if type(self.scene) is not MessageScene:  # else the fault lies behind it, and would come again
                self.tell("Something went wrong", message)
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
        """Whatever is being saved is saved first. If that fails, the window stays to say so."""
        if not self._quitting:
            self._quitting, saving = True, self.jobs.wind_up()
            self.push(
                WaitingScene(self, saving, lambda: self._finish(saving.result), "Saving…", "", leavable=False)
            )

    def _finish(self, failures: list[str] | None) -> None:
        self._quitting, self.finished = False, not failures
        for failure in failures or ():
            self.tell("Not everything was saved", failure)

    def close(self) -> None:
        for scene in self.scenes:
            scene.leave()
