"""How a network reads positions and names moves."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from game.state import Floats, Ints, Mask, Rules, States

if TYPE_CHECKING:
    from game.base import Game


@dataclass(frozen=True)
class Encoding:
    """Planes in; one output for each of the game's actions."""

    game: "Game"
    shape: tuple[int, int, int]
    """Rows, columns, planes."""
    planes: Callable[[Rules, States, int], NDArray[Any]]
    outputs_per_cell: int = 1
    column_plane: int | None = None
    """If set, a convolutional network has one output a column, read at the cell that this plane marks."""
    span: tuple[int, int] = (0, 1)
    """The least and the greatest value on a plane."""

    def observe(self, states: States) -> Floats:
        return self.compact(states).astype(np.float32, copy=False)

    def compact(self, states: States) -> NDArray[Any]:
        """As bytes, if the planes hold only 0 and 1. A fourth of the size is quicker to make and to send."""
        return self.planes(self.game.rules, np.ascontiguousarray(states), self.shape[2])

    def output_count(self, side: int | None = None) -> int:
        """How many outputs a network for that side needs, or one for both sides."""
        return self.game.num_actions

    def outputs(self, states: States, actions: Ints) -> Ints:
        """The output that stands for each legal action. Both are [batch, any number]."""
        return actions

    def move_outputs(self, states: States) -> Ints:
        """The output for each entry of `Game.moves`. The first move stands in for NO_MOVE."""
        return self.outputs(states, self.game.moves(states, pad_with_first=True))

    def legal(self, states: States) -> Mask:
        """[batch, output_count()]"""
        legal = np.zeros((len(states), self.output_count()), np.bool_)
        np.put_along_axis(legal, self.move_outputs(states), True, axis=1)
        return legal
