"""Models made of networks, stored as a standard `.keras` file."""

import functools
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from ai.arrays import Arrays
from ai.models.architecture import Architecture
from ai.models.base import Model, from_q_values, reward_scales
from ai.models.network import Network, Runner
from game.base import Game, is_over, to_move
from game.encoding import Encoding
from game.jit import kernel
from game.state import SIDE, Floats, Ints, States

if TYPE_CHECKING:
    from ai.models.keras_file import Writer
    from ai.search.forest import Evaluator
    from ai.settings.learners import AlphaZeroSettings, DqnSettings, NetworkSettings

_SAMPLE_CELLS = 4096


class NetworkModel(Model):
    """Playing needs NumPy alone, as in an exported agent. So what files need is imported late."""

    file_name = "model.keras"
    networks: list[Network]
    _writer: "Writer | None" = None

    def state(self) -> Arrays:
        return {key: array for net in self.networks for key, array in zip(net.keys, net.weights, strict=True)}

    def load_state(self, arrays: Arrays) -> None:
        for network in self.networks:
            network.set_weights([arrays[key] for key in network.keys])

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
        boards = self.encoding.compact(states)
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
    _quickest: tuple[object, str, "Evaluator | None"] = (
        None,
        "",
        None,
    )  # with the weights and board it is for

    def __init__(self, game: Game, settings: "AlphaZeroSettings", rng: np.random.Generator) -> None:
        self.settings = settings
        shape = _architecture(settings, game.encoding(settings.encoding))
        self.networks = [Network(shape._replace(value="last"), rng)]

    def evaluate(self, game: Game, states: States) -> tuple[Floats, Floats]:
        """A network errs differently on a position and on its mirror image, so their mean errs less."""
        network = self.networks[0]
        return self.through(_both_ways(network) if game.symmetric else network, game)(states)

    def through(self, runner: Runner, game: Game) -> "Evaluator":
        """An evaluator in which the runner stands in for the network."""
        encoding, softness = game.encoding(self.settings.encoding), float(self.settings.softness)

        def evaluate(states: States) -> tuple[Floats, Floats]:
            outputs = runner(encoding.compact(states))
            return _read_outputs(
                outputs, encoding.move_outputs(states), np.ascontiguousarray(states), softness
            )

        return evaluate

    def in_8_bits(self, game: Game, sample: States) -> "Evaluator":
        from ai.models.int8_network import Int8Runner

        boards = game.encoding(self.settings.encoding).compact(sample)
        return self.through(Int8Runner(self.networks[0], boards), game)

    def quickest(self, game: Game) -> "Evaluator":
        """A dense network is quick as it is, and spares the time that ONNX Runtime takes to load."""
        network = self.networks[0]
        if not network.shape.convolutional:
            return super().quickest(game)
        weights, board, evaluator = self._quickest
        if weights is not network.weights or board != game.board or evaluator is None:
            evaluator = self.in_8_bits(game, sample_positions(game))
            self._quickest = network.weights, game.board, evaluator
        return evaluator

    def roughest(self, game: Game) -> "Evaluator":
        network = self.networks[0]
        return self.quickest(game) if network.shape.convolutional else self.through(network, game)


def _both_ways(runner: Runner) -> Runner:
    def mean(boards: NDArray[Any]) -> Floats:
        outputs, mirrored = np.split(runner(np.concatenate([boards, boards[:, :, ::-1]])), 2)
        return (outputs + mirror_outputs(mirrored)) / np.float32(2)

    return mean


def mirror_outputs(outputs: Floats) -> Floats:
    """The actions change places, and the value stays last."""
    return np.hstack([outputs[:, -2::-1], outputs[:, -1:]])


@kernel
def _read_outputs(outputs: Floats, moves: Ints, states: States, softness: float) -> tuple[Floats, Floats]:
    logits, values = np.empty(moves.shape, np.float32), np.empty(len(moves), np.float32)
    for row in range(len(moves)):
        for slot in range(moves.shape[1]):
            logits[row, slot] = outputs[row, moves[row, slot]] / softness
        first_sides = np.tanh(outputs[row, -1] / np.float32(2))
        values[row] = -first_sides if states[row, SIDE] else first_sides
    return logits, values


@functools.lru_cache(maxsize=32)
def sample_positions(game: Game) -> States:
    """From every stage of random games that are kept from ending. Always the same ones."""
    rng, states, met = np.random.default_rng(0), game.start()[None].repeat(8, axis=0), []
    for _ in range(game.max_plies):
        met.append(states)
        after = game.step(states, game.random_moves(states, rng))
        states = np.where(is_over(after)[:, None], states, after)
    return rng.permutation(np.concatenate(met))[: max(16, _SAMPLE_CELLS // (game.columns * game.rows))]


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
