"""One game as it is played: its moves, and every position on the way."""

from collections.abc import Iterable

import numpy as np

from game.base import Game, Outcome, to_move
from game.errors import IllegalMoveError
from game.state import State


class Record:
    def __init__(self, game: Game, actions: Iterable[int] = (), start: State | None = None) -> None:
        self.game = game
        self.actions: list[int] = []
        self.states = [game.start() if start is None else start]
        self.conceded: Outcome | None = None
        """Set where the game ended off the board, as by a resignation."""
        for action in actions:
            self.play(action)

    @classmethod
    def at(cls, game: Game, position: str) -> "Record":
        """With the moves that led there, if the notation has them."""
        reading = game.read_position(position)
        return cls(game, reading.actions, reading.start)

    @classmethod
    def typed(cls, game: Game, position: str) -> "Record":
        """For a position that a user gives, which must be one that can come about."""
        record = cls.at(game, position.removeprefix("\ufeff"))
        game.check_reachable(record.state)
        return record

    def up_to(self, ply: int | None) -> "Record":
        """A copy of its first plies or, with None, of all of it."""
        copy = Record(self.game, self.actions[:ply], self.states[0])
        copy.conceded = self.conceded if ply is None else None
        return copy

    def side_at(self, ply: int) -> int:
        return int(to_move(self.states[ply]))

    @property
    def state(self) -> State:
        return self.states[-1]

    @property
    def side(self) -> int:
        return self.side_at(-1)

    @property
    def outcome(self) -> Outcome | None:
        return self.conceded or self.game.outcome(self.state)

    def moves(self) -> list[str]:
        return [self.game.format_move(action) for action in self.actions]

    def position(self, ply: int) -> str:
        return self.game.format_position(self.states[ply], self.actions[:ply])

    def play(self, action: int) -> None:
        if self.conceded:
            raise IllegalMoveError(f"move {self.game.format_move(action)} is illegal: the game is over")
        self.states.append(self.game.step(self.state[None], np.array([action]))[0])
        self.actions.append(int(action))

    def rewind(self, ply: int) -> None:
        """Takes back every move after the first `ply`."""
        del self.actions[ply:], self.states[ply + 1 :]
        self.conceded = None

    def resign(self, side: int) -> None:
        self.conceded = Outcome(1 - side, f"{self.game.sides[side]} resigned.")
