"""A scrolling column of headings, paragraphs, tables and links."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from pygame import FRect

from ui.kit.frame import Ui
from ui.kit.layout import cut_left, cut_right, cut_top, inset
from ui.kit.theme import GAP, MARGIN, PAD

_ROW = 30


class Heading(NamedTuple):
    text: str


class Note(NamedTuple):
    """Small print."""

    text: str
    colour: str = "muted"


class Table(NamedTuple):
    rows: Sequence[Sequence[str]]
    """The first names the columns."""
    even: bool = False
    """Whether they are all as wide, whatever they hold."""


class Link(NamedTuple):
    text: str
    follow: Callable[[], object]


Block: TypeAlias = str | Heading | Note | Table | Link


def draw_article(ui: Ui, area: FRect, name: str, blocks: Sequence[Block]) -> None:
    ui.box(area, "panel", 12)
    area = inset(area, MARGIN, PAD)
    heights = [_height(ui, block, area.w - PAD) for block in blocks]
    with ui.scrolling(name, area, sum(heights)) as content:
        content.w = area.w - PAD
        for index, (block, height) in enumerate(zip(blocks, heights, strict=True)):
            if (place := cut_top(content, height, 0)).colliderect(area):
                _draw(ui, place, block, f"{name} {index}")


def _height(ui: Ui, block: Block, width: float) -> float:
    match block:
        case Heading():
            return 48
        case Note(text):
            return ui.height_of(text, width, "small") + 4
        case Table(rows):
            return _ROW * len(rows) + PAD
        case Link(text):
            return ui.height_of(text, width - 64, "small") + 3 * GAP
    return ui.height_of(block, width) + GAP


def _draw(ui: Ui, area: FRect, block: Block, name: str) -> None:
    match block:
        case Heading(text):
            ui.text(text, area, "heading", bold=True)
        case Note(text, colour):
            ui.paragraph(text, area, "small", colour)
        case Table():
            _draw_table(ui, area, block)
        case Link(text, follow):
            area.h -= GAP
            if ui.activated(name, area):
                follow()
            ui.box(area, "hover" if ui.hovering(area) else "raised")
            ui.icon("next", cut_right(area, 32), "muted")
            ui.paragraph(text, inset(area, 12, GAP), "small", "text")
        case _:
            ui.paragraph(block, area, colour="text")


def _draw_table(ui: Ui, area: FRect, table: Table) -> None:
    rows = table.rows
    needs = [max(ui.width_of(cell, "small") for cell in column) + PAD for column in zip(*rows, strict=True)]
    needs = [1.0] * len(needs) if table.even else needs
    for index, cells in enumerate(rows):
        row = cut_top(area, _ROW, 0)
        ui.box(FRect(row.x, row.bottom - 1, row.w, 1), "raised", 0)
        for cell, need in zip(cells, needs, strict=True):
            ui.text(cell, cut_left(row, area.w * need / sum(needs), 0), "small", "text" if index else "muted")
