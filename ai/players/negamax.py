"""A baseline like the one in Kaggle's ConnectX."""

from collections.abc import Callable

import numpy as np

from ai.cancel import NEVER, Cancel
from ai.players.base import Player
from ai.players.baselines import RulesPlayer
from game.base import Game, to_move
from game.foresight import plies_to_win
from game.state import Ratings, States

DEPTH = 4  # plies


class NegamaxPlayer(Player):
    """It sees every win and loss within its depth. Among the other moves it follows a rule of thumb."""

    def __init__(self, game: Game, rule_of_thumb: Callable[[States], Ratings]) -> None:
        super().__init__(game)
        self._rule_of_thumb = rule_of_thumb

    def hasty(self) -> Player:
        return RulesPlayer(self.game)

    def rate(self, states: States, rng: np.random.Generator, cancel: Cancel = NEVER) -> Ratings:
        game, thumb = self.game, self._rule_of_thumb(states)
        ratings = self._legal_only(states, thumb + rng.random(thumb.shape) / 2)
        parents, _, children = game.children(states)
        decided = np.zeros(len(children))
        for winner in (0, 1):
            plies = plies_to_win(game.rules, children, winner, DEPTH - 1)
            decided += np.where(plies < 0, 0, 100 * (DEPTH - plies)) * np.where(
                to_move(states)[parents] == winner, 1, -1
            )
        ratings[np.isfinite(ratings)] += decided
        return ratings
