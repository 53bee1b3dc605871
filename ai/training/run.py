"""A run: a learner and its folder in the user's data.

`checkpoint.npz` alone holds all that resuming needs, so no kill can leave it at odds with another file.
The model, its card and `metrics.csv` are written after it, for people and other programs.
"""

import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from ai.models import store
from ai.models.base import Model
from ai.models.card import CARD, METRICS, Card
from ai.training.checkpoint import CHECKPOINT, Checkpoint, read_checkpoint, write_checkpoint
from ai.training.events import write_events
from ai.training.learners import build_learner, give_head_start
from ai.training.reports import Metrics, as_csv
from game.catalog import load_game
from game.errors import UserError, quoted
from game.files import replacing, write_document, write_text
from game.held_files import patiently


class Run:
    def __init__(self, folder: Path, card: Card, source: Path | None) -> None:
        """Goes on from the run in `source`, if there is one. It writes nothing yet."""
        self.folder, self.card, self.learner = folder, card, build_learner(card)
        self.game, self.settings = load_game(card.game), card.learner_settings()
        self.history: list[Metrics] = []
        self.kept = card.blank_model()
        self._kept_is_saved, self._rows_written = False, 0
        card.device = self.learner.devices
        if source:
            self._restore(store.Stored(source))
        else:
            give_head_start(self.learner, card)

    def _restore(self, source: store.Stored) -> None:
        try:
            checkpoint = read_checkpoint(source.folder / CHECKPOINT)
            self.learner.load_state(checkpoint.learner)
        except Exception as error:  # zipfile, NumPy and Keras each fail in ways of their own
            cause = str(error).partition("\n")[0]
            raise UserError(
                f"run {quoted(source.name)} cannot resume from its {CHECKPOINT}: {cause}"
            ) from error
        self.history, self.card.seconds = checkpoint.history, checkpoint.card.seconds
        self._rows_written = len(self.history) * (source.folder == self.folder)
        try:
            self.kept.copy_from(source.load(self.game))
        except store.ModelError:
            self.keep({"games": self.learner.games}, self.learner.model())

    def record(self, metrics: Metrics, model: Model) -> None:
        """Adds a measurement of the model, and keeps the model unless it is a step back."""
        self.history.append(metrics)
        if self.settings.keep == "latest" or metrics.get("proved", 0) >= self.card.figures.get("proved", 0):
            self.keep(metrics, model)

    def keep(self, figures: Metrics, model: Model) -> None:
        self.kept.copy_from(model)
        self.card.figures = figures
        self._kept_is_saved = False

    def create(self) -> None:
        """The first save. The folder gets its name only once it is whole, so a kill leaves the name free."""
        try:
            self.folder.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(
                prefix=".new-", dir=self.folder.parent, ignore_cleanup_errors=True
            ) as scratch:
                self._write(draft := Path(scratch) / "run")
                if self.folder.is_dir() and store.is_empty(self.folder):
                    shutil.rmtree(self.folder)
                patiently(lambda: draft.rename(self.folder))
        except OSError as error:
            raise UserError(f"cannot make {self.folder}: {error.strerror}") from error

    def save(self) -> None:
        self._write(self.folder)

    def _write(self, folder: Path) -> None:
        self.card.games = self.learner.games
        write_checkpoint(folder / CHECKPOINT, Checkpoint(self.card, self.history, self.learner.state()))
        if not self._kept_is_saved:
            with replacing(folder / self.card.model_file, may_wait=True) as draft:
                self.kept.save(draft)
            self._kept_is_saved = True
        write_document(folder / CARD, self.card)
        write_text(folder / METRICS, as_csv(self.history), may_wait=True)
        with suppress(OSError):  # they only repeat metrics.csv
            write_events(folder, self.history[self._rows_written :])
            self._rows_written = len(self.history)
