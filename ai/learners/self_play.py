"""AlphaZero's experience: many games side by side, each move chosen by search."""

import functools
from typing import NamedTuple

import numpy as np

from ai.cancel import Cancel
from ai.models.network_model import PolicyValueNetwork
from ai.players.base import best_slots
from ai.search.forest import Forest, Roots, new_cache
from ai.settings.learners import AlphaZeroSettings
from game.base import Game, is_over
from game.state import Floats, Ints, Mask, States

_CACHE_ENTRIES = 2**17
_NOISE_CONCENTRATION = 1.0
_LEAVES = 2
_AS_GOOD = 0.05  # a move this close to the best still shows how the game should go on


class Examples(NamedTuple):
    states: States
    policies: Floats
    """[batch, max_moves], in the order of `Game.moves`."""
    values: Floats


class SelfPlay:
    saved = ("rng", "forest", "_lengths", "_history", "_on_course")

    def __init__(self, game: Game, games: int, settings: AlphaZeroSettings, rng: np.random.Generator) -> None:
        self.game, self.settings, self.rng = game, settings, rng
        self.forest = Forest(game, self._openings(games), settings.simulations, settings.exploration)
        self._cache = new_cache(game, _CACHE_ENTRIES)
        # Each game's positions so far: [game, move, ...].
        shape = (games, game.max_plies)
        self._lengths = np.zeros(games, np.int64)
        self._history = Examples(
            np.zeros((*shape, len(game.start())), np.uint16),
            np.zeros((*shape, game.max_moves), np.float32),
            np.zeros(shape, np.float32),
        )
        self._on_course = np.zeros(shape, np.bool_)

    def step(self, model: PolicyValueNetwork, cancel: Cancel) -> tuple[Examples, int]:
        """One move in every game. Returns the positions of the games that ended, and how many did."""
        game, forest = self.game, self.forest
        states, rows = forest.states, np.arange(len(self._lengths))
        roots = self._search(model, cancel)
        policies = self._improved_policy(roots)
        slots = self._pick(roots, policies)

        now = (rows, self._lengths)
        past = self._history
        past.states[now], past.policies[now], past.values[now] = states, policies, roots.value
        self._on_course[now] = roots.values[rows, slots] >= roots.value - _AS_GOOD
        self._lengths += 1

        after = game.step(states, game.moves(states)[rows, slots])
        over = is_over(after)
        examples = self._finish(rows[over])
        after[over] = self._openings(int(over.sum()))
        forest.advance(slots, after, ~over)
        return examples, int(over.sum())

    def _search(self, model: PolicyValueNetwork, cancel: Cancel) -> Roots:
        """Noise steers the search, but the roots are returned with the network's own priors."""
        evaluate = functools.partial(model.evaluate, self.game)
        self._cache.keys.fill(0)  # the network has learned since
        self.forest.search(evaluate, self._cache, 1)
        start = self.forest.roots()
        noise = self.rng.gamma(_NOISE_CONCENTRATION, size=start.priors.shape) * start.legal
        noise /= noise.sum(axis=1, keepdims=True)
        self.forest.set_priors(start.priors + self.settings.noise * (noise - start.priors))
        try:
            self.forest.search(evaluate, self._cache, self.settings.simulations, _LEAVES, cancel=cancel)
        finally:
            self.forest.set_priors(start.priors)
        return self.forest.roots()

    def _improved_policy(self, roots: Roots) -> Floats:
        """The priors, tilted towards the moves that search values higher (Danihelka et al., 2022).

        Unlike visit counts, this improves on the network even with few simulations. Where the result is
        proven, the best moves share the policy.
        """
        if self.settings.sharpness:
            logits = np.log(roots.priors + 1e-6) + self.settings.sharpness * roots.values
        else:
            logits = np.log(roots.visits + 1e-6)
        logits[~roots.legal | (roots.proofs < 0)] = -np.inf
        ratings = roots.ratings()[roots.proven]
        best = ratings == ratings.max(axis=1, keepdims=True)
        logits[roots.proven] = np.where(best, 0, -np.inf)
        policies = np.exp(logits - logits.max(axis=1, keepdims=True))
        return (policies / policies.sum(axis=1, keepdims=True)).astype(np.float32)

    def _pick(self, roots: Roots, policies: Floats) -> Ints:
        """Drawn from the policy, but for an occasional slip."""
        slips: Mask = self.rng.random(len(policies)) < self.settings.slips
        weights = np.where(slips[:, None], roots.legal, policies)
        return best_slots(weights / self.rng.standard_exponential(policies.shape), self.rng)

    def _finish(self, rows: Ints) -> Examples:
        """Value targets are lambda-returns over the search's values, cut wherever play left its course."""
        past = self._history
        states, policies, values = past.states[rows], past.policies[rows], past.values[rows]
        lengths = self._lengths[rows]
        played = np.arange(self.game.max_plies) < lengths[:, None]
        trust = self.settings.value_lambda * self._on_course[rows, :-1] * played[:, 1:]
        for move in range(lengths.max(initial=0) - 2, -1, -1):
            values[:, move] += trust[:, move] * (-values[:, move + 1] - values[:, move])
        self._lengths[rows] = 0
        return Examples(states[played], policies[played], values[played])

    def _openings(self, count: int) -> States:
        """Random moves from a start, stopping short of any that would end the game."""
        game, starts = self.game, self.game.all_starts()
        states = starts[self.rng.integers(len(starts), size=count)]
        plies = self.rng.integers(1 + int(self.settings.random_opening * game.max_plies), size=count)
        for ply in range(plies.max(initial=0)):
            rows = np.flatnonzero(plies > ply)
            after = game.step(states[rows], game.random_moves(states[rows], self.rng))
            states[rows[~is_over(after)]] = after[~is_over(after)]
        return states
