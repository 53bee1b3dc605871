"""A game in progress, in the manual's notation."""

import base64
import io
from typing import Self

from game.base import Outcome
from game.catalog import load_game
from game.errors import UserError
from game.picture import picture
from game.record import Record
from game.state import NO_MOVE


class Board:
    def __init__(self, game: str = "connectx", position: str | None = None, first_column: int = 1) -> None:
        """`position` is in any notation that `foxfour solve` reads. Without one, it is the start."""
        rules = load_game(game).counting_from(first_column)
        self._record = Record(rules) if position is None else Record.typed(rules, str(position))

    @classmethod
    def _of(cls, record: Record) -> Self:
        board = cls.__new__(cls)
        board._record = record
        return board

    @property
    def game(self) -> str:
        return self._record.game.name

    @property
    def position(self) -> str:
        return self._record.position(len(self._record.actions))

    @property
    def moves(self) -> list[str]:
        """Those played so far, as far as they are known."""
        return self._record.moves()

    @property
    def turn(self) -> int:
        """0 if the side that began is to move, else 1."""
        return self._record.side

    @property
    def pieces(self) -> dict[tuple[int, int], int]:
        """The side that holds each (column, row), counted from 0 at the bottom left."""
        return self._record.game.pieces(self._record.state)

    @property
    def legal_moves(self) -> list[str]:
        game = self._record.game
        return [game.format_move(a) for a in game.moves(self._record.state[None])[0].tolist() if a != NO_MOVE]

    @property
    def outcome(self) -> Outcome | None:
        """None while the game goes on. Its `winner` is 0, 1 or None, and its `reason` a sentence."""
        return self._record.outcome

    def push(self, move: str) -> None:
        self._record.play(self._record.game.read_move(str(move)))

    def pop(self) -> str:
        """Takes the last move back, and returns it."""
        if not self._record.actions:
            raise UserError("there is no move to take back")
        move = self._record.game.format_move(self._record.actions[-1])
        self._record.rewind(len(self._record.actions) - 1)
        return move

    def copy(self) -> Self:
        return self._of(self._record.up_to(None))

    def __repr__(self) -> str:
        counting = getattr(self._record.game, "first_column", 1)
        return (
            f"Board({self.game!r}, {self.position!r}{'' if counting == 1 else f', first_column={counting}'})"
        )

    def __str__(self) -> str:
        """x is the side that began."""
        game, marks = self._record.game, {cell: "xo"[side] for cell, side in self.pieces.items()}
        rows = reversed(range(game.rows))
        return "\n".join(
            " ".join(marks.get((column, row), ".") for column in range(game.columns)) for row in rows
        )

    def _repr_png_(self) -> str:
        from matplotlib.image import imsave

        imsave(file := io.BytesIO(), picture(self._record.game, self._record.state), format="png")
        return base64.b64encode(file.getvalue()).decode()
