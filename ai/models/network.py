"""A network's weights, and running them with NumPy."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ai.models.architecture import Architecture, Layers, forward

Array = NDArray[np.float32]

# Rows of one matrix product: enough to be efficient, and few enough to stay in the processor's cache.
_DENSE_ROWS = 512
_CONVOLUTION_ROWS = 1024


Runner = Callable[[NDArray[Any]], Array]
"""From boards, as `Encoding.compact` makes them, to outputs."""


class Network:
    def __init__(self, shape: Architecture, rng: np.random.Generator) -> None:
        self.shape = shape
        self.weights: list[Array] = []
        """Each layer's kernel, then its bias, in the order of `names`."""
        layers = NumpyLayers(shape.prefix, self.weights, rng)
        forward(layers, shape, np.zeros((1, *shape.board), np.float32))
        self.names = layers.names

    @property
    def keys(self) -> list[str]:
        """A name for each of `weights`."""
        return [f"{name}.{part}" for name in self.names for part in ("kernel", "bias")]

    def multiplications(self, cells: int) -> int:
        """For one position, on a board of so many cells."""
        return sum(array.size * (cells if array.ndim == 4 else 1) for array in self.weights)

    def set_weights(self, weights: list[Array]) -> None:
        if [array.shape for array in weights] != [array.shape for array in self.weights]:
            raise ValueError("its layers have other sizes")
        self.weights = [np.array(array, np.float32) for array in weights]

    def __call__(self, boards: NDArray[Any]) -> Array:
        cells = boards.shape[1] * boards.shape[2]
        step = max(1, _CONVOLUTION_ROWS // cells) if self.shape.convolutional else _DENSE_ROWS
        parts = (
            boards[first : first + step].astype(np.float32, copy=False)
            for first in range(0, len(boards), step)
        )
        return np.concatenate([forward(NumpyLayers("", self.weights), self.shape, part) for part in parts])


class NumpyLayers(Layers):
    """Uses the weights in order. Given a generator, it first draws them (He initialisation)."""

    ops = np

    def __init__(self, prefix: str, weights: list[Array], rng: np.random.Generator | None = None) -> None:
        super().__init__(prefix)
        self._weights, self._rng = weights, rng

    def dense(self, x: Array, units: int, relu: bool = False, gain: float = 1, kind: str = "dense") -> Array:
        return self._apply(x, (x.shape[-1], units), relu, gain, kind)

    def conv(self, x: Array, filters: int, size: int, relu: bool = False, gain: float = 1) -> Array:
        batch, rows, columns, planes = x.shape
        margin = size // 2
        padded = np.zeros((batch, rows + 2 * margin, columns + 2 * margin, planes), np.float32)
        padded[:, margin : margin + rows, margin : margin + columns] = x
        strides = (*padded.strides[:3], padded.strides[1], padded.itemsize)
        windows = np.ndarray((batch, rows, columns, size, size * planes), np.float32, padded, 0, strides)
        patches = windows.reshape(batch, rows, columns, -1)
        return self._apply(patches, (size, size, planes, filters), relu, gain, "conv")

    def _apply(self, x: Array, shape: tuple[int, ...], relu: bool, gain: float, kind: str) -> Array:
        inputs, units, first = x.shape[-1], shape[-1], 2 * len(self.names)
        self._next_name(kind)
        if self._rng:
            kernel = self._rng.normal(0, np.sqrt(2 * gain / inputs), shape)
            self._weights += [kernel.astype(np.float32), np.zeros(units, np.float32)]
        y = x.reshape(-1, inputs) @ self._weights[first].reshape(inputs, units)
        y += self._weights[first + 1]
        return (_relu(y) if relu else y).reshape(*x.shape[:-1], units)

    def add(self, x: Array, y: Array, relu: bool = False) -> Array:
        return _relu(x + y) if relu else x + y

    def flatten(self, x: Array) -> Array:
        return x.reshape(len(x), -1)

    def softmax(self, x: Array) -> Array:
        raised = np.exp(x - x.max(axis=1, keepdims=True))
        return raised / raised.sum(axis=1, keepdims=True)


def _relu(x: Array) -> Array:
    return np.maximum(x, np.zeros(x.shape[-1], np.float32), out=x)
