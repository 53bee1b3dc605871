"""Experience replay: a ring of the latest examples."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.state import Floats, Ints


class ReplayBuffer:
    """Each example is a row in several parallel arrays."""

    saved = ("added", "filled")

    def __init__(self, capacity: int, *examples: NDArray[Any] | np.generic) -> None:
        """`examples` gives each array's type and shape."""
        self.capacity = capacity
        self.added = 0
        self._arrays = [np.zeros((capacity, *example.shape), example.dtype) for example in examples]

    def __len__(self) -> int:
        return min(self.added, self.capacity)

    @property
    def filled(self) -> list[NDArray[Any]]:
        return [array[: len(self)] for array in self._arrays]

    def add(self, *parts: NDArray[Any]) -> None:
        places = (self.added + np.arange(len(parts[0]))) % self.capacity
        for array, part in zip(self._arrays, parts, strict=True):
            array[places] = part
        self.added += len(places)

    def draw(self, count: int, rng: np.random.Generator, newest: int | None = None) -> Ints:
        """Places, drawn evenly from all examples or from so many of the newest."""
        ages = rng.integers(min(len(self), newest or self.capacity), size=count)
        return (self.added - 1 - ages) % self.capacity

    def take(self, places: Ints) -> list[NDArray[Any]]:
        return [array.take(places, axis=0) for array in self._arrays]


class PrioritisedBuffer(ReplayBuffer):
    """Replays more often what the network got most wrong (Schaul et al., 2016)."""

    _CANDIDATES = 8  # for each example drawn; choosing among a few costs far less than a sum tree
    _NEW_ERROR = np.float32(0.3)
    _LEAST_ERROR = 0.01

    def __init__(self, capacity: int, *examples: NDArray[Any] | np.generic) -> None:
        super().__init__(capacity, *examples, self._NEW_ERROR)

    def add(self, *parts: NDArray[Any]) -> None:
        super().add(*parts, np.full(len(parts[0]), self._NEW_ERROR))

    def take(self, places: Ints) -> list[NDArray[Any]]:
        return super().take(places)[:-1]

    def draw_by_error(self, count: int, rng: np.random.Generator, exponent: float) -> Ints:
        places = self.draw(count * self._CANDIDATES, rng)
        finishing_times = rng.standard_exponential(len(places)) / self._arrays[-1][places] ** exponent
        return places[np.argpartition(finishing_times, count)[:count]]

    def set_errors(self, places: Ints, errors: Floats) -> None:
        """On a scale where a win is 1."""
        self._arrays[-1][places] = np.abs(errors) + self._LEAST_ERROR
