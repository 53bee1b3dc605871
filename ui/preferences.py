"""`settings.json`: the user's settings and last choices."""

import itertools
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, field_validator

from ai.methods import METHODS
from game.catalog import load_game
from game.errors import LaterReleaseError, UserError
from game.files import read_document, write_document
from game.folders import data_folder

Side = Literal[0, 1, "random"]


class Preferences(BaseModel):
    version: Literal[1, 2] = 2
    animations: bool = True
    coordinates: bool = True
    show_targets: bool = True
    evaluation_bar: bool = False
    sound: bool = True
    fullscreen: bool = False
    folder: str = ""
    """Where a file was last opened or saved."""
    method: str = ""
    """Empty for the one that suits the game."""
    training_seconds: int = Field(default=60, ge=1)
    game: str = "fox-hounds"
    side: Side = 0
    opponent: str = "easy"
    watched: tuple[str, str] = ("medium", "hard")
    _stored = True  # unless the file belongs to a later release

    @field_validator("game")
    @classmethod
    def _is_a_game(cls, name: str) -> str:
        try:
            return load_game(name).name
        except UserError as error:
            raise ValueError(str(error)) from error

    @field_validator("method")
    @classmethod
    def _is_a_method(cls, name: str) -> str:
        return name if name in METHODS else ""

    def rename_player(self, old: str, new: str) -> None:
        self.opponent, first, second = (
            new if name == old else name for name in (self.opponent, *self.watched)
        )
        self.watched = (first, second)

    def save(self) -> None:
        if self._stored:
            write_document(_path(), self)


def load_preferences() -> tuple[Preferences, str | None]:
    """The second item says what went wrong, if anything did. A damaged file is kept aside."""
    path = _path()
    if not path.exists():
        return Preferences(), None
    try:
        return read_document(path, Preferences), None
    except LaterReleaseError as error:
        preferences = Preferences()
        preferences._stored = False
        return preferences, f"the file {error}. Until then, what you change is forgotten when you quit"
    except UserError as error:
        names = (path.with_name(f"settings.damaged-{number}.json") for number in itertools.count(1))
        aside = next(name for name in names if not name.exists())
        try:
            path.rename(aside)
        except OSError:
            return Preferences(), str(error)
        return Preferences(), f"your settings could not be read, and are kept as {aside}"


def _path() -> Path:
    return data_folder() / "settings.json"
