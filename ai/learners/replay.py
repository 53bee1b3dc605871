"""Experience replay: a ring of the latest examples."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ai.arrays import Arrays, fill
from game.state import Floats, Ints


class ReplayBuffer:
    """Each example is a row in several parallel arrays."""

    def __init__(self, capacity: int, **examples: NDArray[Any] | np.generic) -> None:
        """`examples` gives each array's name, type and shape."""
        self.capacity = capacity
        self.added = 0
        self._arrays = {
            name: np.zeros((capacity, *example.shape), example.dtype) for name, example in examples.items()
        }
        self.most_bytes = sum(array.nbytes for array in self._arrays.values())
        """Memory is only taken up as it is written to."""

    def __len__(self) -> int:
        return min(self.added, self.capacity)

    def state(self) -> Arrays:
        return {
            "added": np.array(self.added),
            **{name: array[: len(self)] for name, array in self._arrays.items()},
        }

    def load_state(self, arrays: Arrays) -> None:
        self.added = int(arrays["added"])
        for name, array in self._arrays.items():
            fill(array[: len(self)], arrays[name])

    def add(self, *parts: NDArray[Any]) -> None:
        places = (self.added + np.arange(len(parts[0]))) % self.capacity
        for array, part in zip(self._arrays.values(), parts, strict=True):
            array[places] = part
        self.added += len(places)

    def draw(self, count: int, rng: np.random.Generator, newest: int | None = None) -> Ints:
        """Places, drawn evenly from all examples or from so many of the newest."""
        ages = rng.integers(min(len(self), newest or self.capacity), size=count)
        return (self.added - 1 - ages) % self.capacity

    def take(self, places: Ints) -> list[NDArray[Any]]:
        return [array.take(places, axis=0) for array in self._arrays.values()]


class PrioritisedBuffer(ReplayBuffer):
    """Replays more often what the network got most wrong (Schaul et al., 2016)."""

    _CANDIDATES = 8  # for each example drawn; choosing among a few costs far less than a sum tree
    _NEW_ERROR = np.float32(0.3)
    _LEAST_ERROR = 0.01

    def __init__(self, capacity: int, **examples: NDArray[Any] | np.generic) -> None:
        super().__init__(capacity, **examples, errors=self._NEW_ERROR)

    def add(self, *parts: NDArray[Any]) -> None:
        super().add(*parts, np.full(len(parts[0]), self._NEW_ERROR))

    def take(self, places: Ints) -> list[NDArray[Any]]:
        return super().take(places)[:-1]

    def draw_by_error(self, count: int, rng: np.random.Generator, exponent: float) -> Ints:
        places = self.draw(count * self._CANDIDATES, rng)
        finishing_times = rng.standard_exponential(len(places)) / self._arrays["errors"][places] ** exponent
        return places[np.argpartition(finishing_times, count)[:count]]

    def set_errors(self, places: Ints, errors: Floats) -> None:
        """On a scale where a win is 1."""
        self._arrays["errors"][places] = np.abs(errors) + self._LEAST_ERROR
