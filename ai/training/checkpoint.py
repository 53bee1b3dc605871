"""`checkpoint.npz`: all that resuming needs. docs/formats.md lists its keys."""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ai.arrays import Arrays, read_arrays, write_arrays
from ai.models.card import Card
from ai.training.migrations import MIGRATIONS
from ai.training.reports import Metrics
from game.errors import LaterReleaseError
from game.files import replacing

CHECKPOINT = "checkpoint.npz"
VERSION = 2
_MAX_BYTES = 16 * 2**30


class Checkpoint(NamedTuple):
    card: Card
    history: list[Metrics]
    learner: Arrays


def write_checkpoint(path: Path, checkpoint: Checkpoint) -> None:
    about = {"version": VERSION, "card": checkpoint.card.model_dump(), "history": checkpoint.history}
    with replacing(path, may_wait=True) as draft:
        write_arrays(
            draft, {"about": np.frombuffer(json.dumps(about).encode(), np.uint8), **checkpoint.learner}
        )


def read_checkpoint(path: Path) -> Checkpoint:
    """In today's version, whichever it was written in."""
    arrays = read_arrays(path, _MAX_BYTES)
    about = json.loads(arrays.pop("about").tobytes())
    if about["version"] > VERSION:
        raise LaterReleaseError("it")
    card = Card.model_validate(about["card"])
    for version in range(about["version"], VERSION):
        arrays = MIGRATIONS[version](arrays, card)
    return Checkpoint(card, about["history"], arrays)
