"""Setting up a study: the user's own, or a published experiment."""

from abc import abstractmethod

from pygame import FRect

from ai.methods import METHODS
from ai.settings.groups import grouped
from ai.settings.presets import as_text, settings_for
from ai.studies.published import EXPERIMENTS, find_experiment
from ai.studies.study import Study, design
from game.catalog import load_game
from game.errors import UserError
from ui import words
from ui.controllers.studies import new_folder
from ui.kit.article import Heading, Table, draw_article
from ui.kit.frame import Ui
from ui.kit.layout import columns, cut_bottom, cut_left, cut_right, cut_top, inset
from ui.kit.theme import CONTROL, PAD, PANEL_WIDTH
from ui.kit.widgets import button, checklist, dropdown, labelled, stepper, text_field
from ui.panels.budget import Budget, whole_number
from ui.panels.choices import pick_game
from ui.scenes.scene import Scene
from ui.scenes.study import StudyScene
from ui.shell import Shell

_MOST_TRIED = 4


class _SetupScene(Scene):
    title = "A new study"
    seeds = 5

    @abstractmethod
    def draw_choices(self, ui: Ui, form: FRect, page: FRect) -> None: ...

    @abstractmethod
    def study(self) -> Study:
        """As it is chosen now."""

    def draw(self, ui: Ui) -> None:
        page = self.page(ui, self.title, 1100)
        ui.box(form := cut_left(page, PANEL_WIDTH, PAD), "panel", 12)
        form = inset(form, PAD)
        start, summary = cut_bottom(form, 48), cut_bottom(page, 48)
        self.draw_choices(ui, form, page)
        self.seeds = stepper(ui, labelled(ui, form, "Seeds for each arm"), "Seeds", self.seeds, 1, 100)
        try:
            study = self.study()
            arms = ", ".join(arm.label for arm in study.arms[:4]) + "…" * (len(study.arms) > 4)
            ui.paragraph(f"{words.plural(len(study.runs()), 'run')}, of {arms}", summary, "small")
        except UserError as error:
            study = None
            ui.paragraph(words.sentence(str(error)), summary, "small", "danger")
        if button(ui, start, "Start the study", "study", "primary", study is not None) and study:
            self.app.jobs.start_study(study, folder := new_folder())
            self.app.replace(StudyScene(self.app, study, folder))


class StudySetupScene(_SetupScene):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self.game, self.methods, self.budget = (
            load_game(app.preferences.game),
            ["dqn", "ddqn"],
            Budget(None, 20_000),
        )
        self.tried: list[tuple[str, str]] = []
        """A setting, and its values with spaces between."""

    def study(self) -> Study:
        if not self.methods:
            raise UserError("choose at least one method")
        tries = [
            (name, value) for name, text in self.tried for value in text.replace(", ", " ").split() or [""]
        ]
        return design(
            self.game, self.methods, tries, {}, self.seeds, self.budget.games(), self.budget.seconds
        )

    def draw_choices(self, ui: Ui, form: FRect, page: FRect) -> None:
        self.game = pick_game(ui, form, self.game)
        self.budget.draw(ui, form, "Each run")
        ui.box(page, "panel", 12)
        page = inset(page, PAD)
        titles = {name: method.title for name, method in METHODS.items()}
        room = labelled(ui, page, "Methods", 36 * len(titles) + 8)
        self.methods = checklist(ui, room, "methods", titles, self.methods, len(titles))
        self._draw_tried(ui, page)

    def _draw_tried(self, ui: Ui, area: FRect) -> None:
        usual: dict[str, tuple[str, str | None]] = {}
        for method in self.methods:
            settings = settings_for(self.game, method)
            for name in (name for names in grouped(type(settings)).values() for name in names):
                usual.setdefault(
                    name, (as_text(getattr(settings, name)), type(settings).model_fields[name].description)
                )
        ui.text(
            "Settings to try, each with its values, as in 0.001 0.003", cut_top(area, 20, 4), "small", "muted"
        )
        rows = []
        for number, (name, text) in enumerate(self.tried, 1):
            row = cut_top(area, CONTROL)
            dropped = button(ui, cut_right(row, CONTROL), f"Remove {name}", "delete", icon_only=True)
            left, right = columns(row, 2)
            chosen = dropdown(ui, left, f"Setting {number}", {name: name for name in usual}, name)
            text = text_field(ui, right, f"Values {number}", text)
            if chosen in usual and not dropped:
                ui.tip(left, usual[chosen][1] or "")
                rows.append((chosen, text if chosen == name else usual[chosen][0]))
        untried = [name for name in usual if name not in dict(rows)]
        if (
            len(rows) < _MOST_TRIED
            and untried
            and button(ui, cut_left(cut_top(area, CONTROL), 176), "Try a setting", "plus")
        ):
            rows.append((untried[0], usual[untried[0]][0]))
        self.tried = rows


class PublishedScene(_SetupScene):
    title = "Published experiments"

    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self._choose(next(iter(EXPERIMENTS)))

    def _choose(self, name: str) -> None:
        self.name, self.seeds, self.games = name, EXPERIMENTS[name].seeds, f"{EXPERIMENTS[name].games:,}"

    def study(self) -> Study:
        (study := find_experiment(self.name, whole_number(self.games, "games"), self.seeds)).check()
        return study

    def draw_choices(self, ui: Ui, form: FRect, page: FRect) -> None:
        names = {name: name for name in EXPERIMENTS}
        if (
            name := dropdown(ui, labelled(ui, form, "Experiment"), "Experiment", names, self.name)
        ) != self.name:
            self._choose(name)
        self.games = text_field(ui, labelled(ui, form, "Games in each run"), "Games", self.games)
        study = EXPERIMENTS[self.name]
        rows = [["Arm", "Published"], *([arm.label, arm.published] for arm in study.arms)]
        draw_article(ui, page, "arms", [Heading(study.title), Table(rows)])
