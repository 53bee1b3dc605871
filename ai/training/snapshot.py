"""A learner's whole state as named arrays, and back.

An object takes part by listing attributes in `saved`. They are restored in that order, into an object that
was built from the same settings.
"""

import json
from collections.abc import Iterator
from typing import Any

import numpy as np

from ai.arrays import Arrays


def capture(thing: Any, name: str = "learner") -> Arrays:
    if (parts := _parts(thing)) is not None:
        return {
            key: array for part, child in parts for key, array in capture(child, f"{name}.{part}").items()
        }
    if isinstance(thing, np.random.Generator):
        return {name: np.array(json.dumps(thing.bit_generator.state))}
    return {name: np.asarray(thing.numpy() if hasattr(thing, "numpy") else thing)}


def restore(thing: Any, arrays: Arrays, name: str = "learner") -> None:
    for part, child in _parts(thing) or ():
        key = f"{name}.{part}"
        if _parts(child) is not None:
            restore(child, arrays, key)
        elif isinstance(child, np.random.Generator):
            child.bit_generator.state = json.loads(arrays[key].item())
        elif hasattr(child, "assign"):  # a Keras variable
            child.assign(arrays[key])
        elif getattr(getattr(type(thing), part, None), "fset", None):  # a property that can be set
            setattr(thing, part, arrays[key])
        elif isinstance(child, np.ndarray):
            np.copyto(child, arrays[key].reshape(child.shape), casting="no")
        else:
            setattr(thing, part, type(child)(arrays[key].item()))


def _parts(thing: Any) -> Iterator[tuple[str, Any]] | None:
    """Lazy, because restoring one attribute can change the next."""
    if hasattr(thing, "saved"):
        return ((name, getattr(thing, name)) for name in thing.saved)
    if isinstance(thing, list | tuple):
        return ((str(index), item) for index, item in enumerate(thing))
    return None
