"""The five difficulty levels. They are set by effort, not by the clock, so no machine makes them stronger."""

from dataclasses import dataclass

import numpy as np

from ai.cancel import NEVER, Cancel
from ai.models import store
from ai.models.base import Model
from ai.players.base import Player, Ratings
from ai.players.searching import Effort, SearchPlayer
from game.base import Game
from game.state import States


@dataclass(frozen=True)
class Level:
    simulations: int
    rollouts: int
    """The effort on a board that has no model."""
    blur: float
    """How far it misjudges each move's value, on a scale where a win is 1 and a loss -1."""
    lapses: float
    """The chance that it moves without looking."""


LEVELS = {
    "beginner": Level(4, 8, 0.8, 0.45),
    "easy": Level(8, 40, 0.7, 0),
    "medium": Level(32, 300, 0.3, 0),
    "hard": Level(200, 3000, 0.08, 0),
    "expert": Level(2000, 30_000, 0, 0),
}

LEVEL_MODELS = {"connectx:7x6x4": "connect4-alphazero", "fox-hounds": "fox-hounds-ddqn"}


class LevelPlayer(Player):
    def __init__(self, game: Game, level: Level) -> None:
        super().__init__(game)
        self.level = level
        model = level_model(game)
        self._search = SearchPlayer(game, model, Effort(level.simulations if model else level.rollouts))
        self.varies = self._search.varies or level.blur > 0

    def rate(self, states: States, rng: np.random.Generator, cancel: Cancel = NEVER) -> Ratings:
        roots = self._search.analyse(states, rng, cancel)
        ratings = roots.ratings()
        if self.level.blur:
            seen_clearly = np.abs(roots.values) == 1
            blurred = roots.values + self.level.blur * rng.standard_normal(ratings.shape)
            ratings = np.where(seen_clearly | ~roots.legal, ratings, blurred)
        lapse = rng.random((len(states), 1)) < self.level.lapses
        return np.where(lapse & roots.legal, 0, ratings)


def level_model(game: Game) -> Model | None:
    name = LEVEL_MODELS.get(game.board)
    return store.Stored(store.SHIPPED / name).load(game) if name else None
