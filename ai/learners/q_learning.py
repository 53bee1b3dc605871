"""Q-learning with a table (Watkins, 1989), as in Hennessey's ConnectX agent, for any game."""

import numpy as np
from numpy.typing import NDArray

from ai.arrays import Arrays, fill, nested, part
from ai.cancel import Cancel
from ai.learners.base import Learner
from ai.learners.vector_env import VectorEnv, discounts
from ai.models.base import Model
from ai.models.q_table import UNSEEN, QTable
from ai.players.base import Player, best_moves
from ai.settings.learners import QTableSettings
from game.base import Game
from game.jit import lean_kernel
from game.state import NO_MOVE, Floats, Ints, Mask, States


@lean_kernel
def bellman_update(
    table: Floats, rows: Ints, slots: Ints, rewards: Floats, discount: Floats, best_next: Floats, alpha: float
) -> float:
    """Q(s, a) += alpha * (r + discount * max Q(s') - Q(s, a)), in turn. Returns the summed squared error."""
    squared_error = 0.0
    for index in range(len(rows)):
        if rows[index] != UNSEEN:
            error = rewards[index] + discount[index] * best_next[index] - table[rows[index], slots[index]]
            table[rows[index], slots[index]] += alpha * error
            squared_error += error**2
    return squared_error


class QTableLearner(Learner):
    def __init__(
        self, game: Game, settings: QTableSettings, opponent: Player | None, rng: np.random.Generator
    ) -> None:
        super().__init__(settings, rng)
        self.game, self.settings = game, settings
        self.env = VectorEnv(game, settings, opponent, rng)
        self.table = QTable(game, settings)
        self._visits = np.zeros(settings.max_states, np.uint32)
        rows, numbers = self.table.rows(game.start()[None][:0]), np.zeros(0, np.float32)
        bellman_update(self.table.values, rows, rows, numbers, numbers, numbers, settings.alpha)

    @staticmethod
    def bytes_needed(game: Game, settings: QTableSettings) -> int:
        """The table, the copy that is kept, and the one that is pruned for it."""
        return 3 * settings.max_states * (28 + 4 * game.max_moves)

    @property
    def games(self) -> int:
        return self.env.games

    @property
    def visits(self) -> NDArray[np.uint32]:
        return self._visits[: self.table.size]

    def step(self, cancel: Cancel) -> None:
        states, actions, rewards, next_states = self.env.step(self._act, cancel)
        if not len(states):
            return
        rows = self.table.rows(states, add=True)
        np.add.at(self._visits, rows[rows != UNSEEN], np.uint32(1))
        slots = (self.game.moves(states) == actions[:, None]).argmax(axis=1)
        discount = discounts(states, next_states, self.settings.gamma)
        next_values = self.table.q_values(self.table.rows(next_states))
        best_next = next_values.max(axis=1, where=self.game.moves(next_states) != NO_MOVE, initial=-np.inf)
        best_next[discount == 0] = 0
        error = bellman_update(
            self.table.values, rows, slots, rewards, discount, best_next, self.settings.alpha
        )
        self._note("loss", error / len(rows))

    def _act(self, states: States, exploring: Mask) -> Ints:
        """All the values of a new row are equal, and ties are broken at random."""
        size = self.table.size
        rows = self.table.rows(states, add=True)
        self._note("unseen", np.mean((rows == UNSEEN) | (rows >= size)))
        q_values = self.table.q_values(rows)
        q_values[exploring] = 0
        return best_moves(self.game, states, q_values, self.rng)

    def metrics(self) -> dict[str, float]:
        return {**super().metrics(), **self.env.metrics(), "table_rows": self.table.size}

    def model(self) -> Model:
        if not self.settings.min_visits:
            return self.table
        familiar, pruned = self.visits >= self.settings.min_visits, QTable(self.game, self.settings)
        pruned.keys, pruned.values = self.table.keys[familiar], self.table.values[familiar]
        return pruned

    def start_from(self, model: Model, games: int) -> None:
        """Its rows were familiar enough to be saved, and stay so."""
        if not isinstance(model, QTable):
            raise ValueError("it is another kind of model")
        self.table.copy_from(model)
        self.visits[:], self.env.inherited_games = (
            max(self.settings.min_visits, model.settings.min_visits),
            games,
        )

    def close(self) -> None:
        self.env.close()

    def state(self) -> Arrays:
        return (
            super().state()
            | self.env.state()
            | nested("table", {**self.table.state(), "visits": self.visits})
        )

    def load_state(self, arrays: Arrays) -> None:
        super().load_state(arrays)
        self.env.load_state(arrays)
        self.table.load_state(part("table", arrays))
        fill(self.visits, arrays["table.visits"])
