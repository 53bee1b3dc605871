"""`settings.json`: the user's settings and last choices."""

from typing import Literal

from pydantic import Field, field_validator

from ai.methods import METHODS
from game.catalog import load_game
from game.errors import UserError
from game.saved import Name
from game.user_document import UserDocument

Side = Literal[0, 1, "random"]


class Preferences(UserDocument):
    version: Literal[1, 2] = 2
    animations: bool = True
    coordinates: bool = True
    show_targets: bool = True
    evaluation_bar: bool = False
    teaching: bool = False
    dark_squares: bool = False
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
    names: tuple[Name, Name] = ("Player 1", "Player 2")
    """Of two people who play each other."""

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

    @classmethod
    def stem(cls) -> str:
        return "settings"
