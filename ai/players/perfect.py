"""The player that knows the solution."""

import functools
from collections.abc import Callable
from contextlib import suppress

import numpy as np

from ai.cancel import NEVER, Cancel, Deadline, OutOfTimeError
from ai.players.base import Player, best_moves
from ai.players.resistance import resisting
from ai.solvers.base import Solver
from game.base import Game
from game.state import Ints, Ratings, States

SECONDS = 0.8
_WHIM = 0.004  # on the scale of a trap's chance to work


class PerfectPlayer(Player):
    """Where the solver runs out of time, or there is none, Expert's estimate decides."""

    varies = False

    def __init__(
        self, game: Game, solver: Solver | None, expert: Callable[[], Player], seconds: float = SECONDS
    ) -> None:
        super().__init__(game)
        self.solver, self.seconds = solver, seconds
        self.fixed_ratings = bool(solver and solver.tabled)
        self._expert = functools.cache(expert)

    def rate(self, states: States, rng: np.random.Generator, cancel: Cancel = NEVER) -> Ratings:
        if self.solver and self.solver.tabled:
            ratings = self.solver.preferences(states, cancel)
            lost = ratings.max(axis=1) < 0  # the best trap is no use against someone who never falls into it
            ratings[lost] += _WHIM * rng.gumbel(size=ratings[lost].shape)
            return ratings
        ratings = np.concatenate([self._rate_one(state[None], rng, cancel) for state in states])
        return resisting(self.game, states, ratings)

    def open_at_random(self, states: States, rng: np.random.Generator, cancel: Cancel = NEVER) -> Ints:
        """Any move that keeps the result, as far as it can tell in time."""
        if not self.solver:
            return super().open_at_random(states, rng)
        _, first, same = np.unique(self.game.keys(states), return_index=True, return_inverse=True)
        results = np.concatenate(
            [self._results(self.solver, state[None], rng, cancel) for state in states[first]]
        )
        return best_moves(self.game, states, results[same], rng)

    def _results(self, solver: Solver, states: States, rng: np.random.Generator, cancel: Cancel) -> Ratings:
        solver.prepare()
        with suppress(OutOfTimeError):
            return np.sign(
                solver.move_values(states, cancel if solver.tabled else Deadline(self.seconds, cancel))
            )
        self.estimates += 1
        return self._legal_only(states, 0.0)

    def hasty(self) -> Player:
        return self if self.fixed_ratings else self._expert().hasty()

    def _rate_one(self, states: States, rng: np.random.Generator, cancel: Cancel) -> Ratings:
        if self.solver:
            self.solver.prepare()
            with suppress(OutOfTimeError):
                return self.solver.preferences(states, Deadline(self.seconds, cancel))
        self.estimates += 1
        return self._expert().rate(states, rng, cancel)
