"""Judges positions: exactly where the solver can in time, and else by the network's estimate."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from ai.cancel import NEVER, Cancel, Deadline, OutOfTimeError
from ai.coach.judgement import Judgement
from ai.games.catalog import profile_of
from ai.players.base import Effort
from ai.players.resistance import resisting
from ai.players.searching import SearchPlayer
from ai.search.forest import Roots
from ai.search.tree import UNPROVEN, WIN
from ai.solvers.base import Solver
from game.base import Game, is_over, payoffs, to_move
from game.state import NO_MOVE, State

_SECONDS = 0.5
_SECONDS_WITH_A_BOOK = 5.0  # never needed but on a slow machine, where the answer should still be exact
_SECONDS_WHEN_HOPELESS = 0.012
_CELLS_SEARCHED = 42 * 160  # an estimate costs time in proportion to the board's cells
_ESTIMATED_PLIES = 6


class Line(NamedTuple):
    """Best play by both sides."""

    actions: list[int]
    exact: bool
    """If so, it goes to the end of the game."""


class Analyst:
    """One thread at a time may use it."""

    def __init__(self, game: Game) -> None:
        self.game, self._profile = game, profile_of(game)
        self._solver = self._profile.solver()
        self._rng = np.random.default_rng(0)
        self._misses: list[int] = []  # how many pieces were on each board that took too long
        self._search: SearchPlayer | None = None
        self._searched: tuple[bytes, Roots] | None = None

    def begin_game(self) -> None:
        """What was too hard in the last one says nothing of this."""
        self._misses.clear()

    def judge(self, state: State, cancel: Cancel = NEVER) -> Judgement:
        """For the side to move."""
        if is_over(state):
            return Judgement(float(payoffs(state, to_move(state))), True, 0)
        if solver := self._solver:
            with suppress(OutOfTimeError):
                values = solver.values(state[None], self._limit(solver, state, cancel))
                plies = int(solver.plies(state[None], values)[0])
                return Judgement(float(np.sign(values[0])), True, None if plies < 0 else plies)
            self._misses.append(len(self.game.pieces(state)))
        return self.estimate(state, self._estimated_move(state, cancel), cancel)

    def estimate(self, state: State, action: int, cancel: Cancel = NEVER) -> Judgement:
        """Of a move, by a search without the solver. That is sure of a result only where it sees the end."""
        roots, slot = self._roots(state, cancel), self.game.moves(state[None])[0].tolist().index(action)
        if (proof := int(roots.proofs[0, slot])) != UNPROVEN:
            return Judgement(float(np.sign(proof)), True, WIN - abs(proof) if proof else None)
        return Judgement(float(roots.values[0, slot]), False)

    def best_move(self, state: State, cancel: Cancel = NEVER) -> int:
        exact = self._exact_move(state, cancel)
        return self._estimated_move(state, cancel) if exact is None else exact

    def best_line(self, state: State, cancel: Cancel = NEVER) -> Line:
        actions: list[int] = []
        exact = True
        while not is_over(state) and (exact or len(actions) < _ESTIMATED_PLIES):
            if (action := self._exact_move(state, cancel) if exact else None) is None:
                action, exact = self._estimated_move(state, cancel), False
            actions.append(action)
            state = self.game.step(state[None], np.array([action]))[0]
        return Line(actions, exact)

    def _exact_move(self, state: State, cancel: Cancel) -> int | None:
        if solver := self._solver:
            with suppress(OutOfTimeError):
                ratings = solver.best_ratings(state[None], self._limit(solver, state, cancel))
                ratings += 1e-4 * self._profile.leanings(state[None])
                return self._top(state, resisting(self.game, state[None], ratings)[0])
        return None

    def _estimated_move(self, state: State, cancel: Cancel) -> int:
        return self._top(state, resisting(self.game, state[None], self._roots(state, cancel).ratings())[0])

    def _top(self, state: State, ratings: np.ndarray) -> int:
        moves = self.game.moves(state[None])[0]
        return int(moves[np.where(moves == NO_MOVE, -np.inf, ratings).argmax()])

    def _limit(self, solver: Solver, state: State, cancel: Cancel) -> Cancel:
        """Once fuller boards have proved too hard, an emptier one gets only a glance."""
        solver.prepare()
        if solver.tabled:
            return cancel
        pieces = len(self.game.pieces(state))
        hopeless = sum(missed >= pieces for missed in self._misses) >= 2
        return Deadline(
            _SECONDS_WITH_A_BOOK if solver.has_book else _SECONDS_WHEN_HOPELESS if hopeless else _SECONDS,
            cancel,
        )

    def _roots(self, state: State, cancel: Cancel) -> Roots:
        if self._search is None:
            effort = Effort(max(24, _CELLS_SEARCHED // (self.game.columns * self.game.rows)))
            self._search = SearchPlayer(self.game, self._profile.level_model(), effort)
        if not self._searched or self._searched[0] != state.tobytes():
            self._searched = state.tobytes(), self._search.analyse(state[None], self._rng, cancel)
        return self._searched[1]
