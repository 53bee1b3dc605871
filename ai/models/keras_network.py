"""A network as a Keras model of stock layers, to train it, to save it, and to run it on a GPU."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ai import backend
from ai.models.architecture import Architecture, Layers, Tensor, forward
from ai.models.network import Array, Network


class KerasNetwork:
    """Every dtype is stated, so the user's own `floatx` changes nothing."""

    def __init__(self, shape: Architecture, precision: str = "float32") -> None:
        keras = backend.keras()
        any_size = shape.convolutional and shape.column_plane is not None
        size = (None, None, shape.board[2]) if any_size else shape.board
        with backend.placed("CPU"):
            board = keras.Input(size, dtype="float32", name="board")
            layers = _KerasLayers(keras, shape.prefix, precision)
            self.model = keras.Model(board, forward(layers, shape, board), name=f"{shape.prefix}network")
        self._variables = [
            variable for name in layers.names for variable in self.model.get_layer(name).weights
        ]

    def write(self, weights: list[Array]) -> None:
        with backend.placed("CPU"):
            for variable, array in zip(self._variables, weights, strict=True):
                variable.assign(array)

    def outputs(self, weights: list[Tensor], boards: Tensor) -> Tensor:
        """A pure function, to be compiled. A kernel may come in any shape of the right size."""
        keras = backend.keras()
        values = [
            (variable, keras.ops.reshape(tensor, variable.shape))
            for variable, tensor in zip(self._variables, weights, strict=True)
        ]
        with keras.StatelessScope(values):
            return keras.ops.cast(self.model(keras.ops.cast(boards, "float32")), "float32")


class KerasRunner:
    """Runs a network on a GPU. That compiles and tunes itself for each shape, so batches have one size."""

    def __init__(self, network: Network, precision: str, device: backend.Device = "GPU") -> None:
        model = KerasNetwork(network.shape, precision)
        weights = backend.new_variables(network.weights, network.keys, device)
        self._compiled = backend.Compiled(lambda boards: model.outputs(weights, boards), weights, device)
        self.set_weights = self._compiled.write

    def __call__(self, boards: NDArray[Any]) -> Array:
        return np.array(self._compiled(boards))


class _KerasLayers(Layers):
    """Weights start at zero: they are always written in from a `Network`."""

    def __init__(self, keras: Any, prefix: str, precision: str) -> None:
        super().__init__(prefix)
        self._stock, self.ops, self._precision = keras.layers, keras.ops, precision

    def _options(self, relu: bool, kind: str) -> dict[str, Any]:
        return {
            "activation": "relu" if relu else None,
            "kernel_initializer": "zeros",
            "name": self._next_name(kind),
            "dtype": self._precision,
        }

    def dense(
        self, x: Tensor, units: int, relu: bool = False, gain: float = 1, kind: str = "dense"
    ) -> Tensor:
        return self._stock.Dense(units, **self._options(relu, kind))(x)

    def conv(self, x: Tensor, filters: int, size: int, relu: bool = False, gain: float = 1) -> Tensor:
        options = self._options(relu, "conv")
        return self._stock.Conv2D(filters, size, padding="same", data_format="channels_last", **options)(x)

    def add(self, x: Tensor, y: Tensor, relu: bool = False) -> Tensor:
        return self._stock.ReLU(dtype=self._precision)(x + y) if relu else x + y

    def flatten(self, x: Tensor) -> Tensor:
        return self._stock.Flatten(data_format="channels_last", dtype=self._precision)(x)

    def softmax(self, x: Tensor) -> Tensor:
        return self._stock.Softmax(dtype="float32")(x)
