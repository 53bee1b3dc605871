"""The user's agents, and every shipped and trained model."""

from pathlib import Path

from pygame import FRect

from ai.agents.registry import Agents
from ai.kaggle.export import STRONGEST
from ai.models import sharing, store
from game.catalog import load_game
from ui import words
from ui.games.catalog import ui_of
from ui.kit.frame import Ui
from ui.kit.layout import centred, columns, cut_left, cut_right, cut_top, inset
from ui.kit.theme import CONTROL, GAP, PAD
from ui.kit.widgets import button
from ui.routes import Page
from ui.scenes.agent import AddAgentScene, AgentScene
from ui.scenes.compare import CompareScene
from ui.scenes.files import choose_file
from ui.scenes.model import ModelScene, ask_to_delete, export_to_kaggle
from ui.scenes.notices import WaitingScene
from ui.scenes.play import play_against
from ui.scenes.scene import Scene
from ui.scenes.tournament import TournamentScene
from ui.shell import Shell

_CARD = 96


class ModelsScene(Scene):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self.enter()

    def enter(self) -> None:
        models = sorted(store.all_models(), key=lambda stored: stored.shipped)
        self.models = [(stored, stored.problem()) for stored in models]
        self.entries: list[str | tuple[store.Stored, str | None]] = [*Agents.load()[0].files, *self.models]

    def draw(self, ui: Ui) -> None:
        app, page = self.app, self.page(ui, "Models", 1000)
        compare, studies, tournament = columns(cut_top(page, CONTROL), 3)
        take_in, agent, kaggle = columns(cut_top(page, CONTROL, PAD), 3)
        if button(ui, compare, "Compare runs", "train"):
            app.push(CompareScene(app, [stored for stored, problem in self.models if not problem]))
        if button(ui, studies, "Studies", "study"):
            app.open(Page.STUDIES)
        if button(ui, agent, "Add an agent", "plus"):
            app.push(AddAgentScene(app))
        if button(ui, tournament, "Tournament", "cup"):
            app.push(TournamentScene(app))
        if button(ui, take_in, "Import a model", "folder", name="Import"):
            app.push(
                choose_file(app, "Import a model", (".zip",), lambda path: app.push(importing(app, path)))
            )
        if button(ui, kaggle, "Export for Kaggle", "save"):
            export_to_kaggle(app, STRONGEST)
        for entry, row in ui.listing("models", page, self.entries, _CARD + GAP):
            ui.box(card := cut_top(row, _CARD), "panel")
            if isinstance(entry, str):
                self._draw_agent(ui, inset(card, PAD, 12), entry)
            elif problem := entry[1]:
                self._draw_damaged(ui, inset(card, PAD, 12), entry[0], problem)
            else:
                self._draw_model(ui, inset(card, PAD, 12), entry[0])

    def _draw_agent(self, ui: Ui, area: FRect, file: str) -> None:
        ui.icon("file", cut_left(area, 56, PAD), "accent", 36)
        if button(ui, centred(cut_right(area, 200), 200, CONTROL), "Open", name=f"Open {file}"):
            self.app.push(AgentScene(self.app, file))
        area = inset(area, 0, 10)
        ui.text(Path(file).name, cut_top(area, 28, 0), bold=True)
        ui.text(f"Your agent, in {Path(file).parent}", area, "small", "muted")

    def _draw_damaged(self, ui: Ui, area: FRect, stored: store.Stored, problem: str) -> None:
        place = centred(cut_right(area, 112), 112, CONTROL)
        if not stored.shipped and button(ui, place, "Delete", "delete", name=f"Delete {stored.name}"):
            ask_to_delete(self.app, stored, self.enter)
        ui.text(stored.name, cut_top(area, 28, 0), bold=True)
        with ui.clipped(area):
            ui.paragraph(words.sentence(problem), area, "small", "danger")

    def _draw_model(self, ui: Ui, area: FRect, stored: store.Stored) -> None:
        card, game = stored.card, load_game(stored.card.game)
        ui.art(ui_of(game).view.piece_art[card.sides[0]], centred(cut_left(area, 56, PAD), 56, 56))
        details, play = columns(centred(cut_right(area, 200), 200, CONTROL), 2)
        if button(ui, details, "Details", name=f"Details of {stored.name}"):
            self.app.push(ModelScene(self.app, stored))
        if button(ui, play, "Play", "play", name=f"Play {stored.name}"):
            self.app.push(play_against(self.app, stored.name, card))
        title = cut_top(area, 28, 0)
        ui.text(
            stored.name,
            cut_left(title, min(title.w - 72, ui.width_of(stored.name, bold=True)), 12),
            bold=True,
        )
        ui.text(
            "Built in" if stored.shipped else "Yours", title, "small", "muted" if stored.shipped else "accent"
        )
        ui.text(words.facts(game, card), cut_top(area, 22, 0), "small", "muted")
        ui.text(words.strength(game, card.figures), area, "small", "muted")


def importing(app: Shell, path: Path) -> Scene:
    job = app.jobs.start(
        "The import",
        lambda _cancel: sharing.import_model(path),
        lambda stored: f"It is in Models, as {stored.name}.",
    )
    return WaitingScene(
        app, job, lambda: ModelScene(app, job.result) if job.result else None, "Importing…", ""
    )
