"""Asks how to go on training a model."""

import pygame

from ai.models import store
from ai.training.checks import can_resume, name_for_copy, plan_to_continue
from game.errors import UserError
from ui import routes, words
from ui.kit.frame import Ui
from ui.kit.layout import centred, cut_bottom, cut_right, cut_top, inset
from ui.kit.theme import CONTROL, MARGIN, PAD
from ui.kit.widgets import button, labelled, segmented, text_field
from ui.panels.budget import Budget
from ui.scenes.scene import Scene
from ui.shell import Shell


class TrainMoreScene(Scene):
    modal = True

    def __init__(self, app: Shell, stored: store.Stored) -> None:
        super().__init__(app)
        self.stored, self.name = stored, name_for_copy(stored)
        self.budget = Budget(app.preferences.training_seconds)
        self.can_go_on, self.copying, self.problem = can_resume(stored), True, ""

    def draw(self, ui: Ui) -> None:
        card = centred(ui.area, 448, 440)
        ui.box(card, "panel", 12, border="raised")
        form = inset(card, MARGIN)
        ui.text("Train more", cut_top(form, 32, PAD), "heading", bold=True)
        choice = cut_top(form, CONTROL, PAD)
        if self.can_go_on:
            self.copying = segmented(
                ui, choice, {True: "Train a copy", False: "Go on with this one"}, self.copying
            )
        else:
            ui.paragraph("This model stays as it is, and a copy goes on learning.", choice)
        self.budget.draw(ui, form)
        if self.copying:
            self.name = text_field(ui, labelled(ui, form, "The copy's name"), "Name", self.name)
        else:
            ui.paragraph(
                f"What it learns will take the place of {self.stored.name} as it is now.", cut_top(form, 80)
            )
        buttons = cut_bottom(form, CONTROL)
        with ui.clipped(form):
            ui.paragraph(self.problem, form, "small", "danger")
        if button(ui, cut_right(buttons, 168), "Start training", "train", "primary"):
            self._start()
        if button(ui, cut_right(buttons, 112), "Cancel") or ui.key(pygame.K_ESCAPE):
            self.app.pop()

    def _start(self) -> None:
        try:
            if self.copying:
                store.check_new_name(self.name.strip())
            name = self.name.strip() * self.copying
            self.app.jobs.start_training(
                plan_to_continue(self.stored, self.budget.seconds, name, self.budget.games())
            )
        except UserError as error:
            self.problem = words.sentence(str(error))
            return
        self.app.pop()
        self.app.pop()  # the model's own screen, whose figures are about to go stale
        self.app.open(routes.Page.TRAIN)
