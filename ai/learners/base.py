"""The interface of every learner."""

import json
from abc import ABC, abstractmethod
from collections import defaultdict
from typing import Any

import numpy as np

from ai import hardware
from ai.arrays import Arrays
from ai.cancel import Cancel
from ai.models.base import Model
from ai.settings.learners import Settings
from game.base import Game
from game.errors import UserError


class DivergedError(UserError):
    def __init__(self) -> None:
        super().__init__("the loss is no longer a number; the last save is kept. Try a lower learning_rate")


class Learner(ABC):
    """Making one compiles all that it needs, so that no step waits for a compiler."""

    def __init__(self, settings: Settings, rng: np.random.Generator) -> None:
        self.rng, self.threads = rng, thread_count(settings)
        self.devices = "CPU"
        """Which device does what, in a few words."""
        self._readings: dict[str, list[float]] = defaultdict(list)

    @staticmethod
    @abstractmethod
    def bytes_needed(game: Game, settings: Any) -> int:
        """An estimate of the most memory that it will take."""

    @property
    @abstractmethod
    def games(self) -> int:
        """Games finished so far."""

    @abstractmethod
    def step(self, cancel: Cancel) -> None:
        """Plays and learns for a moment. After a cancelled step the learner is still whole."""

    @abstractmethod
    def model(self) -> Model:
        """What it has learned so far. The next step may change it."""

    @abstractmethod
    def start_from(self, model: Model, games: int) -> None:
        """Takes over a model of its own kind, and goes on as if it had played so many games itself.

        Raises ValueError if the model has another shape.
        """

    def state(self) -> Arrays:
        """What a checkpoint holds. The keys are a stored format, which docs/formats.md lists."""
        return {"rng": np.array(json.dumps(self.rng.bit_generator.state))}

    def load_state(self, arrays: Arrays) -> None:
        self.rng.bit_generator.state = json.loads(arrays["rng"].item())

    def metrics(self) -> dict[str, float]:
        """The mean of each reading since the last call."""
        means = {name: sum(readings) / len(readings) for name, readings in self._readings.items()}
        self._readings.clear()
        return means

    def _note(self, name: str, reading: float) -> None:
        self._readings[name].append(float(reading))

    def close(self) -> None:  # noqa: B027
        """Ends any process that its opponent has."""


def thread_count(settings: Settings) -> int:
    return settings.threads or hardware.cores()
