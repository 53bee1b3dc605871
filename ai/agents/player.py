"""An agent's file as a player, on Kaggle's clock."""

from pathlib import Path
from typing import Any

import numpy as np

from ai.agents.process import AgentProcess, EndedError
from ai.cancel import NEVER, Cancel
from ai.games.catalog import profile_of
from ai.players.base import Forfeit, Player
from game.base import Game
from game.errors import UserError
from game.state import NO_MOVE, Ints, Ratings, State, States

ACT_TIMEOUT = 2
BANK = 60
_SLACK = 0.5  # before its process is ended; a move that comes within it still forfeits


class Clock:
    """What all of an agent's moves have taken."""

    moves = 0
    seconds = longest = 0.0
    least_bank: float = BANK


class AgentPlayer(Player):
    varies = False  # as far as anyone can tell
    remembers = True

    def __init__(self, game: Game, path: Path, python: str = "") -> None:
        super().__init__(game)
        if not path.is_file():
            raise UserError(f"there is no agent's file {path}")
        self.path, self.clock = path, Clock()
        self._python, self._protocol = python, profile_of(game).agent_protocol()
        self._configuration = {"episodeSteps": 1000, "actTimeout": ACT_TIMEOUT, "runTimeout": 1200}
        self._configuration |= {
            "agentTimeout": BANK,
            "timeout": ACT_TIMEOUT,
            **self._protocol.configuration(),
        }
        self._process: AgentProcess | None = None
        self._in_a_game = self._loaded = False
        self._bank: float = BANK

    def begin_game(self) -> None:
        self._in_a_game, self._loaded = True, False

    def end_game(self) -> None:
        self._in_a_game = False

    def close(self) -> None:
        if self._process:
            self._process.close()
        self._process = None

    def rate(self, states: States, rng: np.random.Generator, cancel: Cancel = NEVER) -> Ratings:
        actions = self.choose(states, rng, cancel)[:, None]
        return np.where(
            actions == NO_MOVE, -np.inf, self._legal_only(states, self.game.moves(states) == actions)
        )

    def choose(self, states: States, rng: np.random.Generator, cancel: Cancel = NEVER) -> Ints:
        """Outside a game, each position is the first of a game of its own."""
        return np.array([self._move(state, cancel) for state in states], np.int64)

    def _move(self, state: State, cancel: Cancel) -> int:
        cancel.check()
        new_game = not (self._in_a_game and self._loaded and self._process)
        self._bank, self._loaded = BANK if new_game else self._bank, True
        self._process = process = self._process or AgentProcess(self.path, self._python)
        request = {
            "new_game": new_game,
            "observation": {"remainingOverageTime": self._bank, **self._protocol.observation(state)},
            "configuration": {**self._configuration, "__raw_path__": str(self.path)},
        }
        try:
            self._process = None  # unless it answers
            reply = process.ask(request, ACT_TIMEOUT + self._bank + _SLACK, cancel)
        except EndedError as error:
            return self._forfeit(str(error), process.last_output())
        self._process = process
        return self._judge(state, reply)

    def _judge(self, state: State, reply: dict[str, Any]) -> int:
        clock, seconds = self.clock, reply["seconds"]
        self._bank -= max(0, seconds - ACT_TIMEOUT)
        clock.moves, clock.seconds = clock.moves + 1, clock.seconds + seconds
        clock.longest, clock.least_bank = max(clock.longest, seconds), min(clock.least_bank, self._bank)
        if self._bank < 0:
            return self._forfeit("ran out of time")
        if "error" in reply:
            return self._forfeit(f"failed with {reply['error']}", reply["traceback"])
        if "wrong" in reply:
            return self._forfeit(f"returned {reply['wrong']}, which is not {self._protocol.answer}")
        try:
            return self._protocol.action(state, reply["action"])
        except UserError as error:
            return self._forfeit(f"returned {reply['action']!r:.40}: {error}")

    def _forfeit(self, cause: str, detail: str = "") -> int:
        self.forfeit = Forfeit(" ".join(cause.split())[:160], detail[-4000:])
        return NO_MOVE
