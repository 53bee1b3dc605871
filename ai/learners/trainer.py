"""Gradient steps on one network in Keras, with a falling learning rate and an EMA of its weights."""

import math
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ai import backend
from ai.arrays import Arrays
from ai.backend import Device, Tensors
from ai.learners.base import DivergedError
from ai.learners.placement import seconds_for
from ai.models.architecture import HEAD
from ai.models.keras_network import KerasNetwork
from ai.models.network import Array, Network
from ai.settings.learners import NetworkSettings
from game.state import Floats

Batch = tuple[NDArray[Any], Floats]
"""Boards and targets."""
Losses = Callable[[Any, Any], Mapping[str, Any]]
"""From targets and outputs to named values for each example. `loss` is the one that is minimised."""

_KERAS_BYTES = 800 * 2**20
_LEAST_SHARD = 10**7  # multiplications; a smaller share of a batch is not worth a thread
_WARM_UP = 50  # updates over which a fresh optimiser eases into a trained network


def bytes_to_train(network: Network, settings: NetworkSettings, cells: int) -> int:
    """Keras itself, the copies of the weights, and a batch's activations with their gradients."""
    units = sum(array.shape[-1] * (cells if array.ndim == 4 else 1) for array in network.weights[::2])
    return _KERAS_BYTES + 60 * sum(array.size for array in network.weights) + 12 * settings.batch_size * units


