"""The screens that can be asked for from anywhere, without importing them. `ui.navigation` makes them."""

from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from game.record import Record


class Page(Enum):
    """Those that need nothing to be said."""

    PLAY = "Play"
    LEARN = "Learn"
    ANALYSE = "Analyse"
    WATCH = "Watch"
    TRAIN = "Train"
    GAMES = "Games"
    MODELS = "Models"
    STUDIES = "Studies"
    SETTINGS = "Settings"
    KEYS = "Keys"
    OPEN = "Open"


@dataclass(frozen=True)
class Model:
    name: str


@dataclass(frozen=True)
class Continue:
    path: Path


@dataclass(frozen=True)
class Files:
    paths: tuple[Path, ...]


@dataclass(frozen=True)
class Paste:
    text: str
    beside: str | None
    """The game on the screen that it was pasted into."""


@dataclass(frozen=True)
class Review:
    record: "Record"
    players: tuple[str, str]
    names: tuple[str, str] | None = None


@dataclass(frozen=True)
class Analysis:
    record: "Record"


Route: TypeAlias = Page | Model | Continue | Files | Paste | Review | Analysis
