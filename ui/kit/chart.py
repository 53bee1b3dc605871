"""A line chart in a card. Its legend gives the values under the pointer, so that nothing covers a line."""

import bisect
import colorsys
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from pygame import FRect

from ui import words
from ui.kit.canvas import Point
from ui.kit.frame import Ui
from ui.kit.layout import cut_bottom, cut_left, cut_right, cut_top, inset
from ui.kit.theme import GAP, PAD, RADIUS

_COLOURS = ("accent", "second_series", "third_series", "fourth_series", "text")
_MOST_POINTS = 120
_LEGEND_ROW = 20
_DECADES = 6


@dataclass(frozen=True)
class Series:
    label: str
    points: Sequence[Point]
    colour: str | None = None
    band: Sequence[Point] = ()
    """An outline that is shaded behind the line."""

    @classmethod
    def of(
        cls,
        label: str,
        rows: Sequence[Mapping[str, float]],
        metric: str,
        axis: str = "games",
        colour: str | None = None,
    ) -> "Series":
        return cls(label, [(row[axis], row[metric]) for row in rows if metric in row and axis in row], colour)

    def nearest(self, x: float) -> Point | None:
        """None beyond the line's end."""
        after = bisect.bisect_left(self.points, x, key=lambda point: point[0])
        if after == len(self.points):
            return None
        return min(self.points[max(0, after - 1) : after + 1], key=lambda point: abs(point[0] - x))


@dataclass(frozen=True)
class _Scale:
    ticks: list[float]
    log: bool = False

    def share(self, value: float) -> float:
        low, high = self.ticks[0], self.ticks[-1]
        value = min(max(value, low), high)
        return math.log(value / low, high / low) if self.log else (value - low) / (high - low)


def series_colour(index: int) -> str:
    if index < len(_COLOURS):
        return _COLOURS[index]
    return "#" + bytes(round(255 * part) for part in colorsys.hls_to_rgb(0.382 * index % 1, 0.65, 0.6)).hex()


def ticks(top: float, most: int) -> list[float]:
    """Round numbers from 0 to the first that is not below `top`, in at most so many steps."""
    top = top if top > 0 else 1
    unit = 10.0 ** math.floor(math.log10(top / most))
    step = next(size * unit for size in (1, 2, 2.5, 5, 10) if size * unit * most >= top * (1 - 1e-9))
    return [step * number for number in range(math.ceil(top / step - 1e-9) + 1)]


def line_chart(
    ui: Ui,
    area: FRect,
    title: str,
    series: Sequence[Series],
    spell: Callable[[float], str],
    top: float | None,
    axis: str = "games",
    meaning: str = "",
) -> None:
    """Games, or seconds, run along the bottom. Without `top`, the scale fits the values."""
    ui.box(area, "panel")
    plot = inset(area, PAD, 12)
    heading = cut_top(plot, 24, 0)
    log = _log_switch(ui, cut_right(heading, 36), title, ui.hovering(area))
    ui.text(title, heading, bold=True)
    ui.tip(heading, meaning)
    legend = _place_legend(ui, plot, series, spell)
    footer, margin = cut_bottom(plot, 16, 4), cut_left(plot, 40)
    last = max((line.points[-1][0] for line in series if line.points), default=0) or 1
    scale = _scale([y for line in series for _, y in (*line.points, *line.band)], top, log, plot.h)

    def place(point: Point) -> Point:
        return plot.x + plot.w * max(point[0], 0) / last, plot.bottom - plot.h * scale.share(point[1])

    for tick in scale.ticks:
        y = place((0, tick))[1]
        ui.box(FRect(plot.x, y, plot.w, 1 / ui.scale), "raised", 0)
        ui.text(spell(tick), FRect(margin.x - GAP, y - 8, margin.w + GAP, 16), "small", "faint", "right")
    pointed = last * (ui.mouse[0] - plot.x) / plot.w if ui.hovering(plot) else None
    _draw_steps(ui, FRect(plot.x, footer.y, plot.w, footer.h), last, axis, pointed)
    if pointed is not None:
        ui.box(FRect(ui.mouse[0], plot.y, 1 / ui.scale, plot.h), "faint", 0)
    colours = [line.colour or series_colour(index) for index, line in enumerate(series)]
    for line, colour in zip(series, colours, strict=True):
        ui.shade([place(point) for point in line.band], colour)
    for index, line in reversed(list(enumerate(series))):
        shown = [*line.points[:: 1 + len(line.points) // _MOST_POINTS], *line.points[-1:]]
        ui.line([place(point) for point in shown], colours[index])
        marked = line.nearest(pointed) if pointed is not None else shown[-1] if shown else None
        if marked:
            ui.dot(place(marked), 3.5, colours[index])
        if index < len(legend):
            ui.dot(cut_left(legend[index], 8, 6).center, 4, colours[index])
            text = f"{line.label} {spell(marked[1]) if marked else '–'}".strip()
            ui.text(text, legend[index], "small", "muted" if pointed is None else "text")


def _log_switch(ui: Ui, area: FRect, title: str, in_sight: bool) -> bool:
    name = f"Log scale: {title}"
    if ui.activated(name, area):
        ui.switched ^= {name}
    if (on := name in ui.switched) or in_sight or ui.focus == name:
        ui.box(area, "accent_dim" if on else "raised", RADIUS - 2)
        ui.text("log", area, "small", "accent" if on else "muted", "centre")
    return on


def _place_legend(
    ui: Ui, area: FRect, series: Sequence[Series], spell: Callable[[float], str]
) -> list[FRect]:
    """Cuts it off the top.

    It takes at most a third of the room, and has no place for the lines beyond that.
    """
    places, row, rows_left = list[FRect](), cut_top(area, _LEGEND_ROW, 0), area.h / 3 // _LEGEND_ROW
    for line in series:
        values = ("100%", *(spell(y) for _, y in line.points[-1:]))
        width = max(ui.width_of(f"{line.label} {value}", "small") for value in values) + 28
        if places and width > row.w:
            if (rows_left := rows_left - 1) < 0:
                break
            row = cut_top(area, _LEGEND_ROW, 0)
        places.append(cut_left(row, min(row.w, width)))
    cut_top(area, 12, 0)
    return places


def _scale(values: Sequence[float], top: float | None, log: bool, height: float) -> _Scale:
    most, positive = 2 if height < 120 else 5, [value for value in values if value > 0]
    if not (log and positive):
        return _Scale(ticks(top or max(values, default=1), most))
    high = math.ceil(math.log10(max(positive)))
    low = min(high - 1, max(high - _DECADES, math.floor(math.log10(min(positive)))))
    step = math.ceil((high - low) / (most + 1))
    return _Scale([10.0**power for power in range(high, low - step, -step)][::-1], log=True)


def _draw_steps(ui: Ui, area: FRect, last: float, axis: str, pointed: float | None) -> None:
    """Ticks, with the unit after the last. Under the pointer, they give way to its place."""
    unit = "games" if axis == "games" else "s"
    marks = (
        [tick for tick in ticks(last, max(2, int(area.w / 80))) if tick <= last]
        if pointed is None
        else [pointed]
    )
    for mark in marks:
        text, x = words.count(mark) + f" {unit}" * (mark == marks[-1]), area.x + area.w * mark / last
        box = FRect(x - (width := ui.width_of(text, "small") + 2) / 2, area.y + 2, width, area.h)
        ui.box(FRect(x, area.y - 4, 1 / ui.scale, 4), "faint", 0)
        ui.text(text, box.clamp(area.inflate(GAP, GAP)), "small", "faint" if pointed is None else "text")
