"""The copy of the network that self-play asks: in 8 bits on the CPU, or on a GPU where that is quicker."""

import copy
from collections.abc import Sequence

from ai import backend
from ai.learners.placement import seconds_for
from ai.learners.self_play import SelfPlay
from ai.models.keras_network import KerasRunner
from ai.models.network_model import PolicyValueNetwork, sample_positions
from ai.search.forest import Evaluator
from game.base import Game

_TIMED_ON_THE_CPU = 256  # positions


class Actor:
    def __init__(self, model: PolicyValueNetwork, workers: Sequence[SelfPlay], threads: int) -> None:
        """`workers` has one of each board, which shows the shape of its batches."""
        self.device: backend.Device = "CPU"
        if backend.has_gpu():
            low = model.settings.precision == "low"
            self._gpu = KerasRunner(model.networks[0], backend.low_precision("GPU") if low else "float32")
            game, leaves = workers[0].game, workers[0].leaves
            on_the_cpu, on_the_gpu, few = (
                self.evaluator(game, model),
                model.through(self._gpu, game),
                leaves[:_TIMED_ON_THE_CPU],
            )
            seconds = seconds_for(lambda: on_the_cpu(few), threads) * len(leaves) / len(few)
            if seconds_for(lambda: on_the_gpu(leaves), threads) < seconds:
                self.device = "GPU"
                for worker in workers:
                    self.evaluator(worker.game, model)(worker.leaves)

    def evaluator(self, game: Game, model: PolicyValueNetwork) -> Evaluator:
        """Later changes to the model do not reach it.

        On a GPU, earlier evaluators take on the new weights.
        """
        if self.device == "GPU":
            self._gpu.set_weights(model.networks[0].weights)
            return model.through(self._gpu, game)
        if model.settings.precision == "low":
            return model.in_8_bits(game, sample_positions(game))
        return model.through(copy.copy(model.networks[0]), game)
