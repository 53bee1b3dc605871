"""The shape of every network, written once against `Layers`.

Keras's layers train and save it. NumPy's play it: a call to Keras costs as much as a hundred positions
do, and starting it takes seconds.
"""

from abc import ABC, abstractmethod
from typing import Any, Literal, NamedTuple

Tensor = Any

HEAD = "head"


class Architecture(NamedTuple):
    convolutional: bool
    width: int
    depth: int
    skips: bool
    board: tuple[int, int, int]
    """Rows, columns, planes."""
    outputs: int
    outputs_per_cell: int
    column_plane: int | None
    softmax: bool = False
    value: Literal["added", "last"] | None = None
    """The position's value can be added to each move's output, or follow them."""
    prefix: str = ""


class Layers(ABC):
    """`gain` scales the variance of a layer's first weights. Layers with weights are named as they come."""

    def __init__(self, prefix: str) -> None:
        self.prefix = prefix
        self.names: list[str] = []

    def _next_name(self, kind: str) -> str:
        self.names.append(f"{self.prefix}{kind}_{len(self.names)}")
        return self.names[-1]

    @abstractmethod
    def dense(
        self, x: Tensor, units: int, relu: bool = False, gain: float = 1, kind: str = "dense"
    ) -> Tensor: ...

    @abstractmethod
    def conv(self, x: Tensor, filters: int, size: int, relu: bool = False, gain: float = 1) -> Tensor: ...

    @abstractmethod
    def relu(self, x: Tensor) -> Tensor: ...

    @abstractmethod
    def flatten(self, x: Tensor) -> Tensor: ...

    @abstractmethod
    def softmax(self, x: Tensor) -> Tensor: ...

    ops: Any
    """`numpy` or `keras.ops`."""


def forward(layers: Layers, shape: Architecture, board: Tensor) -> Tensor:
    if shape.convolutional:
        cells = _convolutional_tower(layers, shape, board)
        summary = layers.dense(layers.flatten(_pooled(layers, cells)), 64, relu=True)
        moves = _moves_from_cells(layers, shape, board, cells)
    else:
        summary = _dense_tower(layers, shape, board)
        moves = layers.dense(summary, shape.outputs, gain=0.1, kind=HEAD)
    if shape.value:
        value = layers.dense(summary, 1, gain=0.1, kind=HEAD)
        moves = moves + value if shape.value == "added" else layers.ops.concatenate([moves, value], axis=1)
    return layers.softmax(moves) if shape.softmax else moves


def _dense_tower(layers: Layers, shape: Architecture, board: Tensor) -> Tensor:
    units = layers.dense(layers.flatten(board), shape.width, relu=True)
    for _ in range(shape.depth - 1):
        deeper = layers.dense(units, shape.width, relu=True, gain=0.5 if shape.skips else 1)
        units = units + deeper if shape.skips else deeper
    return units


def _convolutional_tower(layers: Layers, shape: Architecture, board: Tensor) -> Tensor:
    cells = layers.conv(board, shape.width, 3, relu=True)
    for block in range(shape.depth):
        inner = layers.conv(cells, shape.width, 3, relu=True)
        cells = cells + layers.conv(inner, shape.width, 3, gain=0.25)
        if block % 2 == 0:  # lets every cell hear of the whole board, however large
            cells = cells + layers.dense(_pooled(layers, inner), shape.width, gain=0.1)
        cells = layers.relu(cells)
    return cells


def _pooled(layers: Layers, cells: Tensor) -> Tensor:
    pools = (pool(cells, axis=(1, 2), keepdims=True) for pool in (layers.ops.mean, layers.ops.max))
    return layers.ops.concatenate(list(pools), axis=3)


def _moves_from_cells(layers: Layers, shape: Architecture, board: Tensor, cells: Tensor) -> Tensor:
    per_cell = layers.conv(cells, shape.outputs_per_cell, 1, gain=0.1)
    if shape.column_plane is None:
        return layers.flatten(per_cell)
    return layers.ops.sum(per_cell * layers.ops.take(board, [shape.column_plane], axis=3), axis=(1, 3))