class Trainer:
    def __init__(
        self, network: Network, settings: NetworkSettings, losses: Losses, threads: int, examples: list[Batch]
    ) -> None:
        """`examples` has a batch of each shape that it will be given."""
        self.settings, self._network, self._losses = settings, network, losses
        self.updates = 0
        self._inherited = 0  # updates of the network that it started from
        boards = examples[0][0]
        work = len(boards) * network.multiplications(boards[0, ..., 0].size)
        self.shards = 1 if backend.on_jax() else int(np.clip(work // _LEAST_SHARD, 1, threads))
        self.device: Device = "CPU"
        if backend.has_gpu():
            few = boards[:64]
            on_the_cpu = 3 * seconds_for(lambda: network(few)) * len(boards) / len(few) / threads
            self._build("GPU", 1)
            if seconds_for(lambda: self._idle(examples[0])) < on_the_cpu:
                self.device, self.shards = "GPU", 1
        if self.device == "CPU":
            self._build("CPU", self.shards)
        for batch in examples:
            self._idle(batch)
        self._compiled.write(self._fresh)

    def _build(self, device: Device, shards: int) -> None:
        """The state is the weights, their EMA, and the optimiser's variables.

        Kernels are matrices, for Muon.
        """
        network = self._network
        precision = backend.low_precision(device) if self.settings.precision == "low" else "float32"
        model = KerasNetwork(network.shape, precision)
        weights, ema = (
            backend.new_variables(_as_matrices(network.weights), network.keys, device) for _ in "12"
        )
        with backend.placed(device):
            optimizer = _optimizer(network, self.settings, precision)
            optimizer.build(weights)
        _iterations, rate, *moments = optimizer.variables
        self._keys = [f"{kind}.{key}" for kind in ("weights", "ema") for key in network.keys]
        self._keys += ["iterations", "learning_rate", *(_key_of(moment.name) for moment in moments)]

        def update(boards: Any, targets: Any, rates: Any) -> Any:
            gradients, readings = self._gradients(model, [w.value for w in weights], boards, targets, shards)
            rate.assign(rates[0])
            optimizer.apply(gradients)
            for average, latest in zip(ema, weights, strict=True):
                average.assign(average + rates[1] * (latest - average))
            return readings

        self._compiled = backend.Compiled(update, [*weights, *ema, *optimizer.variables], device, shards == 1)
        self._fresh = self._compiled.read()

    def _gradients(
        self, model: KerasNetwork, weights: Tensors, boards: Any, targets: Any, shards: int
    ) -> tuple[Tensors, Any]:
        """Shards do not depend on each other, so TensorFlow works on them side by side.

        `ops.grad` returns nothing but gradients. So the readings are made the gradient of `probe`.
        """
        ops, size = backend.keras().ops, boards.shape[0]

        def objective(weights: Tensors, probe: Any, rows: slice) -> Any:
            losses = self._losses(targets[rows], model.outputs(weights, boards[rows]))
            self._names = list(losses)
            readings = ops.stack([ops.sum(loss) / size for loss in losses.values()])
            return readings[0] + ops.sum(probe[: len(losses)] * ops.stop_gradient(readings))

        parts = []
        for shard in range(shards):
            rows = slice(size * shard // shards, size * (shard + 1) // shards)
            gradients, readings = ops.grad(objective, (0, 1))(weights, ops.zeros(4, "float32"), rows)
            parts.append([*gradients, readings])
        *gradients, readings = (sum(terms[1:], terms[0]) for terms in zip(*parts, strict=True))
        return gradients, readings

    def _idle(self, batch: Batch) -> None:
        np.asarray(self._compiled(*batch, np.zeros(2, np.float32)))

    def train(self, batches: Iterable[Batch]) -> dict[str, float]:
        """An update for each batch. Returns the mean of each loss."""
        readings = []
        for batch in batches:
            readings.append(self._compiled(*batch, self._rates()))
            self.updates += 1
            if len(readings) > 2:  # a GPU may run a little behind, but no further
                readings[-3] = np.asarray(readings[-3])
        if not readings:
            return {}
        if not np.isfinite(means := np.mean([np.asarray(row) for row in readings], axis=0)).all():
            raise DivergedError
        return dict(zip(self._names, means.tolist(), strict=False))

    def _rates(self) -> Floats:
        """The learning rate, and the latest weights' share in the EMA."""
        settings, age = self.settings, self.updates + self._inherited
        rate = settings.learning_rate / (
            math.sqrt(max(1, age / settings.settling)) if settings.settling else 1
        )
        easing = min(1, (1 + self.updates) / _WARM_UP) if self._inherited else 1
        span = min(settings.averaging, age / 10)  # a young network changes too fast for more
        return np.array([easing * rate, 1 / max(span, 1)], np.float32)

    def start_from(self, network: Network, updates: int) -> None:
        weights = _as_matrices(network.weights)
        self._compiled.write([*weights, *weights, *self._fresh[2 * len(weights) :]])
        self._inherited = updates

    def latest(self) -> list[Array]:
        return self._read(0)

    def averaged(self) -> list[Array]:
        """What to play with: the EMA wanders far less than the latest weights do."""
        return self._read(1 if self.settings.averaging else 0)

    def _read(self, block: int) -> list[Array]:
        like = self._network.weights
        arrays = self._compiled.read(slice(block * len(like), (block + 1) * len(like)))
        return [array.reshape(weights.shape) for array, weights in zip(arrays, like, strict=True)]

    def state(self) -> Arrays:
        counts = {"updates": np.array(self.updates), "inherited_updates": np.array(self._inherited)}
        return dict(zip(self._keys, self._compiled.read(), strict=True)) | counts

    def load_state(self, arrays: Arrays) -> None:
        """The optimiser's moments can be rebuilt, so any that are missing start afresh."""
        state = [
            fresh if key.startswith(("momentum", "velocity")) and key not in arrays else arrays[key]
            for key, fresh in zip(self._keys, self._fresh, strict=True)
        ]
        self._compiled.write(
            [a.reshape(b.shape).astype(b.dtype) for a, b in zip(state, self._fresh, strict=True)]
        )
        self.updates, self._inherited = int(arrays["updates"]), int(arrays["inherited_updates"])


def _as_matrices(weights: list[Array]) -> list[Array]:
    return [array.reshape(-1, array.shape[-1]) if array.ndim > 2 else array for array in weights]


def _key_of(variable: str) -> str:
    """`dense_0.kernel_momentum` is `momentum.dense_0.kernel`."""
    weights, _, moment = variable.rpartition("_")
    return f"{moment}.{weights}"


def _optimizer(network: Network, settings: NetworkSettings, precision: str) -> Any:
    keras, decay = backend.keras(), settings.weight_decay or None
    if settings.optimizer == "adam":
        return keras.optimizers.Adam(settings.learning_rate, weight_decay=decay)

    class Muon(keras.optimizers.Muon):  # type: ignore[name-defined, misc]
        """Its orthogonalisation is rough by design, and takes as long as a batch of a thousand does."""

        def zeropower_via_newtonschulz5(self, x: Any, steps: int) -> Any:
            rough = keras.ops.cast(x, precision.removeprefix("mixed_"))
            return keras.ops.cast(super().zeropower_via_newtonschulz5(rough, steps), "float32")

    kernels = zip(network.names, network.weights[::2], strict=True)
    readouts = [name for name, kernel in kernels if kernel.shape[:2] == (1, 1)]
    # Muon serves the hidden layers, with ten times the usual step. It leaves the rest to Adam.
    return Muon(
        settings.learning_rate,
        weight_decay=decay and 10 * decay,
        adam_weight_decay=decay,
        exclude_layers=[HEAD, *(rf"^{name}\." for name in readouts)],
        momentum=0.9,
        ns_steps=4,
        rms_rate=2,
    )
