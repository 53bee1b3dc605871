"""A player that is one of two others, drawn anew for each move."""

import numpy as np

from ai.cancel import NEVER, Cancel
from ai.players.base import Player, best_moves
from game.state import NO_MOVE, Ints, Ratings, States


class MixedPlayer(Player):
    def __init__(self, first: Player, second: Player, share: float) -> None:
        """`share` is the second's."""
        super().__init__(first.game)
        self.players, self.share = (first, second), share

    def choose(self, states: States, rng: np.random.Generator, cancel: Cancel = NEVER) -> Ints:
        ratings = self.rate(states, rng, cancel)
        return np.where(np.isinf(ratings).all(axis=1), NO_MOVE, best_moves(self.game, states, ratings, rng))

    def rate(self, states: States, rng: np.random.Generator, cancel: Cancel = NEVER) -> Ratings:
        second, ratings = rng.random(len(states)) < self.share, self._legal_only(states, 0.0)
        for player, rows in zip(self.players, (~second, second), strict=True):
            if rows.any():
                ratings[rows] = player.rate(states[rows], rng, cancel)
        return ratings

    def close(self) -> None:
        for player in self.players:
            player.close()
