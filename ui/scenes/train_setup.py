"""Setting up a run."""

from pygame import FRect

from ai import backend
from ai.games.catalog import profile_of
from ai.jobs import Job
from ai.methods import METHODS, Method
from ai.models import store
from ai.settings.learners import SIDE_NAMES, QSettings, Settings
from ai.settings.presets import as_text, presets_for, usual_settings
from ai.training.plan import Plan
from game.catalog import load_game
from game.errors import UserError
from ui import words
from ui.kit.frame import Ui
from ui.kit.layout import centred, cut_bottom, cut_left, cut_right, cut_top, inset, rows
from ui.kit.theme import CONTROL, GAP, MARGIN, PAD, PANEL_WIDTH
from ui.kit.widgets import button, dropdown, labelled, segmented, switch, text_field
from ui.panels.budget import Budget, whole_number
from ui.panels.choices import Roster, pick_game
from ui.panels.settings_form import draw_settings
from ui.routes import Page
from ui.scenes.scene import Scene
from ui.scenes.training import TrainingScene
from ui.shell import Shell


class TrainSetupScene(Scene):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self.game, self.roster = load_game(app.preferences.game), Roster()
        self.method = app.preferences.method or profile_of(self.game).recommended_method()[0]
        self.budget, self.seed = Budget(app.preferences.training_seconds), ""
        self.preset: str | None = None
        self.changes: dict[str, str] = {}
        self.name = store.unused_name("my-model")
        self.advanced = False
        self.problem = ""
        self._gpu_advice = Job(lambda _cancel: backend.keras() and backend.gpu_advice())
        """Keras takes seconds to load, so it starts while the user is choosing."""

    def draw(self, ui: Ui) -> None:
        page = self.page(ui, "Train an opponent", 1100)
        if button(ui, FRect(page.right - 128, page.y - CONTROL - PAD, 128, CONTROL), "Studies", "study"):
            self.app.open(Page.STUDIES)
        form = cut_left(page, PANEL_WIDTH, MARGIN)
        ui.box(form, "panel", 12)
        before = (self.game.family, self.method, self.preset)
        self._draw_form(ui, inset(form, PAD))
        ui.waiting |= not self._gpu_advice.done
        if advice := self._gpu_advice.result:
            ui.paragraph(advice, cut_bottom(page, ui.height_of(advice, page.w, "small")), "small", "accent")
        self._draw_method(ui, page)
        if before != (self.game.family, self.method, self.preset):
            self.changes = {}

    def _usual(self) -> Settings:
        if self.preset not in presets_for(self.game, self.method):
            self.preset = None
        return usual_settings(self.game, self.method, self.preset, self.changes)

    def _draw_form(self, ui: Ui, form: FRect) -> None:
        before, self.game = self.game, pick_game(ui, form, self.game)
        if self.game is not before and self.method == profile_of(before).recommended_method()[0]:
            self.method = profile_of(self.game).recommended_method()[0]
        if isinstance(usual := self._usual(), QSettings):
            self._draw_opponent(ui, form, usual)
        self.budget.draw(ui, form)
        left = cut_top(form, 64, PAD)
        seed = labelled(
            ui, cut_right(left, 128), "Seed", tip="The same seed gives the same start. Empty draws one."
        )
        self.name = text_field(ui, labelled(ui, left, "Name"), "Name", self.name)
        self.seed = text_field(ui, seed, "Seed", self.seed, "any")
        self.problem *= not (ui.pressed or ui.entry)
        if button(ui, cut_bottom(form, 48), "Start training", "train", "primary"):
            try:
                self.app.replace(TrainingScene(self.app, self.app.jobs.start_training(self._plan())))
                self._remember()
            except UserError as error:
                self.problem = words.sentence(str(error))
        with ui.clipped(form.inflate(0, PAD)):
            ui.paragraph(self.problem, form.move(0, -GAP), "small", "danger")

    def _plan(self) -> Plan:
        seed = whole_number(self.seed, "a seed") if self.seed.strip() else None
        seconds, games = self.budget.seconds, self.budget.games()
        return Plan(
            self.game.name,
            self.method,
            self.name.strip(),
            seconds,
            games,
            self.preset,
            dict(self.changes),
            seed,
        )

    def _remember(self) -> None:
        choices = self.app.preferences
        choices.game, choices.training_seconds = (
            self.game.name,
            self.budget.seconds or choices.training_seconds,
        )
        choices.method = "" if self.method == profile_of(self.game).recommended_method()[0] else self.method
        self.app.save_preferences()

    def _draw_opponent(self, ui: Ui, form: FRect, usual: QSettings) -> None:
        players = {"self": words.player_title("self"), **self.roster.players(self.game)}
        left = cut_top(form, 64, PAD)
        right = cut_right(left, 128)
        opponent = self.changes.get("opponent", usual.opponent)
        opponent = opponent if opponent in players else usual.opponent
        opponent = dropdown(ui, labelled(ui, left, "Opponent"), "Opponent", players, opponent)
        sides = {
            "both": "Both",
            **({} if opponent == "self" else dict(zip(SIDE_NAMES, self.game.sides, strict=True))),
        }
        side = self.changes.get("side", usual.side)
        side = dropdown(
            ui, labelled(ui, right, "It plays"), "It plays", sides, side if side in sides else "both"
        )
        for name, value in (("opponent", opponent), ("side", side)):
            self._change(usual, name, value)

    def _change(self, usual: Settings, name: str, text: str) -> None:
        self.changes[name] = text
        if text == as_text(getattr(usual, name)):
            del self.changes[name]

    def _draw_method(self, ui: Ui, area: FRect) -> None:
        row = cut_bottom(area, CONTROL, PAD)
        if self.advanced:
            titles = {name: method.title for name, method in METHODS.items()}
            self.method = segmented(ui, cut_top(area, CONTROL, PAD), titles, self.method)
        else:
            for card, method in zip(rows(area, len(METHODS)), METHODS.values(), strict=True):
                self._draw_method_card(ui, card, method)
        presets: dict[str | None, str] = {None: "Our settings"}
        presets.update(presets_for(self.game, self.method).items())
        if len(presets) > 1:
            self.preset = segmented(ui, cut_left(row, 304), presets, self.preset)
        self.advanced = switch(ui, cut_right(row, 48, 12), "Advanced", self.advanced)
        ui.text("Advanced", row, colour="muted", align="right")
        if self.advanced:
            usual = self._usual()
            for name, text in draw_settings(ui, area, usual, self.changes).items():
                self._change(usual, name, text)

    def _draw_method_card(self, ui: Ui, card: FRect, method: Method) -> None:
        if ui.activated(method.title, card):
            self.method = method.name
        chosen, (recommended, why) = method.name == self.method, profile_of(self.game).recommended_method()
        ui.box(
            card,
            "accent_dim" if chosen else "raised" if ui.hovering(card) else "panel",
            border="accent" if chosen else None,
        )
        about, width = (
            f"{method.about} {why}" if method.name == recommended else method.about,
            card.w - 2 * MARGIN,
        )
        content = centred(card, width, 36 + ui.height_of(about, width))
        ui.text(method.title, title := cut_top(content, 32, 4), "heading", bold=True)
        if method.name == recommended:
            ui.text("Best for this game", title, "small", "accent", "right", bold=True)
        ui.paragraph(about, content, colour="text" if chosen else "muted")
