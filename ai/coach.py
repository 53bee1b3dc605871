"""Judges positions for a person: exactly where the solver can in time, and else by the network's estimate."""

import itertools
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from ai.cancel import NEVER, Cancel, Deadline, OutOfTimeError
from ai.games.catalog import profile_of
from ai.players.base import Effort
from ai.players.catalog import make_player
from ai.players.searching import SearchPlayer
from ai.solvers.base import Solver
from game.base import Game, is_over, payoffs, to_move
from game.record import Record
from game.state import State

_SECONDS = 1.5
_SECONDS_WHEN_HOPELESS = 0.05
_SIMULATIONS = 200
_CLEAR_SWING = 0.7
_CLEAR_LEAD = 0.35


class Judgement(NamedTuple):
    """As one side sees it."""

    value: float
    """From -1 for a loss to 1 for a win."""
    exact: bool
    plies: int | None = None
    """To the end, with best play."""

    def before_the_move(self) -> "Judgement":
        """As the side that has just moved saw that move."""
        return Judgement(-self.value, self.exact, None if self.plies is None else self.plies + 1)

    @property
    def result(self) -> int:
        return int(np.sign(self.value)) if abs(self.value) > _CLEAR_LEAD else 0

    @property
    def rank(self) -> tuple[float, float]:
        """Higher for the better move."""
        return self.value, -self.value * (self.plies or 0)


def changed_the_result(before: Judgement, after: Judgement) -> bool:
    """For one move, from the judgements of the positions on either side of it."""
    played = after.before_the_move()
    return played.result < before.result and before.value - played.value > _CLEAR_SWING


class TurningPoint(NamedTuple):
    ply: int
    """From 0."""
    better: int
    before: Judgement
    exact: bool
    """Whether it is certain that the better move is better."""


class Analyst:
    """One thread at a time may use it."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._solver = profile_of(game).solver()
        self._perfect = make_player(game, "perfect")
        self._rng = np.random.default_rng(0)
        self._misses: list[int] = []  # how many pieces were on each board that took too long
        self._search: SearchPlayer | None = None

    def judge(self, state: State, cancel: Cancel = NEVER) -> Judgement:
        """For the side to move."""
        if is_over(state):
            return Judgement(float(payoffs(state, to_move(state))), True, 0)
        if solver := self._solver:
            solver.prepare()
            with suppress(OutOfTimeError):
                limit = cancel if solver.tabled else Deadline(self._seconds_for(solver, state), cancel)
                values = solver.values(state[None], limit)
                plies = solver.plies(state[None], values)
                return Judgement(float(np.sign(values[0])), True, None if plies is None else int(plies[0]))
            self._misses.append(len(self.game.pieces(state)))
        return self._estimate(state, cancel)

    def best_move(self, state: State, cancel: Cancel = NEVER) -> int:
        return int(self._perfect.choose(state[None], self._rng, cancel)[0])

    def turning_points(
        self,
        record: Record,
        cancel: Cancel = NEVER,
        on_judged: Callable[[int, Judgement], None] = lambda *_: None,
    ) -> list[TurningPoint]:
        """Each move that changed the result."""
        judgements: list[Judgement] = []
        for ply in reversed(range(len(record.states))):  # so that each search finds the next in its table
            judgements.insert(0, self.judge(record.states[ply], cancel))
            on_judged(ply, judgements[0])
        points = []
        for ply, (before, after) in enumerate(itertools.pairwise(judgements)):
            if changed_the_result(before, after):
                better = self.best_move(record.states[ply], cancel)
                exact = before.exact and (after.exact or before.plies == 1)
                points += [TurningPoint(ply, better, before, exact)] * (better != record.actions[ply])
        return points

    def _seconds_for(self, solver: Solver, state: State) -> float:
        """Once fuller boards have proved too hard, an emptier one gets only a glance."""
        pieces = len(self.game.pieces(state))
        hopeless = sum(missed >= pieces for missed in self._misses) >= 2 and not solver.has_book
        return _SECONDS_WHEN_HOPELESS if hopeless else _SECONDS

    def _estimate(self, state: State, cancel: Cancel) -> Judgement:
        self._search = self._search or SearchPlayer(
            self.game, profile_of(self.game).level_model(), Effort(_SIMULATIONS)
        )
        roots = self._search.analyse(state[None], self._rng, cancel)
        if roots.proven[0]:
            return Judgement(float(roots.value[0]), True)
        return Judgement(float(roots.values[0, roots.ratings()[0].argmax()]), False)
