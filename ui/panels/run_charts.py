"""The charts of a run, and what each of them means."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from pygame import FRect

from ai.settings.learners import SIDE_NAMES
from ai.training.reports import Metrics
from game.base import Game
from ui import words
from ui.games.catalog import colour_of
from ui.kit.chart import Series, line_chart
from ui.kit.frame import Ui
from ui.kit.layout import columns, rows

_MOST_CHARTS = 6


@dataclass(frozen=True)
class _Chart:
    title: str
    metrics: Mapping[str, str]
    """Each line's label, by its metric."""
    meaning: str
    spell: Callable[[float], str] = words.count
    top: float | None = None


def _charts(sides: tuple[str, str], two_losses: bool) -> list[_Chart]:
    """The most telling first."""

    def wins(baseline: str) -> dict[str, str]:
        return {f"{name}_v_{baseline}": side for name, side in zip(SIDE_NAMES, sides, strict=True)}

    losses = {"policy_loss": "Policy", "value_loss": "Value"} if two_losses else {"loss": ""}
    return [
        _Chart(
            "Wins against random",
            wins("random"),
            "How often it wins, on each side, against random moves.",
            words.percent,
            1,
        ),
        _Chart(
            "Wins against rules",
            wins("rules"),
            "How often it wins against a player that takes a win, blocks one, and otherwise moves at random.",
            words.percent,
            1,
        ),
        _Chart(
            "Ways through",
            {"ways_through": ""},
            "Its hounds are played against every possible fox, and this counts the positions in which a fox "
            "has won. At zero they are proved unbeatable.",
        ),
        _Chart(
            "Loss",
            losses,
            "How far its guesses are from what it is being taught. This can rise while it improves, "
            "because it keeps meeting harder positions.",
        ),
        _Chart(
            "Exploration",
            {"exploration": ""},
            "How often it tries a random move instead of its best one.",
            words.percent,
            1,
        ),
        _Chart("Table rows", {"table_rows": ""}, "The positions that its table holds."),
        _Chart(
            "Unseen positions",
            {"unseen": ""},
            "How often it meets a position that is not in its table.",
            words.percent,
            1,
        ),
        _Chart(
            "Mistakes",
            {"mistakes": ""},
            "How often its move throws away a win or a draw, in solved positions, with no looking ahead.",
            words.percent,
        ),
    ]


def measures() -> dict[str, tuple[str, Callable[[float], str], float | None]]:
    """For each metric: its title, how to write a value, and the top of its scale."""
    return {
        metric: (f"{chart.title}, {label}" if label else chart.title, chart.spell, chart.top)
        for chart in _charts(("first", "second"), False)
        for metric, label in chart.metrics.items()
    }


def draw_charts(ui: Ui, area: FRect, game: Game, history: Sequence[Metrics]) -> None:
    measured = {name for row in history for name in row}
    charts = _charts(game.sides, "value_loss" in measured)
    expected = {*charts[0].metrics, *charts[1].metrics, *charts[3].metrics}
    charts = [chart for chart in charts if chart.metrics.keys() & (measured | expected)]
    if len(charts) > _MOST_CHARTS:  # a Q-table seldom explores, and has more to show
        charts = [chart for chart in charts if "exploration" not in chart.metrics][:_MOST_CHARTS]
    colours = {name: colour_of(game, side) for side, name in enumerate(game.sides)}
    pairs = [charts[first : first + 2] for first in range(0, len(charts), 2)]
    for strip, pair in zip(rows(area, len(pairs)), pairs, strict=True):
        for cell, chart in zip(columns(strip, len(pair)), pair, strict=True):
            series = [
                Series.of(label, history, name, colour=colours.get(label))
                for name, label in chart.metrics.items()
            ]
            line_chart(ui, cell, chart.title, series, chart.spell, chart.top, meaning=chart.meaning)
