"""Trains every arm of an experiment, and plays the final matches."""

import itertools
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ai.experiments.catalog import Arm, Experiment
from ai.judge.matches import play_against
from ai.models.store import Stored
from ai.players.baselines import BASELINES
from ai.players.searching import ModelPlayer
from ai.settings.learners import SIDE_NAMES
from ai.training.loop import train
from ai.training.plan import Plan
from ai.training.reports import Metrics, Progress
from game.catalog import load_game

_FINAL_GAMES = 1000


@dataclass(frozen=True)
class Result:
    arm: Arm
    seed: int
    history: Sequence[Metrics]
    figures: Metrics
    """Win rates of the experiment's side: `in_training`, over all its games, and against each baseline."""


def run_experiment(
    experiment: Experiment, first_seed: int, show: Callable[[float, str], None]
) -> list[Result]:
    runs = list(itertools.product(range(first_seed, first_seed + experiment.seeds), experiment.arms))
    results = []
    with tempfile.TemporaryDirectory() as scratch:
        folders: dict[str, Path] = {}
        for number, (seed, arm) in enumerate(runs):
            head_start = {"start_from": str(folders[arm.builds_on])} if arm.builds_on else {}
            folder = folders[arm.label] = Path(scratch) / str(number)
            plan = Plan(
                experiment.game,
                arm.method,
                folder.name,
                games=experiment.games,
                preset=arm.preset,
                changes={**arm.changes, **head_start},
                seed=seed,
                parent=folder.parent,
            )
            history: list[Metrics] = []

            def report(
                progress: Progress, number: int = number, arm: Arm = arm, history: list[Metrics] = history
            ) -> None:
                history[:] = progress.history
                show((number + progress.fraction) / len(runs), arm.label)

            train(plan, report=report)
            results.append(Result(arm, seed, history, _figures(experiment, Stored(folder), history, seed)))
    return results


def _figures(experiment: Experiment, stored: Stored, history: Sequence[Metrics], seed: int) -> Metrics:
    game, side = load_game(experiment.game), experiment.side
    rivals = [baseline(game) for baseline in BASELINES.values()]
    player = ModelPlayer(game, stored.load(game))
    matches = play_against(player, side, rivals, _FINAL_GAMES, np.random.default_rng(seed))
    rows = [row for row in history if f"{SIDE_NAMES[side]}_in_training" in row]
    shares, games = [row[f"{SIDE_NAMES[side]}_in_training"] for row in rows], [row["games"] for row in rows]
    figures = {
        "games": stored.card.games,
        "in_training": float(np.average(shares, weights=np.diff([0, *games]))) if rows else np.nan,
        **{f"v_{name}": row.wins / _FINAL_GAMES for name, row in zip(BASELINES, matches, strict=True)},
    }
    return figures | {name: value for name, value in stored.card.figures.items() if name == "ways_through"}
