"""Players that follow a model, with or without looking ahead."""

import functools
import math

import numpy as np

from ai.cancel import NEVER, Cancel
from ai.models.base import Q_SHARPNESS, Model
from ai.players.base import Effort, Player
from ai.players.resistance import resisting
from ai.search.forest import Forest, Roots, new_cache, tree_bytes
from ai.search.rollouts import random_rollouts
from game.base import Game
from game.state import Ratings, States

_FOREST_BYTES = 256 * 2**20
_CACHE_ENTRIES = 2**18
_GOOD_BATCH = 256  # a call to an evaluator costs as much as tens of positions do


class ModelPlayer(Player):
    """Plays the model's top move."""

    varies = False

    def __init__(self, game: Game, model: Model, exact: bool = True) -> None:
        super().__init__(game)
        self.model, self.fixed_ratings = model, exact
        self._evaluate = functools.partial(model.evaluate, game) if exact else model.quickest(game)
        self.tells_pieces_apart = model.tells_pieces_apart

    def rate(self, states: States, rng: np.random.Generator, cancel: Cancel = NEVER) -> Ratings:
        ratings = self._legal_only(states, self._evaluate(states)[0])
        self.thoughts = {"logit": ratings} if self.model.default_simulations else {"Q": ratings / Q_SHARPNESS}
        return ratings


class SearchPlayer(Player):
    """Tree search, guided by a model or else by random rollouts. One thread at a time may use it."""

    effort: Effort

    def __init__(self, game: Game, model: Model | None, effort: Effort) -> None:
        super().__init__(game)
        self.model, self.effort = model, effort
        self._evaluate = model.quickest(game) if model else None
        self.varies = model is None
        self._cache = new_cache(game, _CACHE_ENTRIES if model else 0)
        self._last: Forest | None = None

    def rate(self, states: States, rng: np.random.Generator, cancel: Cancel = NEVER) -> Ratings:
        return resisting(self.game, states, self.analyse(states, rng, cancel).ratings())

    def hasty(self) -> Player:
        return SearchPlayer(self.game, self.model, Effort(1))

    def analyse(self, states: States, rng: np.random.Generator, cancel: Cancel = NEVER) -> Roots:
        # Against the clock each position is searched alone, so that it gets all of its time and no more.
        fitting = _FOREST_BYTES // tree_bytes(self.game, self.effort.simulations)
        together = max(1, fitting) if math.isinf(self.effort.seconds) else 1
        parts = [
            self._search(states[first : first + together], rng, cancel)
            for first in range(0, len(states), together)
        ]
        roots = Roots(*map(np.concatenate, zip(*parts, strict=True)))
        self.thoughts = {"prior": roots.priors, "visits": roots.visits}
        return roots

    def _search(self, states: States, rng: np.random.Generator, cancel: Cancel) -> Roots:
        simulations = self.effort.simulations
        if self._last and len(states) == 1:
            forest = self._last
            forest.move_to(states[0])
        else:
            forest = Forest(self.game, states, simulations)
        self._last = forest if len(states) == 1 else None
        evaluate = self._evaluate or random_rollouts(self.game, rng)
        leaves = max(1, min(_GOOD_BATCH // len(states), simulations // 32, 64))
        forest.search(evaluate, self._cache, simulations, leaves, self.effort.seconds, cancel)
        return forest.roots()
