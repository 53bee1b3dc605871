"""`study.json`: what a study trains. An arm is nothing but a method, a preset and some settings."""

import itertools
import math
import shlex
from collections.abc import Mapping, Sequence
from typing import Literal

from pydantic import BaseModel, Field

from ai.agents.registry import lasting_name
from ai.methods import Method, find_method
from ai.settings.presets import settings_for
from ai.training.plan import Plan
from game.base import Game
from game.catalog import load_game
from game.errors import UserError, quoted

STUDY = "study.json"
MOST_RUNS = 2000


class Arm(BaseModel):
    label: str
    method: str
    preset: str | None = None
    changes: dict[str, str] = {}
    tried: dict[str, str] = {}
    """Those of the changes that set it apart from other arms."""
    published: str = ""
    builds_on: int | None = None
    """The number of an earlier arm, whose model this one starts from."""


class Study(BaseModel):
    version: Literal[1] = 1
    title: str
    game: str
    arms: list[Arm] = Field(min_length=1)
    seeds: int = Field(ge=1)
    first_seed: int = Field(default=0, ge=0)
    games: int | None = None
    seconds: float | None = None
    """Every run has the same budget, of one of these."""
    side: Literal[0, 1] | None = None
    """Whose wins it is about, if only one side's."""
    words: list[str]
    """Of the command that repeats it, less its budget, seeds and folder."""

    def runs(self) -> list[tuple[int, int]]:
        """Each as its arm's number and its seed. Every arm has a seed's run before any has the next."""
        seeds = range(self.first_seed, self.first_seed + self.seeds)
        return [(arm, seed) for seed in seeds for arm in range(len(self.arms))]

    def command(self, folder: object = "FOLDER") -> str:
        budget = ["--games", str(self.games)] if self.games else ["--seconds", f"{self.seconds:g}"]
        seeds = ["--seeds", str(self.seeds), "--seed", str(self.first_seed)]
        return shlex.join(["foxfour", *self.words, *budget, *seeds, "-o", str(folder)])

    def check(self) -> None:
        """Before anything is trained."""
        if len(self.arms) * self.seeds > MOST_RUNS:
            raise UserError(
                f"that makes {len(self.arms) * self.seeds:,} runs, and a study has at most {MOST_RUNS:,}"
            )
        if (self.games is None) == (self.seconds is None):
            raise UserError("a study needs one budget for each run: games or seconds")
        Plan(self.game, "", "", self.seconds, self.games)
        for arm in self.arms:
            settings_for(load_game(self.game), arm.method, arm.preset, arm.changes)


def design(
    game: Game,
    method_names: Sequence[str],
    tries: Sequence[tuple[str, str]],
    changes: Mapping[str, str],
    seeds: int,
    games: int | None,
    seconds: float | None,
    first_seed: int = 0,
) -> Study:
    """Every method with every combination of the tried values. A setting goes to the methods that have it."""
    methods = list({method.name: method for method in map(find_method, method_names)}.values())
    changes = {name: lasting_name(text) for name, text in changes.items()}
    tried: dict[str, list[str]] = {}
    for name, text in tries:
        tried[name] = list(
            dict.fromkeys(tried.get(name, []) + _values(game, methods, name, lasting_name(text)))
        )
    for name in (*tried, *changes):
        if not any(name in method.settings.model_fields for method in methods):
            methods[0].checked({name: ""})
    if both := tried.keys() & changes.keys():
        raise UserError(f"{quoted(min(both))} is both tried and set: choose one")
    if math.prod(map(len, tried.values())) > MOST_RUNS:
        raise UserError(f"those values make more than the {MOST_RUNS:,} runs that a study can have")
    arms = []
    for method in methods:
        own = {name: values for name, values in tried.items() if name in method.settings.model_fields}
        fixed = {name: text for name, text in changes.items() if name in method.settings.model_fields}
        for values in itertools.product(*own.values()):
            chosen = dict(zip(own, values, strict=True))
            parts = [method.name] * (len(methods) > 1 or not own) + [
                f"{name}={text}" for name, text in chosen.items()
            ]
            arms.append(Arm(label=" ".join(parts), method=method.name, changes=fixed | chosen, tried=chosen))
    words = ["study", game.name, *(method.name for method in methods)]
    words += [
        word for name, values in tried.items() for text in values for word in ("--try", f"{name}={text}")
    ]
    words += [word for name, text in changes.items() for word in ("--set", f"{name}={text}")]
    title = f"{', '.join(method.title for method in methods)} on {game.board_title}"
    study = Study(
        title=title,
        game=game.name,
        arms=arms,
        seeds=seeds,
        first_seed=first_seed,
        games=games,
        seconds=seconds,
        words=words,
    )
    study.check()
    return study


def _values(game: Game, methods: Sequence[Method], name: str, text: str) -> list[str]:
    """Commas part values, except in a setting that takes commas itself, such as one for each side."""
    usual = (getattr(settings_for(game, method.name), name, None) for method in methods)
    whole = name in ("boards", "start_from") or any(isinstance(value, tuple) for value in usual)
    return [text] if whole else [part.strip() for part in text.split(",") if part.strip()] or [text]
