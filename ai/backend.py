"""Starts Keras, once, and only when a network is trained or saved: it takes seconds and 600 MB."""

import functools
import logging
import os
import threading
from typing import Any

from game.errors import UserError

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
    """Where networks run: "GPU" or "CPU"."""
    tensor = keras().ops.add(keras().ops.ones(1), 1)
    return "CPU" if "cpu" in str(tensor.device).lower() else "GPU"
