"""Stands in for `game.jit`: kernels run as plain Python, which costs no time to compile."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    return function


lean_kernel = kernel
by_rules = functools.singledispatch


class _Record(np.void):  # type: ignore[misc]
    """Like `np.record`, but quicker. No field may be named as an attribute of arrays is, such as data."""

    __getattr__ = np.void.__getitem__
    __setattr__ = np.void.__setitem__


def record_type(fields: list[tuple[str, str]]) -> np.dtype[np.void]:
    return np.dtype((_Record, fields))
