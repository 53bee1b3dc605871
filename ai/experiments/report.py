"""An experiment's table and plot."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ai.experiments.catalog import Experiment
from ai.experiments.runner import Result
from ai.settings.learners import SIDE_NAMES
from ai.training.reports import as_csv
from game.catalog import load_game
from game.files import replacing, unused_stem, write_text

_WIN_RATES = {"in_training": "In training", "v_random": "Against random", "v_rules": "Against rules"}
_CURVE_POINTS = 25


def summary(experiment: Experiment, results: Sequence[Result]) -> list[list[str]]:
    """Mean win rates over the seeds, and each seed's ways through."""
    proofs = "ways_through" in results[0].figures and experiment.side == 1
    table = [["Wins of " + load_game(experiment.game).sides[experiment.side], *_WIN_RATES.values()]]
    table[0] += ["Ways through"] * proofs + ["Published"]
    for arm in experiment.arms:
        runs = [result.figures for result in results if result.arm == arm]
        rates = [f"{np.mean([run[name] for run in runs]):.1%}" for name in _WIN_RATES]
        ways = [" ".join(f"{run['ways_through']:.0f}" for run in runs)] if proofs else []
        table.append([arm.label, *rates, *ways, arm.published])
    return table


def write_report(experiment: Experiment, results: Sequence[Result], folder: Path) -> tuple[Path, Path]:
    """Earlier results stay: these then get a number."""
    stem = unused_stem(folder, experiment.name, (".csv", ".png"))
    table, plot = folder / f"{stem}.csv", folder / f"{stem}.png"
    rows = [
        # A spreadsheet would take a label that starts with + for a formula.
        {
            "arm": result.arm.label.replace("+ ", "plus "),
            "seed": result.seed,
            **result.figures,
            "published": result.arm.published,
        }
        for result in results
    ]
    write_text(table, as_csv(rows))
    _plot(experiment, results, plot)
    return table, plot


def _plot(experiment: Experiment, results: Sequence[Result], path: Path) -> None:
    from matplotlib.figure import Figure
    from matplotlib.ticker import EngFormatter, PercentFormatter

    figure = Figure(figsize=(11, 4.6), layout="constrained")
    figure.suptitle(experiment.title, fontweight="bold")
    side = load_game(experiment.game).sides[experiment.side]
    panels = figure.subplots(1, len(_WIN_RATES), sharey=True)
    for axes, (name, title) in zip(panels, _WIN_RATES.items(), strict=True):
        for arm in experiment.arms:
            runs = [result for result in results if result.arm == arm]
            edges = np.linspace(0, runs[0].figures["games"], _CURVE_POINTS + 1)
            curves = np.array([_curve(run, f"{SIDE_NAMES[experiment.side]}_{name}", edges) for run in runs])
            (line,) = axes.plot(edges[1:], curves.mean(axis=0), label=arm.label)
            axes.fill_between(
                edges[1:], curves.min(axis=0), curves.max(axis=0), color=line.get_color(), alpha=0.15, lw=0
            )
        axes.set(title=title, xlabel="Games of training", ylim=(0, 1.02), xlim=(0, None))
        axes.xaxis.set_major_formatter(EngFormatter(sep=""))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(alpha=0.3)
        axes.spines[["top", "right"]].set_visible(False)
    panels[0].set_ylabel(f"Wins of {side}")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=3, frameon=False)
    with replacing(path) as draft:
        figure.savefig(draft, dpi=100)


def _curve(run: Result, metric: str, edges: Sequence[float] | np.ndarray) -> np.ndarray:
    """The metric's mean between each pair of edges."""
    points = [(row["games"], row[metric]) for row in run.history if metric in row]
    games, values = np.array(points or [(0, np.nan)]).T
    fine = np.linspace(edges[:-1], edges[1:], 20)
    return np.interp(fine, games, values).mean(axis=0)
