"""Computer players, made and asked for their moves off the main thread."""

import threading
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ai.agents.registry import require_added
from ai.cancel import Cancel
from ai.jobs import Job
from ai.judge.matches import next_moves, play_move
from ai.players.base import Forfeit, Player
from ai.players.catalog import make_player
from game.base import Game, to_move
from game.record import Record
from game.saved import PERSON
from game.state import NO_MOVE, States
from ui import words


class Seats:
    def __init__(self, game: Game, names: tuple[str, str]) -> None:
        self.game, self.names = game, names
        self.failure: str | None = None
        self.cold = True
        """Until the first move, which on the very first start waits for the compiler."""
        self.thoughts: dict[bytes, dict[str, NDArray[Any]]] = {}
        """By position."""
        self.forfeit: Forfeit | None = None
        self._estimated, self._begun = [False, False], False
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

    def play(self, record: Record, action: int) -> None:
        """A move, or the NO_MOVE that `move` gives for an agent that has forfeited."""
        if action != NO_MOVE:
            record.play(action)
        elif player := self._players[record.side]:
            play_move(record, player, action)
            self.forfeit = player.forfeit

    def new_game(self) -> None:
        self.thoughts.clear()
        self._begun, self.forfeit = False, None

    def close(self) -> None:
        self.forget()
        Job(self._close_players)

    def _close_players(self, _cancel: Cancel) -> None:
        with self._one_at_a_time:
            for player in filter(None, self._players):
                player.close()

    def _seat(self, name: str) -> Player | None:
        require_added(name)  # the name may have come out of a saved game
        return make_player(self.game, name) if name != PERSON else None

    def _think(self, states: States, ply: int, cancel: Cancel) -> int:
        with self._one_at_a_time:
            self._players = self._players or [self._seat(name) for name in self.names]
            for seated in () if self._begun else filter(None, self._players):
                seated.begin_game()
            self._begun = True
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
