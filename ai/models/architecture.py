"""The shape of every network, written once against `Layers`.

Keras's layers train and save it. NumPy's play it: a call to Keras costs as much as a hundred positions
do, and starting it takes seconds. ONNX Runtime's run it in 8 bits, where many positions must be searched.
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
    def add(self, x: Tensor, y: Tensor, relu: bool = False) -> Tensor:
        """An axis of `y` may have length 1."""

    @abstractmethod
    def flatten(self, x: Tensor) -> Tensor: ...

    @abstractmethod
    def softmax(self, x: Tensor) -> Tensor: ...

    ops: Any
    """`numpy` or `keras.ops`, for the methods below."""

    def join(self, x: Tensor, y: Tensor) -> Tensor:
        return self.ops.concatenate([x, y], axis=-1)

    def pool(self, cells: Tensor) -> Tensor:
        """Each filter's mean over the board, then its maximum, as one cell."""
        mean, highest = (pool(cells, axis=(1, 2), keepdims=True) for pool in (self.ops.mean, self.ops.max))
        return self.join(mean, highest)

    def read_columns(self, cells: Tensor, board: Tensor, plane: int) -> Tensor:
        """[batch, columns]: the one filter of `cells`, at the cell of each column that the plane marks."""
        return self.ops.sum(cells * self.ops.take(board, [plane], axis=3), axis=(1, 3))


def forward(layers: Layers, shape: Architecture, board: Tensor) -> Tensor:
    if shape.convolutional:
        cells = _convolutional_tower(layers, shape, board)
        summary = layers.dense(layers.flatten(layers.pool(cells)), 64, relu=True)
        moves = _moves_from_cells(layers, shape, board, cells)
    else:
        summary = _dense_tower(layers, shape, board)
        moves = layers.dense(summary, shape.outputs, gain=0.1, kind=HEAD)
    if shape.value:
        value = layers.dense(summary, 1, gain=0.1, kind=HEAD)
        moves = layers.add(moves, value) if shape.value == "added" else layers.join(moves, value)
    return layers.softmax(moves) if shape.softmax else moves


def _dense_tower(layers: Layers, shape: Architecture, board: Tensor) -> Tensor:
    units = layers.dense(layers.flatten(board), shape.width, relu=True)
    for _ in range(shape.depth - 1):
        deeper = layers.dense(units, shape.width, relu=True, gain=0.5 if shape.skips else 1)
        units = layers.add(units, deeper) if shape.skips else deeper
    return units


def _convolutional_tower(layers: Layers, shape: Architecture, board: Tensor) -> Tensor:
    cells = layers.conv(board, shape.width, 3, relu=True)
    for block in range(shape.depth):
        pooling = block % 2 == 0  # lets every cell hear of the whole board, however large
        inner = layers.conv(cells, shape.width, 3, relu=True)
        cells = layers.add(cells, layers.conv(inner, shape.width, 3, gain=0.25), relu=not pooling)
        if pooling:
            cells = layers.add(cells, layers.dense(layers.pool(inner), shape.width, gain=0.1), relu=True)
    return cells


def _moves_from_cells(layers: Layers, shape: Architecture, board: Tensor, cells: Tensor) -> Tensor:
    per_cell = layers.conv(cells, shape.outputs_per_cell, 1, gain=0.1)
    if shape.column_plane is None:
        return layers.flatten(per_cell)
    return layers.read_columns(per_cell, board, shape.column_plane)
