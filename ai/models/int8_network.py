"""Runs a network in 8 bits with ONNX Runtime, several times as fast as NumPy runs it in floats.

Each layer's range is fixed beforehand from sample positions, so a position's output does not depend on the
rest of its batch. Weights keep to 7 bits, since larger products saturate on x86 without VNNI. What is said
to be proved never comes from here.
"""

import functools
from typing import Any, NamedTuple

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from ai.models.architecture import HEAD, Layers, forward
from ai.models.network import Array, Network, NumpyLayers

_LARGEST_WEIGHT = 63
_HEADROOM = 1.1  # for positions that go beyond the sample's range
_RUNTIME = "com.microsoft"


class Int8Runner:
    """Any number of threads may call it. Each call stays on its own thread."""

    def __init__(self, network: Network, sample: NDArray[Any]) -> None:
        """It serves boards of the sample's size and type."""
        layers = _OnnxLayers(network)
        board = layers.input(sample)
        output = layers.as_floats(forward(layers, network.shape, board))
        kind = helper.np_dtype_to_tensor_dtype(sample.dtype)
        graph = helper.make_graph(
            layers.nodes,
            "network",
            [helper.make_tensor_value_info("board", kind, ["batch", *sample.shape[1:]])],
            [helper.make_tensor_value_info(output, TensorProto.FLOAT, None)],
            layers.constants,
        )
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)]
        model = helper.make_model(graph, opset_imports=versions, ir_version=8)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = 1, 3
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        session = onnxruntime.InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])
        self._run = functools.partial(session.run, [output])
        self._rows = max(16, 2**13 // sample[0, ..., 0].size) if network.shape.convolutional else 1024

    def __call__(self, boards: NDArray[Any]) -> Array:
        """In parts that stay in the processor's cache."""
        firsts = range(0, len(boards), self._rows)
        parts = [self._run({"board": boards[first : first + self._rows]})[0] for first in firsts]
        return parts[0] if len(parts) == 1 else np.concatenate(parts)


class _Value(NamedTuple):
    name: str
    sample: Array
    """What it holds for the sample positions."""
    scale: float | None = None
    """For bytes, which stand for `scale * (byte - zero)`. None for floats."""
    zero: int = 0


class _OnnxLayers(Layers):
    """The tower passes bytes from layer to layer.

    Heads and pools give floats, and what takes floats is small.
    """

    def __init__(self, network: Network) -> None:
        super().__init__("")
        self.nodes: list[Any] = []
        self.constants: list[Any] = []
        self._exact, self._weights = NumpyLayers("", network.weights), iter(network.weights)

    def input(self, sample: NDArray[Any]) -> _Value:
        board = _Value("board", sample.astype(np.float32))
        return board._replace(scale=1.0) if sample.dtype == np.uint8 else self._as_bytes(board)

    def dense(
        self, x: _Value, units: int, relu: bool = False, gain: float = 1, kind: str = "dense"
    ) -> _Value:
        sample, kernel, bias = self._exact.dense(x.sample, units, relu), *self._next_layer()
        if x.scale is None:
            name = self._node("Add", self._node("MatMul", x.name, kernel), bias)
            return _Value(self._node("Relu", name) if relu else name, sample)
        if kind == HEAD:
            return self._head(x, kernel, bias, sample)
        y, (weights, whole_bias) = _ranged(sample), _quantised(kernel, bias, x)
        inputs = *_parts(x), *weights, whole_bias, *_parts(y)[1:]
        return y._replace(name=self._node("QGemm", *inputs, domain=_RUNTIME))

    def conv(self, x: _Value, filters: int, size: int, relu: bool = False, gain: float = 1) -> _Value:
        sample, kernel, bias = self._exact.conv(x.sample, filters, size, relu), *self._next_layer()
        if size == 1:
            return self._head(x, kernel[0, 0], bias, sample)
        y, ((weights, *scaling), whole_bias) = _ranged(sample), _quantised(kernel, bias, x)
        inputs = *_parts(x), weights.transpose(3, 2, 0, 1), *scaling, *_parts(y)[1:], whole_bias
        name = self._node("QLinearConv", *inputs, domain=_RUNTIME, channels_last=1, pads=[size // 2] * 4)
        return y._replace(name=name)

    def add(self, x: _Value, y: _Value, relu: bool = False) -> _Value:
        sample = self._exact.add(x.sample, y.sample, relu)
        if x.scale is None:
            return _Value(self._node("Add", x.name, self.as_floats(y)), sample)
        total = _ranged(sample)
        inputs = *_parts(x), *_parts(self._as_bytes(y)), *_parts(total)[1:]
        return total._replace(name=self._node("QLinearAdd", *inputs, domain=_RUNTIME))

    def flatten(self, x: _Value) -> _Value:
        return x._replace(name=self._node("Flatten", x.name), sample=self._exact.flatten(x.sample))

    def softmax(self, x: _Value) -> _Value:
        return _Value(self._node("Softmax", x.name), self._exact.softmax(x.sample))

    def join(self, x: _Value, y: _Value) -> _Value:
        name = self._node("Concat", self.as_floats(x), self.as_floats(y), axis=-1)
        return _Value(name, self._exact.join(x.sample, y.sample))

    def pool(self, cells: _Value) -> _Value:
        mean, highest = np.split(self._exact.pool(cells.sample), 2, axis=-1)
        averaged = _ranged(mean)
        inputs = *_parts(cells), *_parts(averaged)[1:]
        name = self._node("QLinearGlobalAveragePool", *inputs, domain=_RUNTIME, channels_last=1)
        top = self._node("NhwcMaxPool", cells.name, domain=_RUNTIME, kernel_shape=cells.sample.shape[1:3])
        return self.join(averaged._replace(name=name), cells._replace(name=top, sample=highest))

    def read_columns(self, cells: _Value, board: _Value, plane: int) -> _Value:
        marks = board._replace(name=self._node("Gather", board.name, np.array([plane]), axis=3))
        marked = self._node("Mul", cells.name, self.as_floats(marks))
        name = self._node("ReduceSum", marked, np.array([1, 3]), keepdims=0)
        return _Value(name, self._exact.read_columns(cells.sample, board.sample, plane))

    def as_floats(self, x: _Value) -> str:
        return x.name if x.scale is None else self._node("DequantizeLinear", *_parts(x))

    def _as_bytes(self, x: _Value) -> _Value:
        if x.scale is not None:
            return x
        y = _ranged(x.sample)
        return y._replace(name=self._node("QuantizeLinear", x.name, *_parts(y)[1:]))

    def _head(self, x: _Value, kernel: Array, bias: Array, sample: Array) -> _Value:
        (weights, scales, zeros), (name, scale, zero) = _quantised(kernel, bias, x)[0], _parts(x)
        inputs = name, weights, scale, scales, zero, zeros, bias
        return _Value(self._node("MatMulIntegerToFloat", *inputs, domain=_RUNTIME), sample)

    def _next_layer(self) -> tuple[Array, Array]:
        return next(self._weights), next(self._weights)

    def _node(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        """An input is the name of a value, or an array."""
        names = [part if isinstance(part, str) else self._constant(part) for part in inputs]
        self.nodes.append(helper.make_node(kind, names, [f"value{len(self.nodes)}"], **attributes))
        return self.nodes[-1].output[0]

    def _constant(self, array: NDArray[Any]) -> str:
        self.constants.append(numpy_helper.from_array(np.asarray(array), f"constant{len(self.constants)}"))
        return self.constants[-1].name


def _ranged(sample: Array) -> _Value:
    """Bytes that span the sample. Where that has nothing below zero, saturation is a ReLU."""
    low, high = _HEADROOM * min(float(sample.min()), 0), _HEADROOM * max(float(sample.max()), 1e-3)
    scale = (high - low) / 255
    return _Value("", sample, scale, round(-low / scale))


def _parts(x: _Value) -> tuple[str, np.float32, np.uint8]:
    return x.name, np.float32(x.scale), np.uint8(x.zero)


def _quantised(kernel: Array, bias: Array, x: _Value) -> tuple[tuple[NDArray[Any], ...], NDArray[np.int32]]:
    """The kernel with a scale and a zero for each unit, and the bias on the scale of their products."""
    scales = np.maximum(np.abs(kernel).reshape(-1, len(bias)).max(axis=0), 1e-3) / np.float32(_LARGEST_WEIGHT)
    weights = np.rint(kernel / scales).astype(np.int8), scales, np.zeros(len(bias), np.int8)
    return weights, np.rint(bias / (scales * x.scale)).clip(-(2**30), 2**30).astype(np.int32)
