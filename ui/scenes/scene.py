"""The base of every screen, and the frames that screens share."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

import pygame
from pygame import FRect

from ui.kit.frame import Ui
from ui.kit.layout import centred, cut_left, cut_right, cut_top, inset
from ui.kit.theme import CONTROL, MARGIN, PAD, PANEL_WIDTH
from ui.kit.widgets import button
from ui.routes import Page
from ui.shell import Shell

if TYPE_CHECKING:
    from game.base import Game


class Scene(ABC):
    modal = False
    """Whether the scene below stays in sight, dimmed."""
    lists_keys = False

    def __init__(self, app: Shell) -> None:
        self.app = app

    def update(self, ui: Ui) -> None:  # noqa: B027
        """Before each pass, while the scene is on top: lets its controller go on."""

    def shown_game(self) -> "Game | None":
        return None

    @abstractmethod
    def draw(self, ui: Ui) -> None:
        """Called for each event and each frame. It passes on what the user did."""

    def enter(self) -> None:  # noqa: B027
        """The scene above it has closed."""

    def leave(self) -> None:  # noqa: B027
        """Calls off whatever the scene has running."""

    def heading(self, ui: Ui, area: FRect, title: str, show_training: bool = True) -> None:
        """Cuts a title with a way back off the top of the area."""
        row = cut_top(area, CONTROL, PAD)
        back = button(ui, cut_left(row, CONTROL), "Back", "back", "quiet", icon_only=True)
        if back or (ui.menu is None and ui.key(pygame.K_ESCAPE)):
            self.back()
        if show_training and self.app.jobs.training:
            self.training_button(ui, cut_right(row, 112))
        ui.text(title, row, "heading" if ui.width_of(title, "heading", True) <= row.w else "body", bold=True)

    def back(self) -> None:
        self.app.pop()

    def training_button(self, ui: Ui, area: FRect) -> None:
        """Shows how training is going, and leads to its screen."""
        if job := self.app.jobs.training:
            running = "Paused" if job.paused else f"{job.progress.fraction:.0%}"
            label = ("Failed" if job.failure else "Trained") if job.done else running
            kind = "primary" if job.done else "plain"
            if button(ui, area, label, "train", kind, name="Show training"):  # type: ignore[arg-type]
                self.app.open(Page.TRAIN)
            ui.tip(
                area, f"{job.plan.name} has finished training" if job.result else f"Training {job.plan.name}"
            )

    def board_and_panel(self, ui: Ui, aspect: float, title: str) -> tuple[FRect, FRect]:
        """The board as tall as the window allows, with the side panel beside it. Returns both areas."""
        room = inset(ui.area, MARGIN)
        width = min(room.w, max(aspect, 0.6) * room.h + MARGIN + PANEL_WIDTH)
        board = centred(room, width, room.h)
        panel = cut_right(board, PANEL_WIDTH, MARGIN)
        ui.box(panel, "panel", 12)
        panel = inset(panel, PAD)
        self.heading(ui, panel, title)
        return board, panel

    def page(self, ui: Ui, title: str, most_width: float = 1280, show_training: bool = True) -> FRect:
        room = inset(ui.area, MARGIN)
        room = centred(room, min(room.w, most_width), room.h)
        self.heading(ui, room, title, show_training)
        return room
