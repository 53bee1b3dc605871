"""The first screen. It imports no rules and no models, so that it appears at once."""

from pygame import FRect

from ui.controllers import library
from ui.games.base import Picture
from ui.games.connectx import UprightView
from ui.games.foxhounds import CheckeredView
from ui.kit.frame import Ui
from ui.kit.layout import centred, columns, cut_left, cut_right, cut_top, inset
from ui.kit.theme import GAP, MARGIN
from ui.kit.widgets import button
from ui.routes import Continue, Page
from ui.scenes.scene import Scene
from ui.shell import Shell

_PAGES = ((Page.LEARN, Page.ANALYSE), (Page.WATCH, Page.GAMES), (Page.TRAIN, Page.MODELS))
_CHASE = Picture({(3, 3): 0, (0, 2): 1, (2, 2): 1, (4, 2): 1, (1, 1): 1})
_DISCS = Picture(
    {(0, 0): 1, (1, 0): 0, (2, 0): 1, (3, 0): 1, (1, 1): 1, (2, 1): 0, (3, 1): 0, (3, 2): 0, (4, 0): 0}
)


class HomeScene(Scene):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self._chase, self._discs = CheckeredView(5, 5), UprightView(5, 4)
        self.enter()

    def enter(self) -> None:
        self._unfinished = library.game_to_continue()

    def draw(self, ui: Ui) -> None:
        stage = centred(ui.area, 912, 560)
        menu = cut_left(stage, 320, 80)
        self._chase.draw(ui, FRect(stage.x, stage.y, 376, 376), _CHASE)
        corner = FRect(stage.right - 304, stage.bottom - 304, 304, 304)
        ui.box(FRect(corner.x - GAP, corner.y + 44, corner.w + 2 * GAP, corner.h - 36), "background", 20)
        self._discs.draw(ui, corner, _DISCS)

        ui.text("Fox & Four", cut_top(menu, 72, 0), "display", bold=True)
        ui.paragraph(
            "Two classic board games, and opponents that learn while you watch.", cut_top(menu, 48, 32)
        )
        row = cut_top(menu, 64, 16)
        if self._unfinished and button(ui, cut_left(row, 176), "Continue", "play", "primary"):
            self.app.open(Continue(self._unfinished))
        if button(ui, row, "Play", "play", "plain" if self._unfinished else "primary"):
            self.app.open(Page.PLAY)
        for pair in _PAGES:
            for page, place in zip(pair, columns(cut_top(menu, 56), 2), strict=True):
                if button(ui, place, page.value, page.value.lower()):
                    self.app.open(page)
        if button(ui, cut_top(menu, 48), "Settings", "settings", "quiet"):
            self.app.open(Page.SETTINGS)
        self.training_button(ui, cut_right(cut_top(inset(ui.area, MARGIN), 40), 112))
