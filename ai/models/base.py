"""The interface of everything that training produces."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np

from game.base import Game
from game.state import NO_MOVE, Floats, States

if TYPE_CHECKING:
    from ai.settings.learners import QSettings

Q_SHARPNESS = 10
"""Turns Q-values, scaled to a win of 1, into logits that can guide a search."""


class Model(ABC):
    default_simulations = 0
    has_ties = False
    """Whether it often rates several moves the same."""
    tells_pieces_apart = False

    @abstractmethod
    def evaluate(self, game: Game, states: States) -> tuple[Floats, Floats]:
        """Logits [batch, max_moves] in the order of `Game.moves`, and values from -1 to 1 for the mover."""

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
