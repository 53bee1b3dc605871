"""The graph of a game's practical chances."""

import itertools
from collections.abc import Sequence

from pygame import FRect

from ai.coach.judgement import Judgement
from ai.coach.review import FAULTS, MoveReview
from ui.games.catalog import colour_of
from ui.kit.frame import Ui
from ui.kit.layout import cut_bottom, cut_right, cut_top, inset
from ui.panels.advice import first_sides_share
from ui.panels.board import BoardPanel


def draw_chances(
    ui: Ui,
    area: FRect,
    board: BoardPanel,
    judgements: Sequence[Judgement | None],
    moves: Sequence[MoveReview],
) -> None:
    """High is good for the first side. The line has the colour of whoever is ahead."""
    ui.box(area, "background")
    record, plot = board.record, inset(area, 12)
    key, last = cut_right(plot, 20), len(record.actions)
    ui.art(board.view.piece_art[0], cut_top(key.copy(), 20).move(0, -4))
    ui.art(board.view.piece_art[1], cut_bottom(key, 20).move(0, 4))
    ui.box(FRect(plot.x, plot.centery, plot.w, 1), "raised", 0)
    ui.box(FRect(plot.x + plot.w * board.ply / last - 1, area.y + 4, 2, area.h - 8), "faint", 0)
    points = {
        ply: (plot.x + plot.w * ply / last, plot.bottom - plot.h * first_sides_share(state, judgement))
        for ply, (state, judgement) in enumerate(zip(record.states, judgements, strict=True))
        if judgement
    }
    for start, end in itertools.pairwise(points.values()):
        ahead = (
            "muted"
            if abs(end[1] - plot.centery) < 0.1
            else colour_of(record.game, int(end[1] > plot.centery))
        )
        ui.line([start, end], ahead)
    for move in moves:
        if move.grade in FAULTS[1:]:
            ui.dot(points[move.ply], 4, "text")
    estimated = " Some are estimates." * any(judgement and not judgement.exact for judgement in judgements)
    ui.tip(
        area, f"Practical chances: a win that is near counts for more than one that is far off.{estimated}"
    )
    if ui.held and ui.hovering(area):
        board.show(round(last * (ui.mouse[0] - plot.x) / plot.w))
