"""A line chart in a card."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from pygame import FRect

from ui import words
from ui.kit.canvas import Point
from ui.kit.frame import Ui
from ui.kit.layout import cut_bottom, cut_left, cut_top, inset
from ui.kit.theme import GAP, PAD

_COLOURS = ("accent", "second_series", "third_series", "fourth_series", "text")
MOST_SERIES = len(_COLOURS)
_MOST_POINTS = 120


@dataclass(frozen=True)
class Series:
    label: str
    points: Sequence[Point]

    @classmethod
    def of(
        cls, label: str, rows: Sequence[Mapping[str, float]], metric: str, axis: str = "games"
    ) -> "Series":
        return cls(label, [(row[axis], row[metric]) for row in rows if metric in row and axis in row])


def line_chart(
    ui: Ui,
    area: FRect,
    title: str,
    series: Sequence[Series],
    spell: Callable[[float], str],
    top: float | None,
    axis: str = "games",
) -> None:
    """Games, or seconds, run along the bottom. Without `top`, the scale fits the values."""
    ui.box(area, "panel")
    inner = inset(area, PAD, 12)
    ui.text(title, cut_top(inner, 24, 0), bold=True)
    legend = cut_top(inner, 20, 0)
    for line, colour in zip(series, _COLOURS, strict=False):
        text = f"{line.label} {spell(line.points[-1][1]) if line.points else '–'}".strip()
        if line is not series[0] and ui.width_of(text, "small") + 14 > legend.w and inner.h > 240:
            legend = cut_top(inner, 20, 0)
        ui.dot(cut_left(legend, 8, 6).center, 4, colour)
        ui.text(text, cut_left(legend, min(legend.w, ui.width_of(text, "small")), 12), "small", "muted")

    cut_top(inner, 12, 0)
    points = [point for line in series for point in line.points]
    top = top or _round_up(max((y for _, y in points), default=1))
    last_game = max((x for x, _ in points), default=0)
    footer, scale = cut_bottom(inner, 16, 4), cut_left(inner, 40)
    if last_game:
        length = f"{words.count(last_game)} games" if axis == "games" else words.duration(last_game)
        ui.text(length, footer, "small", "faint", "right")
    for share in (0, 0.5, 1):
        y = inner.bottom - share * inner.h
        ui.box(FRect(inner.x, y, inner.w, 1 / ui.scale), "raised", 0)
        ui.text(spell(share * top), FRect(scale.x - GAP, y - 8, scale.w + GAP, 16), "small", "faint", "right")
    for line, colour in reversed(list(zip(series, _COLOURS, strict=False))):
        shown = [*line.points[:: 1 + len(line.points) // _MOST_POINTS], *line.points[-1:]]
        path = [
            (
                inner.x + inner.w * max(x, 0) / (last_game or 1),
                inner.bottom - inner.h * min(max(y / top, 0), 1),
            )
            for x, y in shown
        ]
        ui.line(path, colour)
        if path:
            ui.dot(path[-1], 3.5, colour)


def _round_up(value: float) -> float:
    if value <= 0:
        return 1
    unit = 10.0 ** math.floor(math.log10(value))
    return next(step * unit for step in (1, 2, 4, 6, 8, 10, 20) if step * unit >= value)
