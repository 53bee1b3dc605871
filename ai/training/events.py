"""A run's measurements as TensorBoard events, where the `tensorboard` extra is installed."""

import importlib.util
from collections.abc import Sequence
from pathlib import Path

from ai.training.reports import Metrics

EVENTS = "events"


def write_events(folder: Path, rows: Sequence[Metrics]) -> None:
    """Adds them, with the games as their steps."""
    if rows and importlib.util.find_spec("tensorboardX"):
        from tensorboardX import SummaryWriter

        with SummaryWriter(str(folder / EVENTS), filename_suffix=f".{rows[0]['games']:.0f}") as writer:
            for row in rows:
                for name, value in row.items():
                    writer.add_scalar(name, value, int(row["games"]))
