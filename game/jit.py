"""The one way that hot loops are compiled: cached on disk, and free of the interpreter lock.

Numba notices a change only in a kernel's own file, although the kernel's machine code holds the rules
that it calls. So the cache here is stamped with the rules too. A kernel may call kernels of its own
package and of `game`, and no others.
"""

import functools
import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import numba
import numpy as np
from numba.core import caching

from game.folders import PROGRAM, cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    return numba.njit(cache=True, nogil=True, error_model="numpy")(function)


def lean_kernel(function: Function) -> Function:
    """Keeps no reference counts, so passing arrays is free. It must neither make nor return an array."""
    return numba.njit(cache=True, nogil=True, error_model="numpy", _nrt=False, forceinline=True)(function)


def record_type(fields: list[tuple[str, str]]) -> np.dtype[np.void]:
    """Kernels read the fields of such a record as attributes."""
    return np.dtype(fields)


@functools.cache
def _stamp(folder: Path) -> bytes:
    sources = sorted({*folder.glob("*.py"), *(PROGRAM / "game").rglob("*.py")})
    texts = (path.read_bytes() for path in sources)
    return hashlib.sha256(b"".join(text for text in texts if b"game.jit" in text)).digest()


class BesideSource(caching.InTreeCacheLocator):  # type: ignore[misc]
    def get_source_stamp(self) -> bytes:
        return _stamp(Path(self._py_file).resolve().parent)


class InUserCache(BesideSource):
    """For a program installed where the user may not write."""

    def get_cache_path(self) -> str:
        return str(cache_folder() / "kernels" / self.get_suitable_cache_subpath(self._py_file))


numba.config.CACHE_LOCATOR_CLASSES = f"{__name__}.BesideSource,{__name__}.InUserCache"
