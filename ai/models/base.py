"""The interface of everything that training produces."""

import functools
from abc import ABC, abstractmethod
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, Self

import numpy as np

from ai.arrays import Arrays
from game.base import Game
from game.state import NO_MOVE, Floats, States

if TYPE_CHECKING:
    from ai.search.forest import Evaluator
    from ai.settings.learners import QSettings

Q_SHARPNESS = 10
"""Turns Q-values, scaled to a win of 1, into logits that can guide a search."""


class Model(ABC):
    file_name: ClassVar[str]
    why_one_board = "its network fits that board only"
    default_simulations = 0
    tells_pieces_apart = False

    @abstractmethod
    def evaluate(self, game: Game, states: States) -> tuple[Floats, Floats]:
        """Logits [batch, max_moves] in the order of `Game.moves`, and values from -1 to 1 for the mover."""

    def quickest(self, game: Game) -> "Evaluator":
        """`evaluate` for one game, which may be a little less exact for being quicker. It serves a search."""
        return functools.partial(self.evaluate, game)

    def roughest(self, game: Game) -> "Evaluator":
        """For where an error costs only time, as in the order of a solver's moves."""
        return self.quickest(game)

    @abstractmethod
    def state(self) -> Arrays:
        """All that it has learned."""

    @abstractmethod
    def load_state(self, arrays: Arrays) -> None: ...

    @abstractmethod
    def save(self, path: Path) -> None: ...

    @abstractmethod
    def load(self, path: Path) -> None: ...

    @abstractmethod
    def copy_from(self, other: Self) -> None:
        """Raises ValueError if the other model has another shape."""


def reward_scales(settings: "QSettings") -> Floats:
    """For each side, the reward that counts as 1."""
    largest = np.abs([settings.win_reward, settings.loss_reward]).max(axis=0)
    return np.where(largest > 0, largest, 1).astype(np.float32)


def from_q_values(game: Game, states: States, q_values: Floats) -> tuple[Floats, Floats]:
    """`Model.evaluate` for Q-values in the order of `Game.moves`, scaled to a win of 1."""
    q_values = np.where(game.moves(states) != NO_MOVE, q_values, -np.inf).astype(np.float32)
    return Q_SHARPNESS * q_values, q_values.max(axis=1).clip(-1, 1)
