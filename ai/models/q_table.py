"""Hennessey's Q-table: a row of move values for each position that it has met, found by hash."""

from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import NDArray

from ai.arrays import Arrays, read_arrays, write_arrays
from ai.models.base import Model, from_q_values, reward_scales
from game.base import Game, to_move
from game.jit import kernel
from game.state import Floats, Ints, States

if TYPE_CHECKING:
    from ai.settings.learners import QTableSettings

UNSEEN = -1

Keys = NDArray[np.uint64]


class QTable(Model):
    """Rows are kept in the order in which they were met, and their values in the order of `Game.moves`."""

    why_one_board = "a Q-table knows only the positions that it has met"
    file_name = "model.npz"

    def __init__(self, game: Game, settings: "QTableSettings", _rng: object = None) -> None:
        self.game, self.settings = game, settings
        self.size = 0
        # Room for the largest table. Memory is only taken up as it is written to.
        self._keys = np.zeros(self.settings.max_states, np.uint64)
        self._values = np.zeros((self.settings.max_states, self.game.max_moves), np.float32)
        self._index = np.zeros(2 << self.settings.max_states.bit_length(), np.int32)

    @property
    def keys(self) -> Keys:
        return self._keys[: self.size]

    @keys.setter
    def keys(self, keys: Keys) -> None:
        if len(keys) > self.settings.max_states:
            raise ValueError("it has more rows than max_states")
        self._index.fill(0)
        self.size = _find(self._index, self._keys, 0, keys, len(keys))[1]

    @property
    def values(self) -> Floats:
        return self._values[: self.size]

    @values.setter
    def values(self, values: Floats) -> None:
        if values.shape != self.values.shape:
            raise ValueError("its rows do not fit this board")
        self._values[: self.size] = values

    def rows(self, states: States, add: bool = False) -> Ints:
        """Each state's row, or UNSEEN. With `add`, unseen states get a new row while there is room."""
        limit = self.settings.max_states if add else 0
        rows, size = _find(self._index, self._keys, self.size, self.game.keys(states), limit)
        self._values[self.size : size] = self.settings.initial_value
        self.size = size
        return rows

    def q_values(self, rows: Ints) -> Floats:
        return np.where(rows[:, None] == UNSEEN, np.float32(self.settings.initial_value), self._values[rows])

    def evaluate(self, game: Game, states: States) -> tuple[Floats, Floats]:
        scales = reward_scales(self.settings)[to_move(states), None]
        return from_q_values(game, states, self.q_values(self.rows(states)) / scales)

    def state(self) -> Arrays:
        return {"keys": self.keys, "values": self.values}

    def load_state(self, arrays: Arrays) -> None:
        self.keys, self.values = arrays["keys"].astype(np.uint64).ravel(), arrays["values"]

    def save(self, path: Path) -> None:
        write_arrays(path, self.state(), compress=True)

    def load(self, path: Path) -> None:
        self.load_state(read_arrays(path, self._keys.nbytes + self._values.nbytes))
        if not np.isfinite(self.values).all():
            raise ValueError("its values are not all numbers")

    def copy_from(self, other: Self) -> None:
        if np.array_equal(self.keys, other.keys[: self.size]):  # an earlier copy: only add what is new
            new = other.keys[self.size :]
            self.size = _find(self._index, self._keys, self.size, new, self.settings.max_states)[1]
        else:
            self.keys = other.keys
        self.values = other.values


@kernel
def _find(index: NDArray[np.int32], keys: Keys, size: int, wanted: Keys, limit: int) -> tuple[Ints, int]:
    """Linear probing. `index` holds row + 1, or 0 for a free place. Adds rows until there are `limit`."""
    rows = np.empty(len(wanted), np.int64)
    last = len(index) - 1
    for item in range(len(wanted)):
        place = np.int64(wanted[item] >> np.uint64(32)) & last
        while index[place] and keys[index[place] - 1] != wanted[item]:
            place = (place + 1) & last
        if not index[place] and size < limit:
            keys[size] = wanted[item]
            size += 1
            index[place] = size
        rows[item] = index[place] - 1
    return rows, size
