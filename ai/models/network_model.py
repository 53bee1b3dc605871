"""Models made of networks, stored as a standard `.keras` file."""

from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np

from ai.models.architecture import Architecture
from ai.models.base import Model, from_q_values, reward_scales
from ai.models.network import Network
from game.base import Game, to_move
from game.encoding import Encoding
from game.state import Floats, States

if TYPE_CHECKING:
    from ai.models.keras_file import Writer
    from ai.settings.learners import AlphaZeroSettings, DqnSettings, NetworkSettings


class NetworkModel(Model):
    """Playing needs NumPy alone, as in an exported agent. So what files need is imported late."""

    saved = ("networks",)
    networks: list[Network]
    _writer: "Writer | None" = None

    def save(self, path: Path) -> None:
        from ai.models.keras_file import Writer

        self._writer = self._writer or Writer(self.networks)
        self._writer.write(path)

    def load(self, path: Path) -> None:
        from ai.models.keras_file import read_weights

        read_weights(path, self.networks)

    def copy_from(self, other: Self) -> None:
        for own, theirs in zip(self.networks, other.networks, strict=True):
            own.set_weights(theirs.weights)


class QNetwork(NetworkModel):
    """Q-values, from one network for both sides or from one for each."""

    def __init__(self, game: Game, settings: "DqnSettings", rng: np.random.Generator) -> None:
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
            q_values /= reward_scales(self.settings)[to_move(states), None]
        return from_q_values(game, states, q_values)


class PolicyValueNetwork(NetworkModel):
    """A logit for each action, then that of the first side's expected score (win 1, draw 1/2, loss 0)."""

    default_simulations = 600

    def __init__(self, game: Game, settings: "AlphaZeroSettings", rng: np.random.Generator) -> None:
        self.settings = settings
        shape = _architecture(settings, game.encoding(settings.encoding))
        self.networks = [Network(shape._replace(value="last"), rng)]

    def outputs(self, game: Game, states: States) -> Floats:
        return self.networks[0](game.encoding(self.settings.encoding).observe(states))

    def evaluate(self, game: Game, states: States) -> tuple[Floats, Floats]:
        outputs, moves = (
            self.outputs(game, states),
            game.encoding(self.settings.encoding).move_outputs(states),
        )
        logits = np.take_along_axis(outputs, moves, axis=1) / np.float32(self.settings.softness)
        return logits, for_mover(states, np.tanh(outputs[:, -1] / 2))


def for_mover(states: States, values: Floats) -> Floats:
    """Turns the first side's values into the mover's, and back."""
    return np.where(to_move(states) == 0, values, -values)


def _architecture(settings: "NetworkSettings", encoding: Encoding) -> Architecture:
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
