"""Connect X as a `Game`: its sizes, its notation and its endings."""

import copy
import re
from collections.abc import Mapping

import numpy as np

from game.base import Cell, Game, Outcome, Reading
from game.connectx import grids, notation, planes
from game.connectx.rules import Size, landing, run_length
from game.encoding import Encoding
from game.errors import NotationError, UserError, quoted
from game.state import HEADER, State, States

MIN_SIZE = 3
MAX_SIZE = 16
MIN_IN_A_ROW = 2


class ConnectX(Game):
    family = "connectx"
    title = "Connect X"
    sides = ("Red", "Yellow")
    colours = ((228, 80, 66), (244, 200, 66))
    checkered = False
    rules: Size
    first_column = 1
    pieces_show_the_turn = symmetric = True
    opening_plies = (0, 1, 2)

    def __init__(self, columns: int = 7, rows: int = 6, in_a_row: int = 4) -> None:
        for what, size in (("columns", columns), ("rows", rows)):
            if not MIN_SIZE <= size <= MAX_SIZE:
                raise NotationError(f"a board has {MIN_SIZE} to {MAX_SIZE} {what}, not {size}")
        if not MIN_IN_A_ROW <= in_a_row <= max(columns, rows):
            raise NotationError(
                f"a line on a {columns}x{rows} board is {MIN_IN_A_ROW} to {max(columns, rows)} long, "
                f"not {in_a_row}"
            )
        self.columns, self.rows, self.in_a_row = columns, rows, in_a_row
        self.rules = Size(columns, rows, in_a_row)
        self.name = self.board = f"{self.family}:{columns}x{rows}x{in_a_row}"
        self.board_title = f"{self.title}, {columns} × {rows}, {in_a_row} in a row"
        self.num_actions = self.max_moves = columns
        self.max_plies = columns * rows

    @classmethod
    def of_size(cls, size: str = "7x6x4") -> "ConnectX":
        numbers = re.fullmatch(r"([0-9]{1,6})[x×]([0-9]{1,6})[x×]([0-9]{1,6})", size)
        if not numbers:
            raise NotationError(f"{quoted(size)} is not a size such as 7x6x4 (columns, rows, in a row)")
        return cls(*map(int, numbers.groups()))

    def start(self) -> State:
        return np.zeros(HEADER + 2 * self.columns, np.uint16)

    def encoding(self, name: str) -> Encoding:
        if name not in planes.PLANES_OF:
            raise UserError(
                f"encoding: {self.title} has {', '.join(planes.PLANES_OF)}, and no {quoted(name)}"
            )
        shape = (self.rows, self.columns, planes.PLANES_OF[name])
        return Encoding(self, shape, planes.planes, column_plane=planes.LANDING)

    def mirror(self, states: States) -> States:
        flipped = HEADER + np.arange(2 * self.columns).reshape(2, -1)[:, ::-1]
        return np.ascontiguousarray(states[:, np.r_[:HEADER, flipped.ravel()]])

    def read_position(self, text: str) -> Reading:
        return notation.read(self, text)

    def lines_in_position(self, line: str) -> int:
        return notation.lines_in_position(self, line)

    def recognise(self, text: str) -> Game | None:
        """A grid shows its own size."""
        if not notation.looks_like_one(text):
            return None
        rows = grids.rows_in(text) if "://" not in text and not text.lstrip().startswith("{") else []
        sizes = {(len(row), len(rows)) for row in rows}
        if len(sizes) == 1 and MIN_SIZE <= min(size := sizes.pop()) <= max(size) <= MAX_SIZE:
            return ConnectX(*size, min(self.in_a_row, max(size)))
        return self

    def counting_from(self, first_column: int) -> "ConnectX":
        game = copy.copy(self)
        game.first_column = first_column
        return game

    def position_of(self, pieces: Mapping[Cell, int], side: int) -> State:
        grid = np.zeros((self.rows, self.columns), np.int64)
        for (column, row), owner in pieces.items():
            grid[row, column] = 1 + owner
        return self.state_of(grid)

    def state_of(self, grid: grids.Grid) -> State:
        return grids.state_of(self.rules, grid, self.first_column)

    @property
    def has_one_digit_columns(self) -> bool:
        return self.columns + self.first_column <= 10

    def format_position(self, state: State, actions: list[int]) -> str:
        """As its moves or, for a game that began from a grid, as a grid."""
        if len(actions) != np.bitwise_count(state[HEADER:]).sum():
            return grids.as_text(grids.grid_of(self.rules, state))
        return ("" if self.has_one_digit_columns else ",").join(map(self.format_move, actions)) or "-"

    def is_column(self, text: str) -> bool:
        return (
            bool(re.fullmatch("[0-9]{1,2}", text.strip()))
            and 0 <= int(text) - self.first_column < self.columns
        )

    def read_move(self, text: str) -> int:
        if self.is_column(text):
            return int(text) - self.first_column
        hint = "" if self.has_one_digit_columns else "; on a board this wide, put commas between moves"
        if text.strip() == "0":
            hint = "; if yours count from 0, add --first-column 0"
        last = self.format_move(self.columns - 1)
        raise NotationError(f"{quoted(text)} is not a column from {self.first_column} to {last}{hint}")

    def format_move(self, action: int) -> str:
        return str(action + self.first_column)

    def _why_illegal(self, action: int) -> str:
        return "that column is full" if 0 <= action < self.columns else "there is no such column"

    def pieces(self, state: State) -> dict[Cell, int]:
        return {
            (column, row): side
            for side, masks in enumerate(state[HEADER:].reshape(2, -1).tolist())
            for column, mask in enumerate(masks)
            for row in range(self.rows)
            if mask >> row & 1
        }

    def move_cells(self, state: State, action: int) -> tuple[Cell | None, Cell]:
        return None, (action, landing(self.rules, state, action).bit_length() - 1)

    def _explain(self, state: State, winner: int | None) -> Outcome:
        if winner is None:
            return Outcome(None, "The board is full.")
        cells: list[Cell] = []
        for (column, row), side in self.pieces(state).items():
            for east, north in planes.DIRECTIONS if side == winner else ():
                length = 1 + run_length(self.rules, state, side, column, 1 << row, east, north)
                if length >= self.in_a_row:
                    cells += [(column + east * along, row + north * along) for along in range(length)]
        return Outcome(winner, f"{self.sides[winner]} has {self.in_a_row} in a row.", tuple(set(cells)))
