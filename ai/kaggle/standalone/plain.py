"""Stands in for `game.jit`: kernels run as plain Python, which costs no time to compile."""

import functools
import math
import operator
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    return function


lean_kernel = kernel
by_rules = functools.singledispatch
record_type = np.dtype
signed = int


def zero_records(shape: tuple[int, ...], kind: np.dtype[np.void]) -> NDArray[Any]:
    """Objects, which Python reads far quicker than NumPy's records. Assigning one does not copy it."""
    record = type("Record", (), dict.fromkeys(kind.names or (), 0))
    return np.fromiter((record() for _ in range(math.prod(shape))), object).reshape(shape)


def with_fields(records: NDArray[Any], kind: np.dtype[np.void]) -> NDArray[Any]:
    fields = operator.attrgetter(*kind.names or ())
    return np.array([fields(record) for record in records.flat], kind).reshape(records.shape)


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
