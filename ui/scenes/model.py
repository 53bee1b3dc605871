"""One model: its curves and figures, and all that can be done with it."""

from collections.abc import Callable
from pathlib import Path

import pygame
from pygame import FRect

from ai.kaggle import export as kaggle
from ai.models import sharing, store
from ai.models.dependents import dependents_of
from ai.models.store import MODEL
from ai.training.reports import as_csv, read_history
from game.catalog import load_game
from game.files import replacing, write_text
from game.record import Record
from ui import words
from ui.kit.article import draw_article
from ui.kit.frame import NO_EVENT, Ui
from ui.kit.layout import columns, cut_bottom, cut_right, cut_top, inset
from ui.kit.theme import COLOURS, CONTROL, PAD
from ui.kit.widgets import button, labelled, segmented, text_field
from ui.panels.run_charts import draw_charts
from ui.panels.run_settings import describe_run
from ui.scenes.files import choose_file
from ui.scenes.notices import MessageScene, QuestionScene, WaitingScene
from ui.scenes.play import play_against
from ui.scenes.report import ReportScene
from ui.scenes.scene import Scene
from ui.scenes.train_more import TrainMoreScene
from ui.scenes.watch import WatchScene
from ui.shell import Shell

_PICTURE_SIZE = (1600, 1080)


class ModelScene(Scene):
    def __init__(self, app: Shell, stored: store.Stored) -> None:
        super().__init__(app)
        self.stored, self.card, self.game = stored, stored.card, load_game(stored.card.game)
        self.history, self.new_name = read_history(stored.folder), stored.name
        self.settings_shown = False

    def draw(self, ui: Ui) -> None:
        page = self.page(ui, self.stored.name, 1400)
        panel = cut_right(page, 288, PAD)
        ui.box(panel, "panel")
        ui.text(words.facts(self.game, self.card), cut_top(page, 24, 0), colour="muted")
        ui.text(words.strength(self.game, self.card.figures), cut_top(page, 24, PAD), colour="muted")
        if self.settings_shown:
            draw_article(ui, page, "settings", describe_run(self.card))
        else:
            draw_charts(ui, page, self.game, self.history)
        panel = inset(panel, PAD)
        tabs = {False: "Learning", True: "Settings"}
        self.settings_shown = segmented(ui, cut_top(panel, CONTROL, PAD), tabs, self.settings_shown)
        self._draw_uses(ui, panel)
        self._draw_exports(ui, panel)
        if not self.stored.shipped:
            self._draw_upkeep(ui, panel)

    def _draw_uses(self, ui: Ui, panel: FRect) -> None:
        app, name = self.app, self.stored.name
        if button(ui, cut_top(panel, 48), "Play against it", "play", "primary"):
            app.push(play_against(app, name, self.card))
        if button(ui, cut_top(panel, CONTROL), "Watch it play", "watch"):
            rival = MODEL + name if len(self.card.sides) == 2 else "rules"
            players = (MODEL + name, rival) if 0 in self.card.sides else (rival, MODEL + name)
            app.push(WatchScene(app, Record(self.game), players))
        if button(ui, cut_top(panel, CONTROL), "Report", "coach"):
            app.push(ReportScene(app, MODEL + name, self.game))
        if button(ui, cut_top(panel, CONTROL, PAD), "Train more", "train", enabled=not app.jobs.is_training):
            app.push(TrainMoreScene(app, self.stored))

    def _draw_exports(self, ui: Ui, panel: FRect) -> None:
        app, stored = self.app, self.stored
        model, agent = columns(labelled(ui, panel, "Export"), 2)
        metrics, chart = columns(cut_top(panel.move(0, -8), CONTROL), 2)
        for area, label, suffix, write in (
            (model, "Model", ".zip", lambda path: sharing.export_model(stored, path)),
            (metrics, "Metrics", ".csv", lambda path: write_text(path, as_csv(self.history))),
            (chart, "Charts", ".png", self._write_charts),
        ):
            if button(ui, area, label, "save"):
                app.push(
                    choose_file(app, f"Export the {label.lower()}", (suffix,), write, stored.name + suffix)
                )
        if button(ui, agent, "Kaggle", "cup", enabled=kaggle.can_export(self.game)):
            export_to_kaggle(app, MODEL + stored.name)

    def _write_charts(self, path: Path) -> None:
        paper = Ui(pygame.Surface(_PICTURE_SIZE))
        paper.surface.fill(COLOURS["background"])
        paper.begin(NO_EVENT)
        area = inset(paper.area, PAD)
        paper.text(self.stored.name, cut_top(area, CONTROL), "heading", bold=True)
        draw_charts(paper, area, self.game, self.history)
        with replacing(path) as draft, draft.open("wb") as file:
            pygame.image.save(paper.surface, file, "png")

    def _draw_upkeep(self, ui: Ui, panel: FRect) -> None:
        rename, delete = columns(cut_bottom(panel, CONTROL), 2)
        self.new_name = text_field(ui, labelled(ui, cut_bottom(panel, 64), "Name"), "Name", self.new_name)
        if button(ui, rename, "Rename", enabled=self.new_name.strip() != self.stored.name):
            renamed = sharing.rename(self.stored, self.new_name.strip())
            self.app.jobs.dismiss_training(self.stored.name)
            self.app.preferences.rename_player(MODEL + self.stored.name, MODEL + renamed.name)
            self.app.save_preferences()
            self.app.replace(ModelScene(self.app, renamed))
        if button(ui, delete, "Delete", "delete"):
            ask_to_delete(self.app, self.stored, self.app.pop)


def ask_to_delete(app: Shell, stored: store.Stored, then: Callable[[], None]) -> None:
    def delete() -> None:
        sharing.delete(stored)
        app.jobs.dismiss_training(stored.name)
        then()

    question = f"The model {stored.name} and all that it has learned will be gone for good."
    app.push(
        QuestionScene(
            app, "Delete this model?", question + words.dependents(dependents_of(stored)), "Delete", delete
        )
    )


def export_to_kaggle(app: Shell, player: str) -> None:
    def start(path: Path) -> None:
        """The user has been asked, if the file was there."""
        job = app.jobs.start(
            "The export",
            lambda _cancel: kaggle.export(path, player, force=True),
            lambda _: f"Your agent is in {path}.",
        )

        def finish() -> Scene:
            text = f"{job.result} Upload it on Kaggle's site, or run:"
            return MessageScene(app, "Your agent is ready", text, kaggle.upload_command(path))

        app.push(
            WaitingScene(
                app, job, finish, "Making the agent…", "It plays a trial game, which takes about a minute."
            )
        )

    app.push(choose_file(app, "Export for Kaggle", (".py",), start, "submission.py"))
