"""All that this layer knows of one game. The base class serves a game of which it knows nothing."""

from collections.abc import Mapping
from pathlib import Path
from typing import ClassVar, NamedTuple

import numpy as np

from ai.agents.protocol import Protocol
from ai.coach.coaching import Coaching
from ai.methods import Values
from ai.models import store
from ai.models.base import Model
from ai.players.levels import LEVELS, Level
from ai.solvers.base import Solver
from game.base import Game
from game.state import Ratings, States


class Preset(NamedTuple):
    title: str
    by_method: Mapping[str, Values]


class Profile:
    presets: ClassVar[Mapping[str, Preset]] = {}
    models: ClassVar[Mapping[str, str]] = {}
    """The shipped model that the levels play with, by `Game.board`."""
    any_board_model: ClassVar[str | None] = None

    def __init__(self, game: Game) -> None:
        self.game = game

    def solver(self, book: bool = True, threads: int | None = None) -> Solver | None:
        """Making one costs nothing. Its work begins with the first question."""
        return None

    def level(self, name: str) -> Level:
        return LEVELS[name]

    def level_model(self) -> Model | None:
        """Without one, the levels search with random rollouts."""
        name = self.models.get(self.game.board, self.any_board_model)
        return store.Stored(store.SHIPPED / name).load(self.game) if name else None

    def leanings(self, states: States) -> Ratings:
        """How far people favour each move, whatever it is worth. From 0 to about 1."""
        return np.zeros((len(states), self.game.max_moves))

    def overlook(self, states: States, ratings: Ratings, level: Level, rng: np.random.Generator) -> Ratings:
        """The ratings of a level that misses what beginners miss."""
        return ratings

    def coaching(self) -> Coaching:
        return Coaching(self.game)

    def agent_protocol(self) -> Protocol:
        return Protocol(self.game)

    def defaults(self, method: str) -> Values:
        """On top of the method's own."""
        return {}

    def recommended_method(self) -> tuple[str, str]:
        """Its name, and why."""
        return "alphazero", "It learns this game best."

    def practice_file(self) -> Path | None:
        """Scored positions to count mistakes on, for a game whose solver is too slow to make them at once."""
        return None

    def provable_side(self) -> int | None:
        """The side that can always win, in a game small enough to try every opponent."""
        return None

    def proof_is_large(self) -> bool:
        """Whether only a player that never goes wrong can be followed through every game."""
        return False
