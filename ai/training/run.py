"""A run: a learner and its folder in the user's data.

`checkpoint.npz` alone holds all that resuming needs, so no kill can leave it at odds with another file.
The model, its card and `metrics.csv` are written after it, for people and other programs.
"""

import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from ai import backend
from ai.arrays import read_arrays, write_arrays
from ai.learners.base import Learner
from ai.models import store
from ai.models.base import Model
from ai.models.card import CARD, METRICS, Card
from ai.models.sharing import LOCK, training_lock
from ai.settings.learners import NetworkSettings
from ai.settings.presets import as_text, checked, settings_for
from ai.training import snapshot
from ai.training.learners import build_learner, give_head_start, is_self_taught
from ai.training.plan import Plan
from ai.training.reports import Metrics, as_csv
from game.catalog import load_game
from game.errors import UserError, quoted
from game.files import replacing, write_document, write_text

CHECKPOINT = "checkpoint.npz"

_CHECKPOINT_VERSION = 1
_MAX_CHECKPOINT_BYTES = 4 * 2**30
_FIXED_SETTINGS = (
    *("parallel_games", "start_from", "start_side", "max_states", "memory", "boards", "workers"),
    *("network", "networks", "width", "depth", "skips", "encoding", "output", "dueling", "optimizer"),
    *("simulations", "opponent", "side", "target"),
)
"""These shape what a checkpoint holds, so a resumed run cannot change them."""


class Run:
    def __init__(self, folder: Path, card: Card, learner: Learner) -> None:
        self.folder, self.card, self.learner = folder, card, learner
        self.game = load_game(card.game)
        self.settings = card.learner_settings()
        self.history: list[Metrics] = []
        self.kept = card.blank_model()
        self._kept_is_saved = True

    def record(self, metrics: Metrics, model: Model) -> None:
        """Adds a measurement of the model, and keeps the model unless it is a step back."""
        self.history.append(metrics)
        if self.settings.keep == "latest" or metrics.get("proved", 0) >= self.card.figures.get("proved", 0):
            self.keep(metrics, model)

    def keep(self, figures: Metrics, model: Model) -> None:
        self.kept.copy_from(model)
        self.card.figures = figures
        self._kept_is_saved = False

    def save(self) -> None:
        self.card.games = self.learner.games
        about = {"version": _CHECKPOINT_VERSION, "card": self.card.model_dump(), "history": self.history}
        arrays = {
            "about": np.frombuffer(json.dumps(about).encode(), np.uint8),
            **snapshot.capture(self.learner),
        }
        with replacing(self.folder / CHECKPOINT) as draft:
            write_arrays(draft, arrays)
        if not self._kept_is_saved:
            with replacing(self.folder / self.card.model_file) as draft:
                self.kept.save(draft)
            self._kept_is_saved = True
        write_document(self.folder / CARD, self.card)
        write_text(self.folder / METRICS, as_csv(self.history))


def check(plan: Plan) -> Card:
    """The card that the plan leads to. Refuses what it can without starting Keras, and writes nothing."""
    return _resumed_card(plan) if plan.resume else _new_card(plan)


def plan_to_continue(stored: store.Stored, seconds: float) -> Plan:
    """A shipped or an imported model has no checkpoint, so a new run starts from its weights."""
    card = stored.card
    if (stored.folder / CHECKPOINT).exists():
        return Plan(card.game, card.method, stored.name, seconds, resume=True)
    usual = settings_for(
        load_game(card.game).family,
        card.method,
        changes={"network": "cnn"} if card.settings.get("network") == "cnn" else {},
    )
    changes = {
        name: as_text(value)
        for name, value in card.learner_settings()
        if name == "network" or value != getattr(usual, name)
    }
    name = store.unused_name(stored.name[: store.MAX_NAME_LENGTH - 6])
    return Plan(card.game, card.method, name, seconds, changes=changes | {"start_from": stored.name})


@contextmanager
def open_run(plan: Plan) -> Iterator[Run]:
    card = check(plan)
    learner = build_learner(card)
    if plan.resume:
        run = Run(store.find(plan.name).folder, card, learner)
    else:
        give_head_start(learner, card)
        run = Run((plan.parent or store.runs_folder()) / plan.name, card, learner)
        _claim(run.folder)
    card.device = backend.device() if isinstance(run.settings, NetworkSettings) else "CPU"
    try:
        with training_lock(run.folder):
            for draft in run.folder.glob(".*.draft.*"):  # left by a kill
                draft.unlink()
            if plan.resume:
                _restore(run)
            yield run
    finally:
        _tidy(run.folder)


def _new_card(plan: Plan) -> Card:
    game = load_game(plan.game)
    method = plan.method.strip().lower()
    settings = settings_for(game.family, method, plan.preset, plan.changes)
    if isinstance(settings, NetworkSettings):
        game.encoding(settings.encoding)
    if plan.parent is None:
        store.check_new_name(plan.name)
    seed = secrets.randbelow(10**6) if plan.seed is None else plan.seed
    return Card(
        game=game.name,
        method=method,  # type: ignore[arg-type]
        preset=plan.preset,
        seed=seed,
        recipe=[plan.command(seed)],
        self_taught=is_self_taught(settings),
        settings=settings.model_dump(mode="json"),
    )


def _resumed_card(plan: Plan) -> Card:
    stored, name = store.find_by_name(plan.name), quoted(plan.name)
    if stored is None:
        raise UserError(f"there is no run {name} to resume")
    if stored.shipped:
        raise UserError(f"{name} is a shipped model: start a new run with --set start_from={stored.name}")
    card = stored.card.model_copy(deep=True)
    if (load_game(plan.game).name, plan.method.strip().lower()) != (card.game, card.method):
        raise UserError(f"run {name} is {card.method} on {card.game}, and resumes only as that")
    if plan.preset not in (None, card.preset) or plan.seed not in (None, card.seed):
        raise UserError(f"run {name} cannot change its preset or its seed")
    settings = checked(card.method, {**card.settings, **plan.changes}).model_dump(mode="json")
    before = card.learner_settings().model_dump(mode="json")
    for setting in _FIXED_SETTINGS:
        if settings.get(setting) != before.get(setting):
            raise UserError(f"setting {setting}: it cannot change when a run is resumed")
    card.settings = settings
    card.recipe.append(plan.command(card.seed))
    return card


def _restore(run: Run) -> None:
    path = run.folder / CHECKPOINT
    try:
        arrays = read_arrays(path, _MAX_CHECKPOINT_BYTES)
        about = json.loads(arrays["about"].tobytes())
        if about["version"] != _CHECKPOINT_VERSION:
            raise ValueError("it is from a later release")
        snapshot.restore(run.learner, arrays)
        run.history, run.card.seconds = about["history"], about["card"]["seconds"]
    except Exception as error:  # zipfile, NumPy and Keras each fail in ways of their own
        cause = str(error).partition("\n")[0]
        raise UserError(f"run {quoted(run.folder.name)} cannot resume from {path}: {cause}") from error
    if store.Stored(run.folder).problem():
        run.keep({}, run.learner.model())


def _claim(folder: Path) -> None:
    """Making the folder fails if another process has just taken the name."""
    try:
        folder.mkdir(parents=True)
    except OSError as error:
        raise UserError(f"cannot make {folder}: {error.strerror}") from error


def _tidy(folder: Path) -> None:
    """A run that failed before its first save leaves nothing behind, and its name stays free."""
    if {path.name for path in folder.glob("*")} <= {LOCK} and folder.exists():
        (folder / LOCK).unlink(missing_ok=True)
        folder.rmdir()
