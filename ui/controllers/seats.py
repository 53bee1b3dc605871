"""Computer players, made and asked for their moves off the main thread."""

import threading
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ai.cancel import Cancel
from ai.jobs import Job
from ai.judge.matches import next_moves
from ai.players.base import Player
from ai.players.catalog import make_player
from game.base import Game, to_move
from game.record import Record
from game.saved import PERSON
from game.state import States
from ui import words


class Seats:
    def __init__(self, game: Game, names: tuple[str, str]) -> None:
        self.game, self.names = game, names
        self.failure: str | None = None
        self.cold = True
        """Until the first move, which on the very first start waits for the compiler."""
        self.thoughts: dict[bytes, dict[str, NDArray[Any]]] = {}
        """By position."""
        self._estimated = [False, False]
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

    @property
    def thinking(self) -> bool:
        return self._job is not None and not self._job.done

    def title(self, side: int) -> str:
        """`perfect` owns up when its last move was not."""
        return words.player_title(self.names[side]) + ", estimating" * self._estimated[side]

    def forget(self) -> None:
        """The position has changed."""
        if self._job:
            self._job.cancel()
        self._job = self.failure = None

    def _think(self, states: States, ply: int, cancel: Cancel) -> int:
        with self._one_at_a_time:
            self._players = self._players or [
                make_player(self.game, name) if name != PERSON else None for name in self.names
            ]
            side = int(to_move(states[0]))
            player, rival = self._players[side], self._players[1 - side]
            assert player
            player.thoughts, player.estimates = {}, 0
            if rival:
                actions = next_moves(player, rival, states, ply, self._rng, cancel)
            else:
                actions = player.choose(states, self._rng, cancel)
            self.thoughts[states.tobytes()], self.cold = player.thoughts, False
            self._estimated[side] = bool(player.estimates)
            return int(actions[0])
