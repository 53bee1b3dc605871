"""Computer players, made and asked for their moves off the main thread."""

import threading

import numpy as np

from ai.cancel import Cancel
from ai.jobs import Job
from ai.judge.matches import next_moves
from ai.players.base import Player
from ai.players.catalog import make_player
from game.base import Game
from game.record import Record
from game.state import States


class Seats:
    def __init__(self, game: Game, names: tuple[str | None, str | None]) -> None:
        """None is a person."""
        self.game, self.names = game, names
        self.failure: str | None = None
        self._players: list[Player | None] = []
        self._rng = np.random.default_rng()
        self._one_at_a_time = threading.Lock()  # a cancelled search may still be winding down
        self._job: Job[int] | None = None

    def move(self, record: Record) -> int | None:
        """Asks for the move of the side to move, or returns it once it is there."""
        if self._job is None:
            states, ply = record.state[None].copy(), len(record.actions)
            self._job = Job(lambda cancel: self._think(states, ply, cancel))
        if self._job.done:
            self.failure = self._job.failure
        return self._job.result

    def forget(self) -> None:
        """The position has changed."""
        if self._job:
            self._job.cancel()
        self._job = self.failure = None

    def _think(self, states: States, ply: int, cancel: Cancel) -> int:
        with self._one_at_a_time:
            self._players = self._players or [
                make_player(self.game, name) if name else None for name in self.names
            ]
            player, rival = self._players[ply % 2], self._players[1 - ply % 2]
            assert player
            if rival:
                return int(next_moves(player, rival, states, ply, self._rng, cancel)[0])
            return int(player.choose(states, self._rng, cancel)[0])
