"""Fox and Hounds in the window. Pieces slide, by click or by drag."""

import functools
import itertools
from collections.abc import Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING

import pygame
from pygame import FRect, Surface

from ui.games.base import BoardView, Cell, GameUi, Move, Picture, RulesCard, pieces_in
from ui.kit.canvas import rounded_box
from ui.kit.frame import Ui
from ui.kit.layout import inset
from ui.kit.theme import COLOURS
from ui.kit.widgets import labelled, segmented
from ui.kit.wood import add_grain

if TYPE_CHECKING:
    from game.base import Game


@dataclass
class CheckeredView(BoardView):
    _selected: Cell | None = None
    _dragging: bool = False
    _dropped: Move | None = None

    piece_art = ("fox", "hound")
    can_flip = True
    border = 0.3

    def seconds_for(self, move: Move) -> float:
        return 0 if move == self._dropped else 0.2

    def label_spot(self, move: Move, others: Collection[Move]) -> FRect:
        """Two pieces can share a target. Each then gets the corner by which it comes in."""
        area = self.cell_area(move[1])
        if not move[0] or sum(other[1] == move[1] for other in others) < 2:
            return area
        leftmost = self.cell_area(move[0]).x < area.x
        return FRect(
            area.x + (0 if leftmost else 0.3 * area.w),
            area.y + leftmost * area.h / 2,
            0.7 * area.w,
            area.h / 2,
        )

    def draw(self, ui: Ui, area: FRect, picture: Picture) -> Move | None:
        box, cell, frame = self._place(ui, area)
        ui.surface.blit(_board(self.columns, cell, frame, picture.dark_squares), box)
        move = self._listen(ui, picture)
        if picture.coordinates:
            self._draw_coordinates(ui, frame / ui.scale)
        for marked in picture.last_move or ():
            self._tint(ui, marked, 70)
        self._tint(ui, self._selected, 130)
        self._draw_targets(ui, picture)
        self._draw_pieces(ui, picture)
        return move

    def _listen(self, ui: Ui, picture: Picture) -> Move | None:
        """With only one piece to move, it is selected already, and a click on a target is enough."""
        movable = {source for source, _ in picture.legal}
        if self._selected not in movable:
            self._selected, self._dragging = next(iter(movable)) if len(movable) == 1 else None, False
        under = self.cell_under(ui)
        move = (self._selected, under) if under else None
        carried, self._dragging = self._dragging, self._dragging and ui.held
        if move in picture.legal and (ui.pressed or (ui.released and carried)):
            self._selected, self._dropped = None, move if carried else None
            return move
        if ui.pressed and under in movable:
            self._selected, self._dragging = under, True
        elif ui.pressed and len(movable) > 1:
            self._selected = None
        return None

    def _tint(self, ui: Ui, cell: Cell | None, alpha: int) -> None:
        if cell:
            box = ui.pixels(self.cell_area(cell))
            wash = Surface(box.size)
            wash.fill(COLOURS["accent"])
            wash.set_alpha(alpha)
            ui.surface.blit(wash, box)

    def _draw_targets(self, ui: Ui, picture: Picture) -> None:
        for source, target in picture.legal:
            area = self.cell_area(target)
            if source == self._selected and picture.show_targets:
                ui.dot(area.center, area.w * (0.2 if ui.hovering(area) else 0.14), "target", 120)
            elif source and self._selected is None and ui.hovering(self.cell_area(source)):
                self._tint(ui, source, 30)

    def _draw_pieces(self, ui: Ui, picture: Picture) -> None:
        source, arriving = picture.last_move or (None, None)
        carried = self._selected if self._dragging else None
        for cell in sorted(picture.pieces, key=lambda cell: cell in (carried, arriving)):
            area = self.cell_area(cell)
            if cell in picture.decisive and picture.arrival == 1:
                ui.dot(area.center, area.w * 0.5, "accent", width=area.w * 0.06)
            if cell == carried and not area.collidepoint(ui.mouse):
                ui.art(self.piece_art[picture.pieces[cell]], inset(area, area.w * 0.06), alpha=70)
                area.center = ui.mouse
            elif source and cell == arriving:
                way_to_go = (1 - picture.arrival) ** 3
                area = self.cell_area(
                    (cell[0] + (source[0] - cell[0]) * way_to_go, cell[1] + (source[1] - cell[1]) * way_to_go)
                )
            ui.art(self.piece_art[picture.pieces[cell]], inset(area, area.w * 0.06))

    def _draw_coordinates(self, ui: Ui, frame: float) -> None:
        for index in range(self.columns):
            area = self.cell_area((index, index))
            below, beside = (
                FRect(area.x, self._grid.bottom, area.w, frame),
                FRect(self._grid.x - frame, area.y, frame, area.h),
            )
            ui.text("abcdefgh"[index], below, "small", "light_wood", "centre")
            ui.text(str(index + 1), beside, "small", "light_wood", "centre")


@functools.lru_cache(maxsize=4)
def _board(size: int, cell: int, frame: int, dark_squares: bool) -> Surface:
    board = Surface((size * cell + 2 * frame,) * 2, pygame.SRCALPHA)
    rounded_box(board, board.get_rect(), "frame_wood", frame // 2)
    for across, down in itertools.product(range(size), repeat=2):
        wood = "dark_wood" if (across + down + dark_squares) % 2 else "light_wood"
        board.fill(COLOURS[wood], (frame + across * cell, frame + down * cell, cell, cell))
    add_grain(board)
    return board


def _pick_start(ui: Ui, form: FRect, game: "Game") -> str:
    from game.foxhounds.game import VARIANTS, FoxAndHounds

    options = {
        FoxAndHounds(name).name: variant.title.capitalize() or name for name, variant in VARIANTS.items()
    }
    return segmented(ui, labelled(ui, form, "The fox starts on"), options, game.name)


def _caution(game: "Game", opponent: str, side: object) -> str:
    hopeless = game.rules.foxes == 1 and opponent in ("expert", "perfect") and side != 1
    return "Flawless hounds always win. For a chance as the fox, choose a lower level." if hopeless else ""


_CARDS = (
    RulesCard(
        "Step diagonally",
        "The fox moves first, and may go forwards or back. A hound only goes forwards. Nothing is captured.",
        Picture(pieces_in(".....", ".x...", ".....", ".....", "..o.o")),
        [((1, 3), target) for target in ((0, 4), (2, 4), (0, 2), (2, 2))],
    ),
    RulesCard(
        "The fox escapes",
        "It wins once it is past every hound or on their home row, or when the hounds cannot move.",
        Picture(pieces_in(".....", ".o.o.", "o...o", ".x...", "....."), decisive=[(1, 1)]),
    ),
    RulesCard(
        "The hounds trap it",
        "They win when the fox has no move. Keep them in a line, and leave no gap.",
        Picture(pieces_in("..x..", ".o.o.", "o.o..", ".....", "....."), decisive=[(2, 4)]),
    ),
)


FOX_AND_HOUNDS = GameUi(
    CheckeredView,
    lambda _game: (
        "Pieces step diagonally, and hounds only forwards. "
        "A fox wins by getting past the hounds. They win by leaving it no move."
    ),
    _CARDS,
    (5, 5),
    "With two foxes against seven hounds, one piece moves in a turn. Either fox getting through wins, "
    "and the hounds must leave both without a move.",
    _pick_start,
    _caution,
)
