"""A network as a Keras model of stock layers, to train it, to save it, and to run it on a GPU."""

from typing import Any

import numpy as np

from ai import backend
from ai.models.architecture import Architecture, Layers, Tensor, forward
from ai.models.network import Array, Network


class KerasNetwork:
    @backend.on_device
    def __init__(self, shape: Architecture) -> None:
        keras = backend.keras()
        any_size = shape.convolutional and shape.column_plane is not None
        board = keras.Input((None, None, shape.board[2]) if any_size else shape.board, name="board")
        layers = _KerasLayers(keras, shape.prefix)
        self.model = keras.Model(board, forward(layers, shape, board), name=f"{shape.prefix}network")
        self.model.jit_compile = compiles_each_shape()
        self._variables = [
            variable for name in layers.names for variable in self.model.get_layer(name).weights
        ]
        self._in_step_with: list[Array] | None = None

    @backend.on_device
    def read(self) -> list[Array]:
        return [np.array(variable.numpy()) for variable in self._variables]

    @backend.on_device
    def write(self, weights: list[Array]) -> None:
        for variable, array in zip(self._variables, weights, strict=True):
            variable.assign(array)

    def accelerate(self, network: Network, boards: Array) -> Array:
        """Serves as `Network.accelerator`."""
        if self._in_step_with is not network.weights:
            self.write(network.weights)
            self._in_step_with = network.weights
        count = len(boards)
        if compiles_each_shape():
            boards = np.resize(boards, (1 << (count - 1).bit_length(), *boards.shape[1:]))
        return np.array(self.model.predict_on_batch(boards)[:count])


def use_gpu_if_present(network: Network) -> None:
    """For self-play, whose batches are large. A dense network is no quicker there."""
    if network.shape.convolutional and backend.device() == "GPU":
        network.accelerator = KerasNetwork(network.shape).accelerate


def compiles_each_shape() -> bool:
    """JAX needs XLA, which compiles anew for each batch size. TensorFlow is no slower without it."""
    return backend.keras().backend.backend() == "jax"


class _KerasLayers(Layers):
    """Weights start at zero: they are always written in from a `Network`."""

    def __init__(self, keras: Any, prefix: str) -> None:
        super().__init__(prefix)
        self._stock, self.ops = keras.layers, keras.ops

    def _options(self, relu: bool, kind: str) -> dict[str, Any]:
        return {
            "activation": "relu" if relu else None,
            "kernel_initializer": "zeros",
            "name": self._next_name(kind),
        }

    def dense(
        self, x: Tensor, units: int, relu: bool = False, gain: float = 1, kind: str = "dense"
    ) -> Tensor:
        return self._stock.Dense(units, **self._options(relu, kind))(x)

    def conv(self, x: Tensor, filters: int, size: int, relu: bool = False, gain: float = 1) -> Tensor:
        return self._stock.Conv2D(filters, size, padding="same", **self._options(relu, "conv"))(x)

    def relu(self, x: Tensor) -> Tensor:
        return self._stock.ReLU()(x)

    def flatten(self, x: Tensor) -> Tensor:
        return self._stock.Flatten()(x)

    def softmax(self, x: Tensor) -> Tensor:
        return self._stock.Softmax()(x)
