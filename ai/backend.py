"""Starts Keras, once, and only when a network is trained or saved: it takes seconds and 600 MB.

All that differs between TensorFlow and JAX is here.
"""

import functools
import logging
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Literal

from numpy.typing import NDArray

from ai import hardware
from game.errors import UserError

Device = Literal["CPU", "GPU"]
Tensors = list[Any]

_starting = threading.Lock()


class BackendError(UserError):
    pass


def keras() -> Any:
    with _starting:
        return _start()[0]


def has_gpu() -> bool:
    """One that works. A GPU can be found and still fail, as with an old driver."""
    with _starting:
        return _start()[1]


def gpu_advice() -> str | None:
    """If there is an NVIDIA card that Keras cannot use: a sentence on what to do."""
    if hardware.has_nvidia_card() and not has_gpu():
        return f"There is an NVIDIA card, but training cannot use it: {hardware.how_to_enable_the_card()}."
    return None


@functools.cache
def _start() -> tuple[Any, bool]:
    with _environment():
        try:
            import keras
        except Exception as error:  # a broken native library can fail in any way
            cause = str(error).strip().partition("\n")[0]
            raise BackendError(f"Keras could not start, so networks cannot be trained: {cause}") from error
        if (name := keras.backend.backend()) not in ("tensorflow", "jax"):
            raise BackendError(f"Keras runs on {name}: set KERAS_BACKEND to tensorflow or jax")
        try:
            return keras, _try_the_gpu(keras)
        except Exception:
            logging.getLogger("foxfour").exception("the GPU did not start, so the CPU is used")
            return keras, False


@contextmanager
def _environment() -> Iterator[None]:
    """The libraries read these as they start. The user's own values come first."""
    wanted = {
        "KERAS_BACKEND": "tensorflow",
        "TF_CPP_MIN_LOG_LEVEL": "3",
        # Share the GPU.
        "TF_FORCE_GPU_ALLOW_GROWTH": "true",
        "XLA_PYTHON_CLIENT_PREALLOCATE": "false",
        # One product is too small to split over cores. The shards of a batch run side by side instead.
        "TF_NUM_INTRAOP_THREADS": "1",
        "TF_NUM_INTEROP_THREADS": str(hardware.cores()),
    }
    added = {name: value for name, value in wanted.items() if name not in os.environ}
    os.environ.update(added)
    try:
        yield
    finally:
        for name in added:
            os.environ.pop(name, None)


def _try_the_gpu(keras: Any) -> bool:
    tensor = keras.ops.conv(keras.ops.ones((1, 3, 3, 1), "float32"), keras.ops.ones((3, 3, 1, 1), "float32"))
    keras.ops.convert_to_numpy(tensor)
    return "cpu" not in str(tensor.device).lower()


def on_jax() -> bool:
    return keras().backend.backend() == "jax"


def placed(device: Device) -> Any:
    """A context for whatever makes or runs tensors."""
    return keras().device(f"{device.lower()}:0")


def low_precision(device: Device) -> str:
    """The quickest dtype policy there."""
    quick = device == "GPU" or (hardware.has_bfloat16() and not on_jax())
    return "mixed_bfloat16" if quick else "float32"


class Compiled:
    """A function of arrays, compiled for one device. It may read and assign the given Keras variables.

    It is compiled anew for each shape of its arrays. From here on, only `read` and `write` reach the
    variables' values.
    """

    def __init__(
        self, function: Callable[..., Any], variables: Tensors, device: Device, one_thread: bool = False
    ) -> None:
        self._function, self._variables, self._device = function, variables, device
        self._executor = "SINGLE_THREADED_EXECUTOR" if one_thread and device == "CPU" else None
        self._graphs: dict[object, Any] = {}
        self._on_jax = on_jax()
        if self._on_jax:
            import jax

            self._jitted = jax.jit(self._pure)
            self.write([variable.numpy() for variable in variables])

    def __call__(self, *arrays: NDArray[Any]) -> Any:
        """A GPU may still be working on the result. Making an array of it waits for that."""
        if self._on_jax:
            assigned, result = self._jitted(self._values, *arrays)
            for index, value in assigned.items():
                self._values[index] = value
            return result
        import tensorflow as tf

        with placed(self._device), tf.experimental.function_executor_type(self._executor):
            tensors, shapes = [tf.constant(array) for array in arrays], tuple(array.shape for array in arrays)
            if shapes not in self._graphs:
                self._graphs[shapes] = tf.function(self._function, autograph=False).get_concrete_function(
                    *tensors
                )
            return self._graphs[shapes](*tensors)

    def _pure(self, values: Tensors, *arrays: Any) -> tuple[dict[int, Any], Any]:
        with keras().StatelessScope(list(zip(self._variables, values, strict=True))) as scope:
            result = self._function(*arrays)
        now = map(scope.get_current_value, self._variables)
        return {index: value for index, value in enumerate(now) if value is not values[index]}, result

    def read(self, part: slice = slice(None)) -> list[NDArray[Any]]:
        if self._on_jax:
            import jax

            return jax.device_get(self._values[part])
        return [variable.numpy() for variable in self._variables[part]]

    def write(self, arrays: list[NDArray[Any]]) -> None:
        if self._on_jax:
            import jax

            self._values: Tensors = jax.device_put(arrays, jax.devices(self._device.lower())[0])
        else:
            for variable, array in zip(self._variables, arrays, strict=True):
                variable.assign(array)


def new_variables(arrays: list[NDArray[Any]], names: list[str], device: Device) -> Tensors:
    with placed(device):
        return [
            keras().Variable(a, dtype="float32", name=name) for a, name in zip(arrays, names, strict=True)
        ]
