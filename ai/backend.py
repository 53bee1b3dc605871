"""Starts Keras, once, and only when a network is trained or saved: it takes seconds and 600 MB."""

import functools
import logging
import os
import threading
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any, ParamSpec, TypeVar

from game.errors import UserError

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_ENVIRONMENT = {
    "KERAS_BACKEND": "tensorflow",
    "TF_CPP_MIN_LOG_LEVEL": "3",
    "TF_ENABLE_ONEDNN_OPTS": "0",
    # Share the GPU. Both must be set before its first use.
    "TF_FORCE_GPU_ALLOW_GROWTH": "true",
    "XLA_PYTHON_CLIENT_PREALLOCATE": "false",
    # These networks are too small to split one product over cores. Learners run threads side by side.
    "TF_NUM_INTRAOP_THREADS": "1",
    "TF_NUM_INTEROP_THREADS": "1",
}

_starting = threading.Lock()


class BackendError(UserError):
    pass


def keras() -> Any:
    with _starting:
        return _import_keras()


@functools.cache
def _import_keras() -> Any:
    for name, value in _ENVIRONMENT.items():
        os.environ.setdefault(name, value)
    try:
        import keras
    except Exception as error:  # a broken native library can fail in any way
        cause = str(error).strip().partition("\n")[0]
        raise BackendError(f"Keras could not start, so networks cannot be trained: {cause}") from error
    logging.getLogger("tensorflow").setLevel(logging.ERROR)
    return keras


@functools.cache
def device() -> str:
    """Where networks run: "GPU" or "CPU". A GPU can be found and still not work, as with an old driver."""
    keras()
    try:
        return _try_the_device()
    except Exception:
        logging.getLogger("foxfour").exception("the GPU did not start, so the CPU is used")
        return "CPU"


def _try_the_device() -> str:
    ops = keras().ops
    tensor = ops.conv(ops.ones((1, 3, 3, 1)), ops.ones((3, 3, 1, 1)))
    ops.convert_to_numpy(tensor)
    return "CPU" if "cpu" in str(tensor.device).lower() else "GPU"


def on_device(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """For whatever makes or runs a Keras model, so that it keeps off a GPU that has failed."""

    @functools.wraps(function)
    def placed(*arguments: Arguments.args, **options: Arguments.kwargs) -> Result:
        with keras().device("cpu:0") if device() == "CPU" else nullcontext():
            return function(*arguments, **options)

    return placed
