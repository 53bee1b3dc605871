"""Lets many modules share one file."""

import types
from collections.abc import Callable
from typing import Any


def as_module(body: Callable[[], dict[str, Any]]) -> types.ModuleType:
    """Each module below is the body of a function, so that its names stay its own."""
    module = types.ModuleType(body.__name__)
    vars(module).update(body())
    return module


def as_optional_module(body: Callable[[], dict[str, Any]]) -> types.ModuleType | None:
    try:
        return as_module(body)
    except Exception:  # a Numba that is missing, or at odds with the host's NumPy
        return None
