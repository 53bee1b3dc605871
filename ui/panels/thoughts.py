"""What a computer player made of each move, beside what the coach knows."""

from collections.abc import Callable, Mapping
from typing import Any

from numpy.typing import NDArray
from pygame import FRect

from ui import words
from ui.controllers.coach import Coach
from ui.kit.frame import Ui
from ui.kit.layout import columns, cut_right, cut_top, inset
from ui.kit.theme import GAP, RADIUS
from ui.panels.board import BoardPanel

_ROW = 24
_KINDS: dict[str, tuple[str, Callable[[Any], str], str]] = {
    "Q": ("Q-value", "{:+.2f}".format, "What it expects of the move, from -1 for a loss to +1 for a win."),
    "logit": ("Logit", "{:+.1f}".format, "How much its network likes the move."),
    "prior": ("Prior", "{:.0%}".format, "How much it liked the move at first sight."),
    "visits": ("Visits", "{:,}".format, "How much of its search went to the move."),
}


def draw_thoughts(
    ui: Ui, area: FRect, board: BoardPanel, coach: Coach, thoughts: Mapping[str, NDArray[Any]]
) -> None:
    ui.box(area, "background")
    area, judgements = inset(area, GAP), coach.move_judgements(board.state)
    if not judgements:
        ui.text("The game is over", area, "small", "faint", "centre")
        return
    played = board.record.actions[board.ply : board.ply + 1]
    heading = cut_top(area, _ROW, 0)
    heading.w -= 16 * (_ROW * len(judgements) > area.h)
    cells = _draw_row(ui, heading, ["Move", *(_KINDS[kind][0] for kind in thoughts), "Truth"], "faint")
    for cell, kind in zip(cells[1:], thoughts, strict=False):
        ui.tip(cell, _KINDS[kind][2])
    with ui.scrolling("thoughts", area, _ROW * len(judgements)) as content:
        for slot, (action, judgement) in enumerate(judgements.items()):
            row = cut_top(content, _ROW, 0)
            if action in played:
                ui.box(row, "raised", RADIUS - 2)
            figures = (_KINDS[kind][1](values[0, slot]) for kind, values in thoughts.items())
            truth = words.outlook(judgement) if judgement else "…"
            _draw_row(ui, row, [board.record.game.format_move(action), *figures, truth], "text")


def _draw_row(ui: Ui, row: FRect, texts: list[str], colour: str) -> list[FRect]:
    row = inset(row, GAP, 0)
    last = cut_right(row, 88)
    cells = [*columns(row, len(texts) - 1), last]
    for index, (cell, text) in enumerate(zip(cells, texts, strict=True)):
        ui.text(text, cell, "small", colour, "right" if index else "left")
    return cells
