"""The usual settings for a game and a method, a preset on top of them, and a user's changes on top."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from ai.games.catalog import profile_of
from ai.methods import Values, find_method
from ai.models import store
from ai.players.catalog import searches
from ai.settings.learners import NetworkSettings, QSettings, Settings
from game.base import Game
from game.errors import UserError, quoted

_CNN: Values = {"encoding": "full", "width": 32, "depth": 2, "batch_size": 256, "parallel_games": 128}
_SHAPE = ("network", "width", "depth", "skips", "encoding")
_STEADY_LAYERS = 4
_AGAINST_SEARCH: Values = {"opponent_haste": 0.999, "opponent_slips": 0.3}
"""Such an opponent is too slow to give a learner enough games, and too good to let it win any."""


def presets_for(game: Game, method: str) -> dict[str, str]:
    """Titles by name."""
    presets = profile_of(game).presets
    return {name: preset.title for name, preset in presets.items() if method in preset.by_method}


def settings_for(
    game: Game, method: str, preset: str | None = None, changes: Mapping[str, Any] = {}
) -> Settings:
    return find_method(method).checked({**dict(usual_settings(game, method, preset, changes)), **changes})


def usual_settings(game: Game, method_name: str, preset: str | None, changes: Values) -> Settings:
    """What the changes are made to. A cnn, depth, a parent or a searching opponent brings what suits it."""
    method, profile = find_method(method_name), profile_of(game)
    values = {**method.defaults, **profile.defaults(method.name)}
    if preset is not None:
        if preset not in (available := presets_for(game, method.name)):
            choices = f"choose from {', '.join(available)}" if available else "it has none"
            raise UserError(f"{method.name} on {game.family} has no preset {quoted(preset)}: {choices}")
        values |= profile.presets[preset].by_method[method.name]
    values |= _shape_of(str(changes.get("start_from", "")), method.name)
    chose_cnn = str(changes.get("network")).lower() == "cnn" and values.get("network") != "cnn"
    if chose_cnn and issubclass(method.settings, NetworkSettings):
        values |= _CNN  # `network` itself stays a change
    if issubclass(method.settings, QSettings) and searches(str(changes.get("opponent", ""))):
        values |= _AGAINST_SEARCH
    usual = method.checked(values)
    return _steadied(usual, changes) if isinstance(usual, NetworkSettings) else usual


def _steadied(usual: NetworkSettings, changes: Values) -> Settings:
    """Muon takes as long a step in each layer however many there are, and a deep network then blows up."""
    network, depth, optimizer = (
        str(changes.get(name, getattr(usual, name))).strip().lower()
        for name in ("network", "depth", "optimizer")
    )
    layers = (int(depth[:3]) if depth.isdecimal() else 1) * (2 if network == "cnn" else 1)
    if optimizer != "muon" or layers <= _STEADY_LAYERS:
        return usual
    return usual.model_copy(update={"learning_rate": usual.learning_rate * _STEADY_LAYERS / layers})


def _shape_of(parent: str, method: str) -> Values:
    """A network can start only from one of its own shape. A missing parent is reported later."""
    with suppress(store.ModelError):
        if parent and (card := store.find(store.named_model(parent) or parent).card).method == method:
            theirs = dict(card.learner_settings())
            usual = _CNN if theirs.get("network") == "cnn" else {}
            return {**usual, **{name: theirs[name] for name in _SHAPE if name in theirs}}
    return {}


def parse_changes(assignments: Iterable[str]) -> dict[str, str]:
    """From `KEY=VALUE` texts."""
    changes = {}
    for assignment in assignments:
        name, equals, value = assignment.partition("=")
        if not equals:
            raise UserError(f"{quoted(assignment)} is not a setting such as gamma=0.9")
        changes[name.strip().lower().replace("-", "_")] = value.strip()
    return changes


def as_text(value: Any) -> str:
    """A value as `--set` takes it."""
    if isinstance(value, tuple | list):
        return ",".join(dict.fromkeys(map(as_text, value)))
    if isinstance(value, float):
        return f"{value:.12g}"
    return str(value).lower() if isinstance(value, bool) else str(value)
