"""An opponent to train against, which mostly spares itself the search."""

import numpy as np

from ai.cancel import NEVER, Cancel
from ai.players.base import Player
from game.state import Ratings, States


class HastyPlayer(Player):
    def __init__(self, player: Player, haste: float) -> None:
        """`haste` is the chance of a move on its first impression."""
        super().__init__(player.game)
        self.haste, self.manners = haste, (player, player.hasty())

    def rate(self, states: States, rng: np.random.Generator, cancel: Cancel = NEVER) -> Ratings:
        hasty, ratings = rng.random(len(states)) < self.haste, self._legal_only(states, 0.0)
        for player, rows in zip(self.manners, (~hasty, hasty), strict=True):
            if rows.any():
                ratings[rows] = player.rate(states[rows], rng, cancel)
        return ratings
