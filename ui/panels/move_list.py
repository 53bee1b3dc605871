"""The moves of a game, with buttons and arrow keys to step through them."""

import math
from collections.abc import Sequence

import pygame
from pygame import FRect

from ui.kit.frame import Ui
from ui.kit.layout import columns, cut_bottom, cut_left, cut_top, inset
from ui.kit.theme import GAP, RADIUS
from ui.kit.widgets import button
from ui.panels.board import BoardPanel

ROW = 28
_MARKS = {"inaccuracy": "?!", "mistake": "?", "blunder": "??"}


def draw_moves(ui: Ui, area: FRect, board: BoardPanel, grades: Sequence[str] = ()) -> None:
    draw_steps(ui, area, board)
    ui.box(area, "background")
    area, skipped = inset(area, GAP), board.record.side_at(0)
    moves = ["…"] * skipped + board.record.moves()
    if not board.record.actions:
        ui.text("No moves yet", area, "small", "faint", "centre")
        return
    if board.listed != board.ply:  # keep the current move in sight
        board.listed, bottom = board.ply, ROW * math.ceil((board.ply + skipped) / 2)
        ui.scrolled["moves"] = min(max(ui.scrolled.get("moves", 0), bottom - area.h), bottom - ROW)
    with ui.scrolling("moves", area, ROW * math.ceil(len(moves) / 2)) as content:
        for first in range(0, len(moves), 2):
            row = cut_top(content, ROW, 0)
            if not row.colliderect(area):
                continue
            ui.text(f"{first // 2 + 1}.", cut_left(row, 36, 16), "small", "faint", "right")
            for ply, (cell, move) in enumerate(
                zip(columns(row, 2), moves[first:], strict=False), first + 1 - skipped
            ):
                if ply == board.ply or ui.hovering(cell):
                    ui.box(cell, "raised", RADIUS - 2)
                ui.text(move, inset(cell, GAP, 0), colour="text" if ply == board.ply else "muted")
                if mark := _MARKS.get(grades[ply - 1] if 0 < ply <= len(grades) else ""):
                    ui.text(mark, inset(cell, GAP, 0), colour=grades[ply - 1], align="right", bold=True)
                if ui.clicked(cell):
                    board.show(ply)


def draw_steps(ui: Ui, area: FRect, board: BoardPanel) -> None:
    """Cuts the row of buttons off the bottom of the area."""
    last, view = len(board.record.actions), board.view
    steps = (
        ("To the start", "first", pygame.K_HOME, 0),
        ("One move back", "previous", pygame.K_LEFT, max(board.ply - 1, 0)),
        ("One move on", "next", pygame.K_RIGHT, min(board.ply + 1, last)),
        ("To the end", "last", pygame.K_END, last),
    )
    cells = columns(cut_bottom(area, 32, 4), len(steps) + view.can_flip)
    for cell, (label, icon, key, ply) in zip(cells, steps, strict=False):
        if button(ui, cell, label, icon, "quiet", ply != board.ply, icon_only=True) or ui.key(key):
            board.show(ply)
    if view.can_flip and (
        button(ui, cells[-1], "Turn the board", "flip", "quiet", icon_only=True) or ui.key(pygame.K_f)
    ):
        view.flipped = not view.flipped
