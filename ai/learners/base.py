"""The interface of every learner."""

from abc import ABC, abstractmethod
from collections import defaultdict

from ai.cancel import Cancel
from ai.models.base import Model
from game.errors import UserError


class DivergedError(UserError):
    def __init__(self) -> None:
        super().__init__("the loss is no longer a number; the last save is kept. Try a lower learning_rate")


class Learner(ABC):
    saved: tuple[str, ...]
    """The attributes that a checkpoint holds; see `ai.training.snapshot`."""

    def __init__(self) -> None:
        self._readings: dict[str, list[float]] = defaultdict(list)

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
    def start_from(self, model: Model) -> None:
        """Takes over a model of its own kind. Raises ValueError if that has another shape."""

    def gauges(self) -> dict[str, float]:
        """The mean of each reading since the last call."""
        means = {name: sum(readings) / len(readings) for name, readings in self._readings.items()}
        self._readings.clear()
        return means

    def _note(self, name: str, reading: float) -> None:
        self._readings[name].append(float(reading))
