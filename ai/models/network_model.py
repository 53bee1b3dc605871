"""Models made of networks, stored as a standard `.keras` file."""

import functools
from pathlib import Path
from typing import Any, Self

import numpy as np
from threadpoolctl import threadpool_limits

from ai import backend
from ai.models.architecture import Architecture
from ai.models.base import Model, from_q_values
from ai.models.keras_file import read_weights
from ai.models.keras_network import KerasNetwork
from ai.models.network import Network
from ai.settings.learners import AlphaZeroSettings, DqnSettings, NetworkSettings
from game.base import Game, to_move
from game.encoding import Encoding
from game.state import Floats, States

# These products are too small to split over cores, and several threads run them side by side.
threadpool_limits(1, "blas")


class NetworkModel(Model):
    saved = ("networks",)
    networks: list[Network]

    def save(self, path: Path) -> None:
        parts, whole = self._as_keras
        for part, network in zip(parts, self.networks, strict=True):
            part.write(network.weights)
        whole.save(path)

    @functools.cached_property
    def _as_keras(self) -> tuple[list[KerasNetwork], Any]:
        """Several networks are saved as one, with their outputs joined."""
        parts = [KerasNetwork(network.shape) for network in self.networks]
        if len(parts) == 1:
            return parts, parts[0].model
        keras = backend.keras()
        board = keras.Input(parts[0].model.input_shape[1:], name="board")
        return parts, keras.Model(board, keras.layers.Concatenate()([part.model(board) for part in parts]))

    def load(self, path: Path) -> None:
        read_weights(path, self.networks)

    def copy_from(self, other: Self) -> None:
        for own, theirs in zip(self.networks, other.networks, strict=True):
            own.set_weights(theirs.weights)


class QNetwork(NetworkModel):
    """Q-values, from one network for both sides or from one for each."""

    def __init__(self, game: Game, settings: DqnSettings, rng: np.random.Generator) -> None:
        self.settings = settings
        self.encoding = game.encoding(settings.encoding)
        self.tells_pieces_apart = settings.encoding == "biel"
        shape = _architecture(settings, self.encoding)._replace(
            softmax=settings.output == "softmax", value="added" if settings.dueling else None
        )
        shapes = [shape] if settings.networks == "shared" else [
            shape._replace(outputs=self.encoding.output_count(side), prefix=prefix)
            for side, prefix in enumerate(("first_", "second_"))
        ]  # fmt: skip
        self.networks = [Network(shape, rng) for shape in shapes]

    def q_values(self, states: States) -> Floats:
        """[batch, encoding.output_count()]"""
        boards = self.encoding.observe(states)
        if len(self.networks) == 1:
            return self.networks[0](boards)
        q_values = np.zeros((len(states), self.encoding.output_count()), np.float32)
        for side, network in enumerate(self.networks):
            if (rows := to_move(states) == side).any():
                q_values[rows, : network.shape.outputs] = network(boards[rows])
        return q_values

    def evaluate(self, game: Game, states: States) -> tuple[Floats, Floats]:
        q_values = np.take_along_axis(self.q_values(states), self.encoding.move_outputs(states), axis=1)
        if self.settings.output == "linear":
            q_values /= np.array([self.settings.reward_scale(side) for side in (0, 1)])[to_move(states), None]
        return from_q_values(game, states, q_values)


class PolicyValueNetwork(NetworkModel):
    """A logit for each action, then the logit of the mover's expected score (win 1, draw 1/2, loss 0)."""

    default_simulations = 600

    def __init__(self, game: Game, settings: AlphaZeroSettings, rng: np.random.Generator) -> None:
        self.settings = settings
        shape = _architecture(settings, game.encoding(settings.encoding))
        self.networks = [Network(shape._replace(value="last"), rng)]

    def evaluate(self, game: Game, states: States) -> tuple[Floats, Floats]:
        encoding = game.encoding(self.settings.encoding)
        outputs = self.networks[0](encoding.observe(states))
        return np.take_along_axis(outputs, encoding.move_outputs(states), axis=1), np.tanh(outputs[:, -1] / 2)


def _architecture(settings: NetworkSettings, encoding: Encoding) -> Architecture:
    return Architecture(
        settings.network == "cnn",
        settings.width,
        settings.depth,
        settings.skips,
        encoding.shape,
        encoding.output_count(),
        encoding.outputs_per_cell,
        encoding.column_plane,
    )
