"""The user's own agents: adding one, and all that can be done with it."""

from pathlib import Path

import pygame
from pygame import FRect

from ai.agents.registry import AGENT, WARNING, Agents, add_agent
from ai.games.catalog import profile_of
from ai.kaggle.export import can_export
from game.catalog import FAMILIES, load_game
from game.files import write_text
from game.record import Record
from ui.kit.frame import Ui
from ui.kit.layout import centred, columns, cut_bottom, cut_left, cut_right, cut_top, inset
from ui.kit.theme import CONTROL, MARGIN, PAD
from ui.kit.widgets import button, labelled, text_field
from ui.panels.choices import pick_family, pick_game
from ui.scenes.files import choose_file
from ui.scenes.notices import QuestionScene
from ui.scenes.play import new_game
from ui.scenes.report import ReportScene
from ui.scenes.scene import Scene
from ui.scenes.watch import WatchScene
from ui.shell import Shell


class AgentScene(ReportScene):
    def __init__(self, app: Shell, file: str, family: str | None = None) -> None:
        super().__init__(app, AGENT + file, load_game(family or _kaggles_family()))
        self.file, self.python = file, Agents.load()[0].python

    def draw_form(self, ui: Ui, form: FRect) -> None:
        app, self.game = self.app, pick_game(ui, form, self.game)
        super().draw_form(ui, form)
        play, watch = columns(cut_top(form, CONTROL), 2)
        if button(ui, play, "Play it", "play"):
            app.push(new_game(app, self.game, self.player, None))
        if button(ui, watch, "Watch it", "watch"):
            app.push(WatchScene(app, Record(self.game), (self.player, self.other or "medium")))
        if button(ui, cut_bottom(form, CONTROL), "Remove from the list", "delete"):
            with Agents.editing() as agents:
                agents.files = [file for file in agents.files if file != self.file]
            app.pop()
        tip = "The path of your own Python, for agents that need more than NumPy and the standard library."
        row = labelled(ui, cut_bottom(form, 64), "Python for all agents", tip=tip)
        if (python := text_field(ui, row, "Python", self.python, "This program's own")) != self.python:
            self.python = python
            with Agents.editing() as agents:
                agents.python = python.strip().strip('"')


class AddAgentScene(Scene):
    modal = True

    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self.family = _kaggles_family()

    def draw(self, ui: Ui) -> None:
        app = self.app
        ui.box(card := centred(ui.area, 528, 372), "panel", 12, border="raised")
        form = inset(card, MARGIN)
        ui.text("Add your own agent", cut_top(form, 32, PAD), "heading", bold=True)
        ui.paragraph(f"A Python file such as Kaggle's submission.py. {WARNING}", cut_top(form, 88, PAD))
        self.family = pick_family(ui, labelled(ui, form, "It plays"), self.family)
        row = cut_bottom(form, CONTROL)
        if button(ui, cut_right(row, 160), "Choose a file", "folder", "primary"):
            app.replace(choose_file(app, "Add an agent", (".py",), self._add))
        if button(ui, cut_right(row, 176), "Write a starter", "edit"):
            app.replace(choose_file(app, "Write a starter agent", (".py",), self._write, "my_agent.py"))
        if button(ui, cut_left(row, 96), "Cancel", kind="quiet") or ui.key(pygame.K_ESCAPE):
            app.pop()

    def _write(self, path: Path) -> None:
        write_text(path, profile_of(load_game(self.family)).agent_protocol().starter.lstrip())
        self._add(path)

    def _add(self, path: Path) -> None:
        self.app.push(AgentScene(self.app, add_agent(path), self.family))


def dropped_agent(app: Shell, path: Path) -> Scene:
    if str(path) in Agents.load()[0].files:
        return AgentScene(app, str(path))
    return QuestionScene(
        app,
        "Add this agent?",
        f"You dropped {path.name}. {WARNING}",
        "Add it",
        lambda: app.push(AgentScene(app, add_agent(path))),
    )


def _kaggles_family() -> str:
    return next(family for family in FAMILIES if can_export(load_game(family)))
