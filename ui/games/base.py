"""What a game gives the window. A board view holds no rules: it is told the pieces and the legal moves."""

import itertools
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from pygame import FRect, Rect

from ui.kit.canvas import Point
from ui.kit.frame import Ui

if TYPE_CHECKING:
    from game.base import Game

Cell: TypeAlias = tuple[int, int]
Move: TypeAlias = tuple[Cell | None, Cell]


@dataclass(frozen=True)
class Picture:
    pieces: Mapping[Cell, int]
    side: int = 0
    legal: Collection[Move] = ()
    """What the user may play now."""
    last_move: Move | None = None
    arrival: float = 1.0
    """How far the last move has come, from 0 to 1."""
    decisive: Collection[Cell] = ()
    coordinates: bool = False
    show_targets: bool = True
    dark_squares: bool = False


@dataclass
class BoardView(ABC):
    columns: int
    rows: int
    flipped: bool = False
    extent: FRect = field(default_factory=FRect)
    """Where it was last drawn, with its frame."""
    _grid: FRect = field(default_factory=FRect)

    piece_art = ("", "")
    can_flip = False
    border = 0.0
    """The frame's width, in cells."""
    headroom = 0.0
    footroom = 0.0
    """Room above and below the frame, in cells."""

    @abstractmethod
    def draw(self, ui: Ui, area: FRect, picture: Picture) -> Move | None:
        """Returns the legal move that the user has just made, if any."""

    @abstractmethod
    def seconds_for(self, move: Move) -> float: ...

    @abstractmethod
    def label_spot(self, move: Move, others: Collection[Move]) -> FRect:
        """Room for a word about the move, within one cell and apart from that of the others."""

    def mark(self, ui: Ui, move: Move, side: int) -> None:
        """Points a move out, with a faint piece where it would end."""
        source, target = move
        area = self.cell_area(target)
        ui.art(self.piece_art[side], area.scale_by(0.72), alpha=120)
        for cell in filter(None, (source, target)):
            ui.dot(self.cell_area(cell).center, area.w * 0.47, "hint", width=area.w * 0.06)

    def point_out(self, ui: Ui, cell: Cell, colour: str, number: int | None = None) -> None:
        area = self.cell_area(cell)
        ui.dot(area.center, area.w * 0.36, colour, 70)
        ui.dot(area.center, area.w * 0.36, colour, width=area.w * 0.06)
        if number:
            ui.dot(area.center, 12, "background")
            ui.text(str(number), area, "small", align="centre", bold=True)

    def cell_under(self, ui: Ui) -> Cell | None:
        cells = itertools.product(range(self.columns), range(self.rows)) if ui.hovering(self._grid) else ()
        return next((cell for cell in cells if self.cell_area(cell).collidepoint(ui.mouse)), None)

    def aspect(self) -> float:
        return (self.columns + 2 * self.border) / (
            self.rows + 2 * self.border + self.headroom + self.footroom
        )

    def _place(self, ui: Ui, area: FRect) -> tuple[Rect, int, int]:
        """Fits the board into the area. Returns its box, a cell's size and the frame's, in pixels."""
        room = ui.pixels(area)
        cell = max(2, int(min(room.w, room.h * self.aspect()) / (self.columns + 2 * self.border)))
        frame = int(cell * self.border)
        box = Rect(0, 0, self.columns * cell + 2 * frame, self.rows * cell + 2 * frame)
        box.center = (room.centerx, room.centery + int(cell * (self.headroom - self.footroom) / 2))
        self.extent = ui.units(box)
        self._grid = ui.units(box.inflate(-2 * frame, -2 * frame))
        return box, cell, frame

    def cell_area(self, cell: Point) -> FRect:
        """Fractions of a cell are allowed."""
        size = self._grid.w / self.columns
        across, down = cell[0], self.rows - 1 - cell[1]
        if self.flipped:
            across, down = self.columns - 1 - across, cell[1]
        return FRect(self._grid.x + across * size, self._grid.y + down * size, size, size)


class RulesCard(NamedTuple):
    title: str
    text: str
    picture: Picture
    moves: Sequence[Move] = ()


@dataclass(frozen=True)
class GameUi:
    view: type[BoardView]
    how_to_play: Callable[["Game"], str]
    cards: Sequence[RulesCard]
    card_size: tuple[int, int]
    """The columns and rows of the cards' boards."""
    footnote: str = ""
    pick_variant: Callable[[Ui, FRect, "Game"], str] = lambda _ui, _form, game: game.name
    """Cuts its controls off a form, and returns the name of the chosen game."""
    caution: Callable[["Game", str, object], str] = lambda _game, _opponent, _side: ""
    """A word before a game against that opponent, in which the user takes that side."""


def pieces_in(*rows: str) -> dict[Cell, int]:
    """Top row first. x is the first side, and o the second."""
    cells = (
        (column, row, mark) for row, line in enumerate(reversed(rows)) for column, mark in enumerate(line)
    )
    return {(column, row): "xo".index(mark) for column, row, mark in cells if mark != "."}
