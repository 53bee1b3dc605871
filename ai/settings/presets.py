"""Defaults for each game and method, named presets, and a user's changes on top of them."""

import difflib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from ai.settings.learners import METHODS, NetworkSettings, Settings
from game.errors import UserError, quoted
from game.files import first_problem

Values = Mapping[str, Any]

_ANY_GAME = "*"

_HENNESSEY: Values = {
    "opponent": "random",
    "target": "own-turn",
    "parallel_games": 1024,
    "gamma": 0.9,
    "epsilon": 0,
    "epsilon_min": 0,
    "win_reward": 20,
    "loss_reward": -20,
    "draw_reward": 5,
    "move_reward": -0.1,
}

_BIEL: Values = {
    "parallel_games": 64,
    "starts": "given",
    "keep": "latest",
    "save_every_games": 10,
    "networks": "per-side",
    "target": "own-turn",
    "encoding": "biel",
    "width": 64,
    "depth": 4,
    "output": "softmax",
    "dueling": False,
    "illegal_moves": "zero",
    "learning_rate": 0.001,
    "optimizer": "adam",
    "priority": 0,
    "gamma_games": 0,
    "settling": 0,
    "averaging": 0,
    "memory": 30_000,
    "batch_size": 32,
    "updates_per_game": 1,
    "gamma": 0.95,
    "epsilon_is": "greedy",
    "epsilon": 0.9,
    "epsilon_min": 0.6,
    "epsilon_decay": 0.9995,
    "win_reward": (10, 100),
    "loss_reward": (-10, -100),
    "forward_reward": (0.25, 0),
    "back_reward": (-0.5, 0),
}

_DQN: dict[str, Values] = {
    "fox-hounds": {
        "encoding": "relative",
        "parallel_games": 2048,
        "memory": 25_000,
        "updates_per_game": 0.06,
        "target_sync_games": 90,
        "gamma": 0.97,
        "gamma_games": 25_000,
        "epsilon_min": (0.45, 0.05),
        "epsilon_decay": 0.9995,
        "priority": 2,
        "settling": 500,
        "averaging": 64,
    },
    _ANY_GAME: {"averaging": 100, "encoding": "threats"},
}

_ALPHAZERO: Values = {
    "skips": True,
    "learning_rate": 0.002,
    "settling": 1500,
    "weight_decay": 0.02,
    "batch_size": 1024,
    "averaging": 300,
}

_DEFAULTS: dict[str, dict[str, Values]] = {
    "q-table": {_ANY_GAME: _HENNESSEY},
    "dqn": _DQN,
    "ddqn": _DQN,
    "alphazero": {
        "fox-hounds": {**_ALPHAZERO, "encoding": "relative", "width": 192, "memory": 500_000},
        _ANY_GAME: {**_ALPHAZERO, "encoding": "threats", "width": 256, "memory": 2_000_000},
    },
}

_CNN: Values = {
    "encoding": "full",
    "width": 32,
    "depth": 2,
    "batch_size": 256,
    "parallel_games": 128,
    "optimizer": "adam",
}


@dataclass(frozen=True)
class Preset:
    title: str
    family: str | None
    """The only family of games that it is for, if any."""
    by_method: Mapping[str, Values]


_ANY_BOARD: Values = {
    **_CNN,
    "network": "cnn",
    "boards": "5x9x4,9x5x4,7x9x4,6x7x4,10x5x4,8x6x4,5x8x4,9x7x5,8x9x5,11x8x5,5x4x3",
    "simulations": 12,
    "memory": 1_200_000,
    "reuse": 4,
    "parallel_games": 192,
}

PRESETS = {
    "any-board": Preset("For any board", "connectx", {"alphazero": _ANY_BOARD}),
    "biel-2018": Preset(
        "Biel's settings",
        "fox-hounds",
        {
            # His DQN has no second network; section 4.6 gives one to the hounds alone.
            "dqn": {**_BIEL, "target_sync_games": 0},
            "ddqn": {**_BIEL, "target_sync_games": 50, "target_side": "second"},
        },
    ),
}


def presets_for(family: str, method: str) -> list[str]:
    return [
        name
        for name, preset in PRESETS.items()
        if preset.family in (None, family) and method in preset.by_method
    ]


def settings_for(
    family: str, method: str, preset: str | None = None, changes: Mapping[str, Any] = {}
) -> Settings:
    return checked(method, {**dict(usual_settings(family, method, preset, changes)), **changes})


def usual_settings(family: str, method: str, preset: str | None, changes: Values) -> Settings:
    """What the changes are made to. Asking for a cnn brings sizes that suit one."""
    if method not in METHODS:
        raise UserError(f"there is no method {quoted(method)}: choose from {', '.join(METHODS)}")
    values = dict(_DEFAULTS[method].get(family, _DEFAULTS[method][_ANY_GAME]))
    if preset is not None:
        if preset not in (available := presets_for(family, method)):
            choices = f"choose from {', '.join(available)}" if available else "it has none"
            raise UserError(f"{method} on {family} has no preset {quoted(preset)}: {choices}")
        values |= PRESETS[preset].by_method[method]
    chose_cnn = str(changes.get("network")).lower() == "cnn" and values.get("network") != "cnn"
    if chose_cnn and issubclass(METHODS[method], NetworkSettings):
        values |= _CNN  # `network` itself stays a change
    return checked(method, values)


def checked(method: str, values: Values) -> Settings:
    kind = METHODS[method]
    for name in values.keys() - kind.model_fields.keys():
        close = difflib.get_close_matches(name, kind.model_fields, 1)
        hint = f"; did you mean {close[0]}?" if close else ""
        raise UserError(f"{method} has no setting {quoted(name)}{hint}")
    try:
        return kind.model_validate(values)
    except ValidationError as error:
        raise UserError(f"setting {first_problem(error)}") from error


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
