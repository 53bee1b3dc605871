"""Fox and Hounds as a `Game`: its starts, its notation and its endings."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from game.base import Cell, Game, Outcome, Reading
from game.encoding import Encoding
from game.errors import IllegalMoveError, NotationError, UserError, quoted
from game.foxhounds import biel, planes, relative
from game.foxhounds.rules import (
    FOX,
    HOUNDS,
    OFF_BOARD,
    SQUARES,
    TARGET,
    Forces,
    file_and_rank,
    lowest_rank,
    settle,
    square_at,
)
from game.lines import fields_of
from game.state import HEADER, ONGOING, SIDE, Floats, State, States

FOX_STARTS = ("a8", "c8", "e8", "g8")
TWO_FOXES = "2v7"
_FILES = "abcdefgh"


class Variant(NamedTuple):
    start: str
    board: str = ""
    """Variants with the same board differ only in their start."""
    title: str = ""


VARIANTS = {
    **{square: Variant(f"{square} b1,d1,f1,h1 f") for square in FOX_STARTS},
    TWO_FOXES: Variant("a8,g8 b1,d1,f1,h1,c2,e2,g2 f", TWO_FOXES, "two foxes"),
}


class FoxAndHounds(Game):
    family = "fox-hounds"
    title = "Fox and Hounds"
    rules: Forces
    columns = rows = 8
    num_actions = 4 * SQUARES
    opening_plies = (0, 2, 4, 6, 8)  # the fox's: one careless move would lose the game for the hounds

    def __init__(self, variant: str = FOX_STARTS[0]) -> None:
        if variant not in VARIANTS:
            choices = ", ".join(VARIANTS)
            raise NotationError(f"fox-hounds has no variant {quoted(variant)}: choose from {choices}")
        self._start, board, title = VARIANTS[variant]
        self.rules = Forces(*(field.count(",") + 1 for field in self._start.split()[:2]))
        self.name = self.family if variant == FOX_STARTS[0] else f"{self.family}:{variant}"
        self.board = f"{self.family}:{board}" if board else self.family
        self.board_title = f"{self.title}, {title}" if title else self.title
        self.sides = ("Fox" if self.rules.foxes == 1 else "Foxes", "Hounds")
        self.max_moves = max(4 * self.rules.foxes, 2 * self.rules.hounds)
        self.max_plies = 2 * 7 * self.rules.hounds + 1  # a hound has seven steps at most

    def start(self) -> State:
        return self._unsettled(self._start)

    @property
    def usual_plies(self) -> int:
        return 11 * self.rules.hounds

    def siblings(self) -> Sequence[Game]:
        return [game for game in map(FoxAndHounds, VARIANTS) if game.board == self.board]

    def encoding(self, name: str) -> Encoding:
        if name == "biel":
            return biel.BielEncoding(
                self, (8, 8, 1), biel.numbered_board, span=(-self.rules.foxes, self.rules.hounds)
            )
        if name == "relative":
            return relative.RelativeEncoding(self, (8, 4, relative.PLANES), relative.relative_planes)
        if name not in planes.PLANES_OF:
            raise UserError(f"encoding: {self.title} has no {quoted(name)}")
        return Encoding(self, (8, 4, planes.PLANES_OF[name]), planes.planes, outputs_per_cell=4)

    def advance(self, before: States, after: States) -> Floats:
        foxes = slice(HEADER, HEADER + self.rules.foxes)
        return ((before[:, foxes] // 4).astype(np.float32) - after[:, foxes] // 4).sum(axis=1)

    def read_position(self, text: str) -> Reading:
        state = self._unsettled(text)
        settle(self.rules, state)
        return Reading(state)

    def recognise(self, text: str) -> Game | None:
        if not (
            found := re.match(r"([a-z]\d(?:,[a-z]\d)*) ([a-z]\d(?:,[a-z]\d)+)", " ".join(fields_of(text)))
        ):
            return None
        forces = tuple(field.count(",") + 1 for field in found.groups())
        return next((game for game in (self, *map(FoxAndHounds, VARIANTS)) if game.rules == forces), self)

    def position_of(self, pieces: Mapping[Cell, int], side: int) -> State:
        foxes, hounds = (
            [cell_name(cell) for cell, owner in pieces.items() if owner == which] for which in (FOX, HOUNDS)
        )
        if (len(foxes), len(hounds)) != self.rules:
            raise NotationError(
                f"this game has {self.rules.foxes} against {self.rules.hounds} pieces, "
                f"not {len(foxes)} against {len(hounds)}"
            )
        self.check_reachable(
            state := self.parse_position(f"{','.join(foxes)} {','.join(hounds)} {'fh'[side]}")
        )
        return state

    def can_hold(self, cell: Cell) -> bool:
        return square_at(*cell) != OFF_BOARD

    def check_reachable(self, state: State) -> None:
        fox, hound = (lowest_rank(self.rules, state, side) for side in (FOX, HOUNDS))
        if fox < hound - 1 or (fox == 0 and state[SIDE] == FOX):
            raise NotationError(
                f"no game reaches {quoted(self.format_position(state, []))}: the fox would have won before. "
                f"It starts on rank 8, and the hounds go up from rank 1, as in '{self._start}'"
            )

    def _unsettled(self, text: str) -> State:
        fields = fields_of(text)[:3]
        if len(fields) != 3 or fields[2] not in ("f", "h"):
            raise NotationError(f"{quoted(text)} is not a position such as '{self._start}'")
        foxes, hounds = ([_square(name) for name in field.split(",")] for field in fields[:2])
        if (len(foxes), len(hounds)) != self.rules:
            raise NotationError(
                f"{self.name} has {self.rules.foxes} against {self.rules.hounds} pieces, "
                f"but {quoted(text)} has {len(foxes)} against {len(hounds)}"
            )
        if len({*foxes, *hounds}) < len(foxes) + len(hounds):
            raise NotationError(f"{quoted(text)} puts two pieces on one square")
        return np.array(["fh".index(fields[2]), ONGOING, *foxes, *hounds], np.uint16)

    def format_position(self, state: State, actions: list[int]) -> str:
        foxes, hounds = (",".join(map(_square_name, squares)) for squares in self._squares(state))
        return f"{foxes} {hounds} {'fh'[state[SIDE]]}"

    def read_move(self, text: str) -> int:
        move = text.strip().lower()
        if len(move) != 4:
            raise NotationError(f"{quoted(text)} is not a move such as 'a8b7'")
        source, target = _square(move[:2]), _square(move[2:])
        for action in range(4 * source, 4 * source + 4):
            if TARGET[action] == target:
                return action
        raise IllegalMoveError(f"move {move} is illegal: a piece goes one square diagonally")

    def format_move(self, action: int) -> str:
        target = int(TARGET[action])
        return _square_name(action // 4) + ("--" if target == OFF_BOARD else _square_name(target))

    def pieces(self, state: State) -> dict[Cell, int]:
        by_side = enumerate(self._squares(state))
        return {file_and_rank(square): side for side, squares in by_side for square in squares}

    def move_cells(self, state: State, action: int) -> tuple[Cell | None, Cell]:
        return file_and_rank(action // 4), file_and_rank(int(TARGET[action]))

    def _squares(self, state: State) -> tuple[list[int], list[int]]:
        squares = state[HEADER:].tolist()
        return squares[: self.rules.foxes], squares[self.rules.foxes :]

    def _explain(self, state: State, winner: int | None) -> Outcome:
        foxes, hounds = self._squares(state)
        if winner == HOUNDS:
            reason = "The fox is trapped." if len(foxes) == 1 else "Both foxes are trapped."
            return Outcome(HOUNDS, reason, tuple(map(file_and_rank, foxes)))
        leader = file_and_rank(min(foxes))
        the_fox = "The fox" if len(foxes) == 1 else "A fox"
        if leader[1] == 0:
            return Outcome(FOX, f"{the_fox} reached the far side.", (leader,))
        if leader[1] < min(hounds) // 4:
            return Outcome(FOX, f"{the_fox} slipped past every hound.", (leader,))
        return Outcome(FOX, "The hounds have no move left.", tuple(map(file_and_rank, hounds)))


def _square(name: str) -> int:
    if not re.fullmatch("[a-h][1-8]", name):
        raise NotationError(f"{quoted(name)} is not a square from a1 to h8")
    square = square_at(_FILES.index(name[0]), int(name[1]) - 1)
    if square == OFF_BOARD:
        raise NotationError(f"{name} is a dark square, and the game is played on the light ones")
    return square


def _square_name(square: int) -> str:
    return cell_name(file_and_rank(square))


def cell_name(cell: Cell) -> str:
    return f"{_FILES[cell[0]]}{cell[1] + 1}"
