"""Uses the real interface without a screen, through mouse and key events."""

import time

import pygame

from ui.app import App
from ui.kit.canvas import Canvas


class Driver:
    def __init__(self, size=(1120, 760), strict_screen=True):
        """With `strict_screen`, it notes every text that is drawn."""
        pygame.display.init()
        pygame.font.init()
        self.surface = pygame.display.set_mode(size)
        self.app, self.now = App(self.surface), 0.0
        self.texts, self.cut_short = [], []
        self.sent, self.strict_screen = 0, strict_screen
        if strict_screen:
            self.app.ui.text = self._record_text
        self.send()

    def _record_text(self, text, area, size="body", colour="text", align="left", bold=False):
        self.texts.append(text)
        if self.app.ui.width_of(text, size, bold) > area.w + 2:
            self.cut_short.append(text)
        Canvas.text(self.app.ui, text, area, size, colour, align, bold)

    @property
    def scene(self):
        return self.app.scene

    def send(self, *events, seconds=0.25):
        """The screen's own clock runs fast, so that animations do not hold the tests up."""
        self.now += seconds
        self.sent += len(events)
        self.app.tick(self.surface, events, self.now, forgiving=False)
        if self.strict_screen:
            self.texts, self.cut_short = [], []
            self.app.tick(self.surface, [], self.now, forgiving=False)

    def shows(self, text):
        return text in " ".join(self.texts)

    def wait(self, condition, patience=60):
        deadline = time.monotonic() + patience
        while not (self.shows(condition) if isinstance(condition, str) else condition()):
            assert time.monotonic() < deadline, (
                f"still waiting for {condition}; the screen shows {self.texts}"
            )
            time.sleep(0.01)
            self.send()

    def mouse(self, kind, area):
        position = self.app.ui.pixels(area).center
        return pygame.Event(kind, pos=position, button=pygame.BUTTON_LEFT, rel=(0, 0), buttons=(0, 0, 0))

    def drag(self, source, target):
        self.send(
            self.mouse(pygame.MOUSEMOTION, source),
            self.mouse(pygame.MOUSEBUTTONDOWN, source),
            self.mouse(pygame.MOUSEMOTION, target),
            self.mouse(pygame.MOUSEBUTTONUP, target),
        )

    def click(self, *names):
        for name in names:
            self.wait(lambda name=name: name in self.app.ui.targets)
            self.drag(self.app.ui.targets[name], self.app.ui.targets[name])

    def choose(self, menu, option):
        self.click(menu)
        while not self.app.ui.targets[option].colliderect(self._open_menu()):
            self.scroll(self._open_menu())
        self.click(option)

    def _open_menu(self):
        rows = list(self.app.ui.targets.values())
        return pygame.FRect(
            rows[0].move(0, self.app.ui.scrolled[self.app.ui.menu]).topleft, (rows[0].w, 11.4 * rows[0].h)
        )

    def scroll(self, area, steps=-1):
        self.send(self.mouse(pygame.MOUSEMOTION, area), pygame.Event(pygame.MOUSEWHEEL, x=0, y=steps))

    def cell(self, cell):
        return self.scene.board.view.cell_area(cell)

    def click_cell(self, cell):
        self.drag(self.cell(cell), self.cell(cell))

    def press(self, *keys, mod=0):
        for key in keys:
            self.send(pygame.Event(pygame.KEYDOWN, key=key, mod=mod, unicode=""))

    def type_into(self, field, text):
        self.click(field)
        self.send(*(pygame.Event(pygame.TEXTINPUT, text=letter) for letter in text))
        self.press(pygame.K_RETURN)

    def close(self):
        self.app.jobs.wind_up().wait()
        self.app.close()
