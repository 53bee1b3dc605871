"""The interface of every player."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ai.cancel import NEVER, Cancel
from game.base import Game
from game.state import NO_MOVE, Ints, Ratings, States

Thoughts = dict[str, NDArray[Any]]
MAX_SIMULATIONS = 1_000_000


@dataclass(frozen=True)
class Effort:
    """A search ends at whichever limit it meets first."""

    simulations: int = MAX_SIMULATIONS
    seconds: float = math.inf


class Forfeit(NamedTuple):
    cause: str
    """It follows the player's name, as in "ran out of time"."""
    detail: str = ""
    """The traceback, or the last output."""


class Player(ABC):
    varies = True
    """Whether two games from one position are all but sure to differ."""
    fixed_ratings = False
    """Whether `rate` depends on the position alone. Only such a player can be proved unbeatable."""
    tells_pieces_apart = False
    """Whether it may play differently when two like pieces change places, as Biel's networks do."""
    effort: Effort | None = None
    """How far it searches, if it does."""
    remembers = False
    """Whether it keeps things from move to move. It then plays one game at a time, after `begin_game`."""
    forfeit: Forfeit | None = None
    """Why it last gave no move. `choose` then has NO_MOVE, and `rate` a row of -inf."""
    estimates = 0
    """How often a player that should be exact has had to estimate."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.thoughts: Thoughts = {}
        """What its last ratings rested on, by name, each shaped as they are."""

    @abstractmethod
    def rate(self, states: States, rng: np.random.Generator, cancel: Cancel = NEVER) -> Ratings:
        """No state may be a finished game."""

    def choose(self, states: States, rng: np.random.Generator, cancel: Cancel = NEVER) -> Ints:
        """The action rated highest, with ties broken at random."""
        return best_moves(self.game, states, self.rate(states, rng, cancel), rng)

    def begin_game(self) -> None:  # noqa: B027
        """The next positions belong to one game, until `end_game`."""

    def end_game(self) -> None:  # noqa: B027
        pass

    def close(self) -> None:  # noqa: B027
        """Ends any process that it has, until it is next asked."""

    def open_at_random(self, states: States, rng: np.random.Generator, cancel: Cancel = NEVER) -> Ints:
        """Moves that vary a series of games."""
        return self.game.random_moves(states, rng)

    def hasty(self) -> "Player":
        """A stand-in that plays in its manner, but does not search."""
        return self

    def _legal_only(self, states: States, ratings: NDArray[np.number] | float) -> Ratings:
        return np.where(self.game.moves(states) != NO_MOVE, ratings, -np.inf).astype(np.float64)


def best_slots(ratings: NDArray[np.floating], rng: np.random.Generator) -> Ints:
    best = ratings == ratings.max(axis=1, keepdims=True)
    return (best * (1 + rng.random(ratings.shape, np.float32))).argmax(axis=1)


def best_moves(game: Game, states: States, ratings: NDArray[np.floating], rng: np.random.Generator) -> Ints:
    """The legal action rated highest in each state, with ties broken at random."""
    moves = game.moves(states)
    return moves[np.arange(len(states)), best_slots(np.where(moves == NO_MOVE, -np.inf, ratings), rng)]
