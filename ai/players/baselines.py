"""The two fixed opponents that every learner is measured against."""

from collections.abc import Callable

import numpy as np

from ai.cancel import NEVER, Cancel
from ai.players.base import Player
from game.base import Game
from game.foresight import LOSES, WINS, move_outcomes
from game.state import Ratings, States


class RandomPlayer(Player):
    fixed_ratings = True

    def rate(self, states: States, rng: np.random.Generator, cancel: Cancel = NEVER) -> Ratings:
        return self._legal_only(states, 0.0)


class RulesPlayer(Player):
    """Wins if it can, else keeps the other side from winning at once, else moves at random."""

    fixed_ratings = True

    def rate(self, states: States, rng: np.random.Generator, cancel: Cancel = NEVER) -> Ratings:
        foreseen = move_outcomes(self.game.rules, states, self.game.max_moves)
        return self._legal_only(states, 1.0 * (foreseen == WINS) - (foreseen == LOSES))


BASELINES: dict[str, Callable[[Game], Player]] = {"random": RandomPlayer, "rules": RulesPlayer}
