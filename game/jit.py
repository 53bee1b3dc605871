"""The one way that hot loops are compiled: cached on disk, and free of the interpreter lock."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar

import numba
import numpy as np
from numba.extending import overload

from game.kernel_cache import KernelCache
from game.wide import claim, count_bits, fence, hashed, integer_type, new_records

__all__ = [
    "by_rules",
    "claim",
    "count_bits",
    "fence",
    "hashed",
    "integer_type",
    "kernel",
    "lean_kernel",
    "new_records",
    "record_type",
    "signed",
    "with_fields",
    "zero_records",
]

Function = TypeVar("Function", bound=Callable[..., Any])
Result = TypeVar("Result")

_OPTIONS = {"nogil": True, "error_model": "numpy"}
_LEAN = {**_OPTIONS, "_nrt": False, "forceinline": True}


def kernel(function: Function) -> Function:
    return _compiled(function, _OPTIONS)


def lean_kernel(function: Function) -> Function:
    """Keeps no reference counts, so passing arrays is free. It must neither make nor return an array."""
    return _compiled(function, _LEAN)


def _compiled(function: Function, options: dict[str, Any]) -> Function:
    dispatcher = numba.njit(**options)(function)
    dispatcher._cache = KernelCache(function)
    return dispatcher


def by_rules(function: Callable[..., Result]) -> "functools._SingleDispatchCallable[Result]":
    """`functools.singledispatch` that kernels can call. The class of the rules picks a lean kernel.

    The choice is made as the caller compiles, so it costs nothing, and each game gets code of its own.
    """
    dispatcher = functools.singledispatch(function)

    @functools.wraps(function)
    def choose(rules: Any, *_others: Any) -> Callable[..., Any]:
        chosen = dispatcher.dispatch(rules.instance_class)
        return getattr(chosen, "py_func", chosen)

    overload(dispatcher, jit_options=_LEAN, strict=False)(choose)
    return dispatcher


def record_type(fields: list[tuple[str, str]]) -> np.dtype[np.void]:
    """Kernels read the fields of such a record as attributes."""
    return np.dtype(fields)


# The Kaggle file, whose kernels run as plain Python, has Python's own integers and objects for these.
signed: Callable[[Any], int] = np.int64  # type: ignore[assignment]
zero_records = np.zeros
with_fields = np.asarray
"""What `zero_records` made, or a part of it, as an array that can be indexed by the name of a field."""
