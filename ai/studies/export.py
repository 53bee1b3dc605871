"""A study's files for a report: tidy tables, light figures, and the command that repeats it."""

from collections.abc import Sequence
from pathlib import Path

from ai.settings.learners import SIDE_NAMES
from ai.studies.results import Results
from ai.training.reports import as_csv
from game.files import replacing, unused_stem, write_text
from game.text import aligned

METHOD = "Each figure is the mean over the seeds with its 95% interval, of the model alone, after training."
_SUFFIXES = (".csv", ".png", ".svg", ".txt", "-curves.csv")


def export_study(results: Results, folder: Path, stem: str = "study", replace: bool = False) -> list[Path]:
    """Unless told to replace them, it leaves earlier files, and gives these a number."""
    stem = stem if replace else unused_stem(folder, stem, _SUFFIXES)
    table, png, svg, text, curves = paths = [folder / f"{stem}{suffix}" for suffix in _SUFFIXES]
    study, runs = results.study, results.figures
    write_text(table, as_csv([_run_row(results, *run) for run in runs]))
    write_text(
        curves, as_csv([_labels(results, *run) | row for run in runs for row in results.history(*run)])
    )
    lines = [study.title, "", *aligned(results.table()), "", METHOD, *results.verdicts(), "", study.command()]
    write_text(text, "\n".join(lines) + "\n")
    _plot(results, (png, svg))
    return paths


def _labels(results: Results, number: int, seed: int) -> dict[str, object]:
    arm, tried = results.study.arms[number], {name: "" for arm in results.study.arms for name in arm.tried}
    return {"arm": arm.label.replace("+ ", "plus "), "method": arm.method, "seed": seed, **tried, **arm.tried}


def _run_row(results: Results, number: int, seed: int) -> dict[str, object]:
    """Where the study is about one side, that side's columns go without its name."""
    figures, side = results.figures[number, seed], results.study.side
    if side is None:
        return _labels(results, number, seed) | figures
    own = {
        name.removeprefix(f"{SIDE_NAMES[side]}_"): value
        for name, value in figures.items()
        if not name.startswith(SIDE_NAMES[1 - side])
    }
    return _labels(results, number, seed) | own | {"published": results.study.arms[number].published}


def _plot(results: Results, paths: Sequence[Path]) -> None:
    from matplotlib.figure import Figure
    from matplotlib.ticker import EngFormatter, PercentFormatter

    study, measures = results.study, results.measures
    figure = Figure(figsize=(3.8 * len(measures), 4 + 0.08 * len(study.arms)), layout="constrained")
    seeds = f"Mean of {study.seeds} seeds, with its 95% interval" if study.seeds > 1 else "One seed"
    figure.suptitle(f"{study.title}\n{seeds}", parse_math=False)
    lines = {}
    for axes, measure in zip(figure.subplots(1, len(measures), squeeze=False)[0], measures, strict=True):
        for number in range(len(study.arms)):
            if curve := results.curve(number, measure):
                style = {"color": f"C{number % 10}", "linestyle": ("-", "--", ":", "-.")[number // 10 % 4]}
                (lines[number],) = axes.plot(curve.steps, curve.means, **style)
                axes.fill_between(curve.steps, curve.low, curve.high, color=style["color"], alpha=0.15, lw=0)
        axes.set(
            ylabel=measure.title,
            xlabel=f"{results.axis.capitalize()} of training",
            xlim=(0, None),
            ylim=(0, None),
        )
        axes.xaxis.set_major_formatter(EngFormatter(sep=""))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(alpha=0.3)
        axes.spines[["top", "right"]].set_visible(False)
    labels = [study.arms[number].label.replace("$", r"\$") for number in lines]
    figure.legend(lines.values(), labels, loc="outside lower center", ncols=3, frameon=False)
    for path in paths:
        with replacing(path) as draft:
            figure.savefig(draft, dpi=150)
