"""How a network reads positions and names moves."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from game.state import NO_MOVE, Floats, Ints, Mask, Rules, States

if TYPE_CHECKING:
    from game.base import Game


@dataclass(frozen=True)
class Encoding:
    """Planes in; one output for each of the game's actions."""

    game: "Game"
    shape: tuple[int, int, int]
    """Rows, columns, planes."""
    planes: Callable[[Rules, States, int], Floats]
    outputs_per_cell: int = 1
    column_plane: int | None = None
    """If set, a convolutional network has one output a column, read at the cell that this plane marks."""

    def observe(self, states: States) -> Floats:
        return self.planes(self.game.rules, np.ascontiguousarray(states), self.shape[2])

    def output_count(self, side: int | None = None) -> int:
        """How many outputs a network for that side needs, or one for both sides."""
        return self.game.num_actions

    def outputs(self, states: States, actions: Ints) -> Ints:
        """The output that stands for each legal action. Both are [batch, any number]."""
        return actions

    def move_outputs(self, states: States) -> Ints:
        """The output for each entry of `Game.moves`. The first move stands in for NO_MOVE."""
        moves = self.game.moves(states)
        return self.outputs(states, np.where(moves == NO_MOVE, moves[:, :1], moves))

    def legal(self, states: States) -> Mask:
        """[batch, output_count()]"""
        legal = np.zeros((len(states), self.output_count()), np.bool_)
        np.put_along_axis(legal, self.move_outputs(states), True, axis=1)
        return legal
