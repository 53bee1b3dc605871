"""The player that knows the solution."""

from contextlib import suppress

import numpy as np

from ai.cancel import NEVER, Cancel, Deadline, OutOfTimeError
from ai.players.base import Player, Ratings
from ai.players.levels import LevelPlayer
from ai.solvers.base import Solver
from game.base import Game
from game.state import States

SECONDS = 0.8


class PerfectPlayer(Player):
    """Where the solver runs out of time, or there is none, Expert's estimate decides."""

    def __init__(self, game: Game, solver: Solver | None, seconds: float = SECONDS) -> None:
        super().__init__(game)
        self.solver, self.seconds = solver, seconds
        self.fixed_ratings = bool(solver and solver.tabled)
        self._expert: Player | None = None

    def rate(self, states: States, rng: np.random.Generator, cancel: Cancel = NEVER) -> Ratings:
        if self.solver and self.solver.tabled:
            return self.solver.preferences(states, cancel)
        return np.concatenate([self._rate_one(state[None], rng, cancel) for state in states])

    def _rate_one(self, states: States, rng: np.random.Generator, cancel: Cancel) -> Ratings:
        if self.solver:
            self.solver.prepare()
            with suppress(OutOfTimeError):
                return self.solver.preferences(states, Deadline(self.seconds, cancel))
        self.estimates += 1
        self._expert = self._expert or LevelPlayer(self.game, "expert")
        return self._expert.rate(states, rng, cancel)
