"""Connect X in the window. Discs drop behind a wooden front."""

import functools
import itertools
import math
from collections.abc import Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING

import pygame
from pygame import FRect, Surface

from ui.games.base import BoardView, GameUi, Move, Picture, RulesCard, pieces_in
from ui.kit.canvas import circle, rounded_box
from ui.kit.frame import Ui
from ui.kit.layout import columns, cut_top, inset
from ui.kit.theme import PAD
from ui.kit.widgets import labelled, stepper
from ui.kit.wood import add_grain

if TYPE_CHECKING:
    from game.base import Game


_HOLE = 0.41  # its radius, in cells
_LANDS_AT = 0.78  # the rest of the move's time is a small bounce


@dataclass
class UprightView(BoardView):
    piece_art = ("red", "yellow")
    border = 0.25
    headroom = 0.95

    def seconds_for(self, move: Move) -> float:
        return 0.17 * math.sqrt(self.rows - move[1][1]) + 0.05

    def label_spot(self, move: Move, others: Collection[Move]) -> FRect:
        return self.cell_area(move[1])

    def draw(self, ui: Ui, area: FRect, picture: Picture) -> Move | None:
        self.footroom = 0.03 * max(self.columns, self.rows + 2) * picture.coordinates
        box, cell, frame = self._place(ui, area)
        ui.box(self._grid, "hole", 0)
        self._draw_discs(ui, picture)
        move = self._offer_moves(ui, picture)
        ui.surface.blit(_front(self.columns, self.rows, cell, frame), box)
        size = cell / ui.scale
        if picture.arrival == 1:
            for marked in picture.decisive or (picture.last_move or ())[1:]:
                width = 0.07 if picture.decisive else 0.035
                ui.dot(self.cell_area(marked).center, size * (_HOLE + width / 2), "text", width=size * width)
        for column in range(self.columns) if picture.coordinates else ():
            label = FRect(self.cell_area((column, 0)).x, self.extent.bottom + 2, size, 18)
            ui.text(str(column + 1), label, "small", "muted", "centre")
        return move

    def _above(self) -> float:
        return self.rows + self.border - 0.03

    def _draw_discs(self, ui: Ui, picture: Picture) -> None:
        falling = picture.last_move[1] if picture.last_move else None
        dimming = bool(picture.decisive) and picture.arrival == 1
        for (column, row), side in picture.pieces.items():
            height = _height(self._above(), row, picture.arrival) if (column, row) == falling else row
            alpha = 150 if dimming and (column, row) not in picture.decisive else 255
            ui.art(self.piece_art[side], self._disc_area(column, height), alpha)

    def _offer_moves(self, ui: Ui, picture: Picture) -> Move | None:
        """A disc follows the mouse above the board, and falls where the button is let go."""
        for move in picture.legal:
            column, row = move[1]
            lane = self.cell_area((column, self._above())).union(self.cell_area((column, -self.border)))
            if column < 9 and ui.key(pygame.K_1 + column):
                return move
            if ui.hovering(lane):
                ui.art(self.piece_art[picture.side], self._disc_area(column, self._above()))
                if picture.show_targets:
                    ui.art(self.piece_art[picture.side], self._disc_area(column, row), alpha=70)
                if ui.clicked(self._grid.union(lane)):
                    return move
        return None

    def _disc_area(self, column: int, height: float) -> FRect:
        area = self.cell_area((column, height))
        return inset(area, area.w * 0.02)


def _height(start: float, end: float, arrival: float) -> float:
    if arrival < _LANDS_AT:
        return start + (end - start) * (arrival / _LANDS_AT) ** 2
    return end + 0.12 * math.sin(math.pi * (arrival - _LANDS_AT) / (1 - _LANDS_AT))


@functools.lru_cache(maxsize=4)
def _front(columns: int, rows: int, cell: int, frame: int) -> Surface:
    front = Surface((columns * cell + 2 * frame, rows * cell + 2 * frame), pygame.SRCALPHA)
    rounded_box(front, front.get_rect(), "dark_wood", frame)
    radius = round(cell * _HOLE)
    rim, hole = circle(radius + max(1, cell // 28), "frame_wood"), circle(radius, "hole").copy()
    hole.fill(
        (0, 0, 0, 255), special_flags=pygame.BLEND_RGBA_MULT
    )  # so that it takes away nothing but opacity
    for across, down in itertools.product(range(columns), range(rows)):
        centre = (frame + across * cell + cell // 2, frame + down * cell + cell // 2)
        front.blit(rim, rim.get_rect(center=centre))
        front.blit(hole, hole.get_rect(center=centre), special_flags=pygame.BLEND_RGBA_SUB)
    add_grain(front)
    return front


def _pick_size(ui: Ui, form: FRect, game: "Game") -> str:
    from game.connectx.game import MAX_SIZE, MIN_IN_A_ROW, MIN_SIZE

    across, down, in_a_row = game.rules
    first, second, third = columns(cut_top(form, 64, PAD), 3)
    across = stepper(ui, labelled(ui, first, "Columns"), "Columns", across, MIN_SIZE, MAX_SIZE)
    down = stepper(ui, labelled(ui, second, "Rows"), "Rows", down, MIN_SIZE, MAX_SIZE)
    longest = max(across, down)
    in_a_row = stepper(
        ui, labelled(ui, third, "In a row"), "In a row", min(in_a_row, longest), MIN_IN_A_ROW, longest
    )
    return f"{game.family}:{across}x{down}x{in_a_row}"


_CARDS = (
    RulesCard(
        "Drop a disc",
        "Red moves first. A disc falls to the lowest free place in its column.",
        Picture(pieces_in("..o..", ".xxo.")),
        [(None, (3, 1))],
    ),
    RulesCard(
        "Make a line",
        "The first to line up enough discs wins: across, upwards or on a slant.",
        Picture(pieces_in("...x.", "..xo.", ".xoo.", "xooxx"), decisive=[(0, 0), (1, 1), (2, 2), (3, 3)]),
    ),
    RulesCard(
        "Set a trap",
        "Threaten two places at once, and only one can be blocked. A full board is a draw.",
        Picture(pieces_in("..oo.", ".xxx.")),
        [(None, (0, 0)), (None, (4, 0))],
    ),
)

CONNECT_X = GameUi(
    UprightView,
    lambda game: (
        f"Take turns to drop a disc. The first to line up {game.rules.in_a_row}, "
        "across, upwards or on a slant, wins."
    ),
    _CARDS,
    (5, 4),
    "Connect Four is four in a row on 7 columns and 6 rows. You can choose any size up to 16 × 16, "
    "and any length of line.",
    _pick_size,
)
