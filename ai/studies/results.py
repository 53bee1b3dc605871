"""What the finished runs of a study show: means over the seeds, and which differences they support."""

import itertools
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ai.judge.statistics import LEVEL, Mean, holm, welch_p
from ai.settings.learners import SIDE_NAMES
from ai.studies.runner import finished_runs, run_folder
from ai.studies.study import Study
from ai.training.reports import Metrics, read_history
from game.catalog import load_game

_CURVE_POINTS = 25


class Measure(NamedTuple):
    title: str
    columns: tuple[str, ...]
    """It is their mean."""

    def of(self, row: Mapping[str, float]) -> float | None:
        return float(np.mean([row[name] for name in self.columns])) if row.keys() >= {*self.columns} else None


class Curve(NamedTuple):
    steps: np.ndarray
    means: np.ndarray
    low: np.ndarray
    high: np.ndarray
    """The 95% interval of the mean."""


class Results:
    def __init__(self, study: Study, folder: Path) -> None:
        self.study, self.folder, self.figures = study, folder, finished_runs(study, folder)
        self.axis = "games" if study.games else "seconds"
        self.measures = [
            measure
            for measure in self._measures()
            if any(measure.of(row) is not None for row in self.figures.values())
        ]
        """The first is the one that the verdicts are about."""

    def _measures(self) -> list[Measure]:
        side = self.study.side
        names = SIDE_NAMES if side is None else SIDE_NAMES[side : side + 1]
        who = "Wins" if side is None else f"Wins of {load_game(self.study.game).sides[side]}"
        rates = [
            Measure(f"{who} against {rival}", tuple(f"{name}_v_{rival}" for name in names))
            for rival in ("rules", "random")
        ]
        if side is None:
            return [*rates, Measure("Mistakes", ("mistakes",))]
        return [*rates[::-1], Measure(f"{who} in training", (f"{names[0]}_in_training",))]

    def samples(self, arm: int, measure: Measure) -> list[float]:
        values = (measure.of(row) for (number, _), row in self.figures.items() if number == arm)
        return [value for value in values if value is not None]

    def history(self, arm: int, seed: int) -> list[Metrics]:
        return read_history(run_folder(self.folder, arm, seed))

    def curve(self, arm: int, measure: Measure) -> Curve | None:
        steps, runs = np.linspace(0, self.study.games or self.study.seconds or 0, _CURVE_POINTS + 1), []
        for history in (self.history(*run) for run in self.figures if run[0] == arm):
            if points := [
                (row[self.axis], value) for row in history if (value := measure.of(row)) is not None
            ]:
                fine = steps[:, None] + np.linspace(-0.5, 0.5, 9) * steps[1] * (steps[:, None] > 0)
                runs.append(np.interp(fine, *np.array(points).T).mean(axis=1))
        if not runs:
            return None
        means, margins = np.array([Mean.of(column) for column in np.array(runs).T]).T
        margins = np.nan_to_num(margins)
        return Curve(steps, means, (means - margins).clip(0, 1), (means + margins).clip(0, 1))

    def table(self) -> list[list[str]]:
        rows = [["", "Seeds", *(measure.title for measure in self.measures)]]
        for number, arm in enumerate(self.study.arms):
            columns = [self.samples(number, measure) for measure in self.measures]
            rows.append([arm.label, str(max(map(len, columns), default=0)), *map(_spelled, columns)])
        if any(published := [arm.published for arm in self.study.arms]):
            return [[*row, text] for row, text in zip(rows, ["Published", *published], strict=True)]
        return rows

    def verdicts(self) -> list[str]:
        """Welch's test for each pair of arms, with Holm's correction for there being several pairs."""
        if len(self.study.arms) < 2 or not self.measures:
            return []
        measure, labels = self.measures[0], [arm.label for arm in self.study.arms]
        samples = {label: self.samples(arm, measure) for arm, label in enumerate(labels)}
        if min(map(len, samples.values())) < 2:
            return ["With fewer than two seeds for each arm, no difference can be told from chance."]
        pairs = list(itertools.combinations(sorted(labels, key=lambda label: -np.mean(samples[label])), 2))
        p_values = holm([welch_p(samples[a], samples[b]) for a, b in pairs])
        found = [
            f"{a} is better than {b} (p {'< 0.001' if p < 0.001 else f'= {p:.3f}'})."
            for (a, b), p in zip(pairs, p_values, strict=True)
            if p < LEVEL
        ]
        what = measure.title[0].lower() + measure.title[1:]
        if not found:
            return [f"The seeds support no difference in {what}. More of them might show one."]
        rest = ["They support no other difference."] * (len(found) < len(pairs))
        return [f"In {what}, the seeds support that:", *found, *rest]


def _spelled(samples: list[float]) -> str:
    if not samples:
        return "-"
    mean = Mean.of(samples)
    return f"{mean.value:.1%}" + f" ± {100 * mean.margin:.1f}" * (len(samples) > 1)
