"""Named arrays in an `.npz` file, which is never unpickled."""

import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ai.archives import open_archive

Arrays: TypeAlias = dict[str, NDArray[Any]]

_ROOM_FOR_HEADERS = 2**20


def write_arrays(path: Path, arrays: Mapping[str, NDArray[Any]], compress: bool = False) -> None:
    """Not `np.savez_compressed`, which has no quick level and takes seconds over a large table."""
    method = zipfile.ZIP_DEFLATED if compress else zipfile.ZIP_STORED
    with zipfile.ZipFile(path, "w", method, compresslevel=1) as archive:
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                np.save(member, array, allow_pickle=False)


def read_arrays(path: Path, most_bytes: int) -> Arrays:
    """An array's header may claim any size, but memory is only taken up by the data that follows it."""
    with open_archive(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > most_bytes + _ROOM_FOR_HEADERS:
            raise ValueError("it holds more than its settings allow")
        return {
            name.removesuffix(".npy"): np.lib.format.read_array(archive.open(name), allow_pickle=False)
            for name in archive.namelist()
        }


def nested(prefix: str, arrays: Mapping[str, Any]) -> Arrays:
    return {f"{prefix}.{name}": np.asarray(array) for name, array in arrays.items()}


def part(prefix: str, arrays: Arrays) -> Arrays:
    """Undoes `nested`."""
    start = f"{prefix}."
    return {name.removeprefix(start): array for name, array in arrays.items() if name.startswith(start)}


def fill(target: NDArray[Any], source: NDArray[Any]) -> None:
    """Raises unless the shape and the type fit."""
    np.copyto(target, source.reshape(target.shape), casting="no")
