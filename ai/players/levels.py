"""The five difficulty levels. They are set by effort, not by the clock, so no machine makes them stronger."""

from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

from ai.cancel import NEVER, Cancel
from ai.models.base import Model
from ai.players.base import Effort, Player
from ai.players.resistance import resisting
from ai.players.searching import SearchPlayer
from ai.search.tree import UNPROVEN, WIN
from game.base import Game, to_move
from game.state import Ratings, States


@dataclass(frozen=True)
class Level:
    simulations: int
    blur: tuple[float, float]
    """How far it misjudges each move's value, as each side, on a scale where a win is 1 and a loss -1."""
    sight: int
    """It is sure of wins and losses within so many plies. Deeper ones it can miss."""
    habit: float = 0
    """How strongly it follows the leanings that people have in this game."""
    overlooks: float = 0
    """The chance that it misses the kind of threat that people miss most."""
    overlooks_wins: bool = False


LEVELS = {
    "beginner": Level(2, (2, 2), 0),
    "easy": Level(4, (0.9, 0.9), 2),
    "medium": Level(16, (0.35, 0.35), 3),
    "hard": Level(100, (0.1, 0.1), 7),
    "expert": Level(3000, (0, 0), 0),
}
_TRUST_IN_PRIORS = 0.3


class Manners(Protocol):
    """How people play a game. Its profile knows."""

    def leanings(self, states: States) -> Ratings: ...
    def overlook(
        self, states: States, ratings: Ratings, level: Level, rng: np.random.Generator
    ) -> Ratings: ...


class LevelPlayer(Player):
    def __init__(self, game: Game, level: Level, model: Model | None, manners: Manners) -> None:
        super().__init__(game)
        self.level, self._model, self._manners = level, model, manners
        self._search = SearchPlayer(game, model, Effort(level.simulations))
        self.varies = any(level.blur)
        self.effort = self._search.effort

    def hasty(self) -> Player:
        return LevelPlayer(self.game, replace(self.level, simulations=1), self._model, self._manners)

    def rate(self, states: States, rng: np.random.Generator, cancel: Cancel = NEVER) -> Ratings:
        level, roots = self.level, self._search.analyse(states, rng, cancel)
        self.thoughts, ratings = self._search.thoughts, roots.ratings()
        leanings = level.habit * self._manners.leanings(states)
        if not self.varies:  # it gives way to habit only where it expects to lose anyway
            return resisting(self.game, states, ratings + leanings * (roots.value[:, None] < -0.5))
        seen = (roots.proofs != UNPROVEN) & (np.abs(roots.proofs) >= WIN - level.sight)
        blur = np.take(level.blur, to_move(states))[:, None] * rng.standard_normal(ratings.shape)
        hunches = roots.values + _TRUST_IN_PRIORS * np.log(roots.priors + 0.01) + leanings + blur
        ratings = resisting(self.game, states, np.where(seen | ~roots.legal, ratings, hunches))
        return self._manners.overlook(states, ratings, level, rng) if level.overlooks else ratings
