"""Writes a `.keras` file, and takes the weights, and nothing else, out of one.

Keras would also make the layers that the file names, which can run code. And a small file can declare huge
arrays or point at other files, so each array is checked against the network before it is read.
"""

import io
from collections.abc import Sequence
from pathlib import Path

import h5py
import numpy as np

from ai import backend
from ai.archives import open_archive
from ai.models.keras_network import KerasNetwork
from ai.models.network import Array, Network

_WEIGHTS = "model.weights.h5"
_ROOM_FOR_HEADERS = 2 * 2**20


class Writer:
    """Several networks are saved as one, with their outputs joined."""

    def __init__(self, networks: Sequence[Network]) -> None:
        self._parts = [(KerasNetwork(network.shape), network) for network in networks]
        models = [part.model for part, _ in self._parts]
        self._whole = models[0]
        if len(models) > 1:
            keras = backend.keras()
            board = keras.Input(models[0].input_shape[1:], dtype="float32", name="board")
            joined = keras.layers.Concatenate(dtype="float32")([model(board) for model in models])
            self._whole = keras.Model(board, joined)

    def write(self, path: Path) -> None:
        for part, network in self._parts:
            part.write(network.weights)
        self._whole.save(path)


def read_weights(path: Path, networks: Sequence[Network]) -> None:
    most_bytes = (
        2 * sum(array.nbytes for network in networks for array in network.weights) + _ROOM_FOR_HEADERS
    )
    with open_archive(path) as archive:
        if archive.getinfo(_WEIGHTS).file_size > most_bytes:
            raise ValueError("it holds more weights than its settings allow")
        content = io.BytesIO(archive.open(_WEIGHTS).read(most_bytes))
    with h5py.File(content) as stored:
        groups = []
        stored.visititems(lambda _path, item: groups.append(item) if "name" in item.attrs else None)
        layers = {group.attrs["name"]: group for group in groups}
        for network in networks:
            if missing := set(network.names) - layers.keys():
                raise ValueError(f"it has no layer {min(missing)}")
            places = [(layers[name], key) for name in network.names for key in "01"]
            network.set_weights(
                [_read(*place, like) for place, like in zip(places, network.weights, strict=True)]
            )


def _read(layer: h5py.Group, key: str, like: Array) -> Array:
    if (
        not isinstance(layer.get(key, getlink=True), h5py.HardLink)
        or layer[key].external
        or layer[key].is_virtual
    ):
        raise ValueError("its weights point elsewhere")
    if (layer[key].shape, layer[key].dtype.kind, layer[key].chunks) != (like.shape, "f", None):
        raise ValueError("its weights do not fit its settings")
    if not np.isfinite(array := layer[key][()]).all():
        raise ValueError("its weights are not all numbers")
    return array
