"""Stands in for `game.jit`: kernels run as plain Python, which costs no time to compile."""

import functools
from collections.abc import Callable
from types import SimpleNamespace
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


class _Records(dict[Any, SimpleNamespace]):
    """An array of records that are made as they are needed. Python reads them far quicker than NumPy's."""

    def __init__(self, length: int, names: list[str]) -> None:
        self._length, self._zeros = length, dict.fromkeys(names, 0)

    def __missing__(self, index: Any) -> SimpleNamespace:
        return self.setdefault(index, SimpleNamespace(**self._zeros))

    def __setitem__(self, index: Any, record: SimpleNamespace) -> None:
        vars(self[index]).update(vars(record))

    def __len__(self) -> int:
        return self._length


def new_records(shape: tuple[int, ...], names: str, wide_names: str, _words: int) -> _Records:
    return _Records(shape[0], f"{names} {wide_names}".split())


def integer_type(_words: int) -> type[int]:
    return int


def hashed(value: int) -> int:
    return hash((value,))


def fence() -> None:
    """There is one thread."""


def claim(_record: Any, _expected: int) -> bool:
    return True


count_bits = int.bit_count
