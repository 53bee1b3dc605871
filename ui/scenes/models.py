"""Every shipped and trained model."""

from typing import TYPE_CHECKING

from pygame import FRect

from ai.models import store
from ai.training.job import TrainingJob
from ai.training.plan import Plan
from game.catalog import load_game
from ui import words
from ui.boards.families import FAMILIES
from ui.kit.frame import Ui
from ui.kit.layout import centred, cut_left, cut_right, cut_top, inset
from ui.kit.theme import CONTROL, GAP, PAD
from ui.kit.widgets import button
from ui.scenes.play import play_against
from ui.scenes.progress import ProgressScene
from ui.scenes.scene import Scene

if TYPE_CHECKING:
    from ui.app import App

_CARD = 96


class ModelsScene(Scene):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        models = sorted(store.all_models(), key=lambda stored: stored.shipped)
        self.models = [(stored, stored.problem()) for stored in models]

    def draw(self, ui: Ui) -> None:
        page = self.page(ui, "Models", 1000)
        with ui.scrolling("models", page, len(self.models) * (_CARD + GAP) - GAP) as content:
            for stored, problem in self.models:
                card = cut_top(content, _CARD)
                if card.colliderect(page):
                    ui.box(card, "panel")
                    self._draw_model(ui, inset(card, PAD, 12), stored, problem)

    def _draw_model(self, ui: Ui, area: FRect, stored: store.Stored, problem: str | None) -> None:
        if problem:
            ui.text(stored.name, cut_top(area, 28, 0), bold=True)
            with ui.clipped(area):
                ui.paragraph(words.sentence(problem), area, "small", "danger")
            return
        card, game = stored.card, load_game(stored.card.game)
        ui.art(FAMILIES[game.family].view.piece_art[card.sides[0]], centred(cut_left(area, 56, PAD), 56, 56))
        buttons = centred(
            cut_right(area, 96 if stored.shipped else 232), 96 if stored.shipped else 232, CONTROL
        )
        if button(ui, cut_right(buttons, 96), "Play", "play", name=f"Play {stored.name}"):
            self.app.push(play_against(self.app, stored.name, card))
        idle = not self.app.training or self.app.training.done
        if not stored.shipped and button(
            ui, buttons, "Train more", enabled=idle, name=f"Train {stored.name}"
        ):
            seconds = max(60, min(600, round(card.seconds / 60) * 60))
            self.app.training = TrainingJob(Plan(card.game, card.method, stored.name, seconds, resume=True))
            self.app.replace(ProgressScene(self.app, self.app.training))

        title = cut_top(area, 28, 0)
        ui.text(
            stored.name,
            cut_left(title, min(title.w - 72, ui.width_of(stored.name, bold=True)), 12),
            bold=True,
        )
        ui.text(
            "Built in" if stored.shipped else "Yours", title, "small", "muted" if stored.shipped else "accent"
        )
        facts = (
            f"{game.title}, any board" if card.any_board else game.board_title,
            words.METHODS[card.method],
            words.effort(card),
        )
        ui.text(" · ".join(facts), cut_top(area, 22, 0), "small", "muted")
        ui.text(words.strength(game, card.figures), area, "small", "muted")
