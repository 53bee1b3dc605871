"""What training tells whoever is watching. It knows nothing of screens."""

import csv
import io
import itertools
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeAlias

from ai.models.card import METRICS
from game.errors import UserError
from game.files import read_text
from game.record import Record

_MOST_ROWS = 20_000
_NUMBER = re.compile(r"-?[0-9]{1,15}(\.[0-9]*)?(e[-+]?[0-9]{1,2})?")

Metrics: TypeAlias = dict[str, float]
"""One measurement of a run: a row of `metrics.csv`. The columns are explained in docs/formats.md."""


@dataclass(frozen=True)
class Progress:
    fraction: float = 0.0
    seconds: float = 0.0
    """Like `games`, of this call only."""
    games: int = 0
    device: str = ""
    """Empty while it is getting ready."""
    history: Sequence[Metrics] = field(default_factory=tuple)
    """Of the whole run."""
    kept: Mapping[str, float] = field(default_factory=dict)
    """The figures of the model that would be saved now."""
    recent_game: Record | None = None
    losing_game: Record | None = None
    """A fox that gets through, if the last proof found one."""
    unsaved: str | None = None
    """Why the last save failed, if it did. Training goes on, and tries again."""

    @property
    def games_per_second(self) -> float:
        return self.games / self.seconds if self.seconds else 0.0

    @property
    def seconds_left(self) -> float | None:
        return self.seconds * (1 - self.fraction) / self.fraction if self.fraction else None

    def latest(self, metric: str) -> float | None:
        return next((row[metric] for row in reversed(self.history) if metric in row), None)


def as_csv(rows: Sequence[Mapping[str, object]]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(
        text, list(dict.fromkeys(name for row in rows for name in row)), lineterminator="\n"
    )
    writer.writeheader()
    writer.writerows({name: _short(value) for name, value in row.items()} for row in rows)
    return text.getvalue()


def read_history(folder: Path) -> list[Metrics]:
    """For charts. Whatever cannot be read as a number is left out."""
    try:
        rows = list(itertools.islice(csv.DictReader(io.StringIO(read_text(folder / METRICS))), _MOST_ROWS))
    except (UserError, csv.Error):
        return []
    return [{name: float(text) for name, text in row.items() if _NUMBER.fullmatch(str(text))} for row in rows]


def _short(value: object) -> str:
    """A text that a spreadsheet would take for a formula gets an apostrophe."""
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else f"{value:.5g}"
    text = str(value)
    return f"'{text}" if text.startswith(tuple("=+-@\t\r")) and not re.fullmatch(r"[-\d.,e]+", text) else text
