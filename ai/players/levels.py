"""The five difficulty levels. They are set by effort, not by the clock, so no machine makes them stronger."""

from dataclasses import dataclass

import numpy as np

from ai.cancel import NEVER, Cancel
from ai.models import store
from ai.models.base import Model
from ai.players.base import Player, Ratings
from ai.players.searching import Effort, SearchPlayer
from ai.search.tree import UNPROVEN, WIN
from game.base import Game, to_move
from game.state import States


@dataclass(frozen=True)
class Level:
    simulations: int
    blur: tuple[float, float]
    """How far it misjudges each move's value, as each side, on a scale where a win is 1 and a loss -1."""
    sight: int
    """It is sure of wins and losses within so many plies. Deeper ones it can miss."""


LEVELS = {
    "beginner": Level(2, (2, 2), 0),
    "easy": Level(4, (0.9, 0.9), 2),
    "medium": Level(16, (0.35, 0.35), 3),
    "hard": Level(100, (0.1, 0.1), 7),
    "expert": Level(3000, (0, 0), 0),
}

# One slip loses the game for the hounds, and a fox can afford many. So the sides need different blurs.
_FOX_LEVELS = {
    "beginner": Level(4, (8, 0.44), 0),
    "easy": Level(8, (1.2, 0.41), 1),
    "medium": Level(16, (0.6, 0.345), 3),
    "hard": Level(32, (0.1, 0.385), 7),
    "expert": Level(1000, (0, 0), 0),
}

_TRUST_IN_PRIORS = 0.3
_CELLS_SEARCHED = 42 * 1500
"""The model for any board costs time in proportion to its cells, so large boards get fewer simulations."""

LEVEL_MODELS = {
    "connectx:7x6x4": "connect4-alphazero",
    "fox-hounds": "fox-hounds-alphazero",
    "fox-hounds:2v7": "fox-hounds-2v7-alphazero",
}
ANY_BOARD_MODEL = "connectx-alphazero"


class LevelPlayer(Player):
    def __init__(self, game: Game, name: str) -> None:
        super().__init__(game)
        self.level = level = (_FOX_LEVELS if game.family == "fox-hounds" else LEVELS)[name]
        most = (
            level.simulations if game.board in LEVEL_MODELS else _CELLS_SEARCHED // (game.columns * game.rows)
        )
        self._search = SearchPlayer(game, level_model(game), Effort(min(level.simulations, most)))
        self.varies = any(level.blur)

    def rate(self, states: States, rng: np.random.Generator, cancel: Cancel = NEVER) -> Ratings:
        roots = self._search.analyse(states, rng, cancel)
        self.thoughts, ratings = self._search.thoughts, roots.ratings()
        if not self.varies:
            return ratings
        seen = (roots.proofs != UNPROVEN) & (np.abs(roots.proofs) >= WIN - self.level.sight)
        blur = np.take(self.level.blur, to_move(states))[:, None]
        hunches = roots.values + _TRUST_IN_PRIORS * np.log(roots.priors + 0.01)
        return np.where(seen | ~roots.legal, ratings, hunches + blur * rng.standard_normal(ratings.shape))


def level_model(game: Game) -> Model | None:
    """None for a game that no shipped model plays. Search then uses random rollouts."""
    name = LEVEL_MODELS.get(game.board, ANY_BOARD_MODEL if game.family == "connectx" else None)
    return store.Stored(store.SHIPPED / name).load(game) if name else None
