"""Gradient descent on one network in Keras, with a falling step size and a running average of its weights."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from ai import backend
from ai.learners.base import DivergedError
from ai.models.architecture import HEAD
from ai.models.keras_network import KerasNetwork, compiles_each_shape
from ai.models.network import Array, Network
from ai.settings.learners import NetworkSettings
from game.state import Floats

_UPKEEP_EVERY = 4  # updates
_SMALL_BATCH = 64


class Descent:
    saved = ("updates", "variables", "_average")

    @backend.on_device
    def __init__(
        self, network: Network, settings: NetworkSettings, loss: Any, gauges: Mapping[str, Any] = {}
    ) -> None:
        """`loss` and each of `gauges` is a function of the targets and the outputs."""
        self.settings = settings
        self.updates = 0
        self._keras = KerasNetwork(network.shape)
        model, optimizer = self._keras.model, _optimizer(settings)
        metrics = [
            backend.keras().metrics.MeanMetricWrapper(gauge, name=name) for name, gauge in gauges.items()
        ]
        # XLA fuses the optimiser's many small steps, but on a CPU its products are slower.
        fused = compiles_each_shape() or (
            settings.batch_size <= _SMALL_BATCH and not network.shape.convolutional
        )
        model.compile(optimizer, loss, metrics=metrics, jit_compile=fused)
        optimizer.build(model.trainable_variables)
        self.variables = [*model.weights, *optimizer.variables]
        self.start_from(network)

    def start_from(self, network: Network) -> None:
        self._keras.write(network.weights)
        self._average = self.latest()

    def latest(self) -> list[Array]:
        return self._keras.read()

    def steadiest(self) -> list[Array]:
        """What to play with: the average wanders far less than the latest weights do."""
        return self._average if self.settings.averaging else self.latest()

    @backend.on_device
    def update(self, boards: Floats, targets: Floats) -> dict[str, float]:
        """One step. Returns the loss and the gauges."""
        if self.updates % _UPKEEP_EVERY == 0:
            self._keep_up()
        readings = self._keras.model.train_on_batch(boards, targets, return_dict=True)
        if not math.isfinite(readings["loss"]):
            raise DivergedError
        self.updates += 1
        return readings

    def _keep_up(self) -> None:
        settings = self.settings
        if settings.averaging:
            span = min(settings.averaging, self.updates / 10)  # a young network changes too fast for more
            share = np.float32(_UPKEEP_EVERY / max(span, _UPKEEP_EVERY))
            for average, latest in zip(self._average, self.latest(), strict=True):
                average += share * (latest - average)
        slowing = math.sqrt(max(1, self.updates / settings.settling)) if settings.settling else 1
        self._keras.model.optimizer.learning_rate = settings.learning_rate / slowing


def _optimizer(settings: NetworkSettings) -> Any:
    optimizers, decay = backend.keras().optimizers, settings.weight_decay or None
    if settings.optimizer == "adam":
        return optimizers.Adam(settings.learning_rate, weight_decay=decay)
    # Muon serves the hidden dense layers, with ten times the usual step. It leaves the rest to Adam.
    return optimizers.Muon(
        settings.learning_rate,
        weight_decay=decay and 10 * decay,
        adam_weight_decay=decay,
        exclude_layers=[HEAD],
        momentum=0.9,
        ns_steps=4,
        rms_rate=2,
    )
