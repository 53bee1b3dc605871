"""Connect X as a `Game`: its sizes, its notation and its endings."""

import re

import numpy as np

from game.base import Cell, Game, Outcome
from game.connectx import planes
from game.connectx.rules import CONNECT_X, landing, run_length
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
    position_fields = 1
    symmetric = True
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
        self.rules = (CONNECT_X, columns, rows, in_a_row)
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
            raise UserError(f"encoding: {quoted(name)} is for Fox and Hounds only")
        shape = (self.rows, self.columns, planes.PLANES_OF[name])
        return Encoding(self, shape, planes.planes, column_plane=planes.LANDING)

    def mirror(self, states: States) -> States:
        flipped = HEADER + np.arange(2 * self.columns).reshape(2, -1)[:, ::-1]
        return np.ascontiguousarray(states[:, np.r_[:HEADER, flipped.ravel()]])

    def parse_position(self, text: str) -> State:
        states = self.start()[None]
        for action in self.read_moves(text):
            states = self.step(states, np.array([action]))
        return states[0]

    def read_moves(self, position: str) -> list[int]:
        field = self.position_in(position)
        rest = position.split()[1:]
        if (
            "," not in position
            and rest
            and all(re.fullmatch("[0-9]+", part) for part in rest)
            and len(rest) not in (1, 1 + self.columns)
        ):
            raise NotationError(
                f"{quoted(position)} has spaces between its moves: leave them out, or use commas"
            )
        if field in ("", "-"):
            return []
        columns = field.split(",") if self.columns > 9 or "," in field else list(field)
        if len(columns) > self.max_plies:
            raise NotationError(f"{quoted(position)} has more moves than the board has cells")
        return [self.read_move(column) for column in columns]

    def format_position(self, state: State, actions: list[int]) -> str:
        return ("," if self.columns > 9 else "").join(map(self.format_move, actions)) or "-"

    def read_move(self, text: str) -> int:
        if not re.fullmatch("[0-9]{1,2}", text.strip()) or not 1 <= int(text) <= self.columns:
            commas = "; on a board this wide, put commas between moves" if self.columns > 9 else ""
            raise NotationError(f"{quoted(text)} is not a column from 1 to {self.columns}{commas}")
        return int(text) - 1

    def format_move(self, action: int) -> str:
        return str(action + 1)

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
