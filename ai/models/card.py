"""`model.json`: what a model is, how it was made, and how it measured."""

from typing import Any, Literal, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, model_validator

from ai.methods import find_method
from ai.models.base import Model
from ai.settings.learners import QSettings, Settings, side_numbers
from game.base import Game
from game.catalog import load_game
from game.errors import UserError

CARD = "model.json"
METRICS = "metrics.csv"


class Card(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)

    version: Literal[1, 2] = 2
    game: str
    method: str
    preset: str | None = None
    seed: int
    recipe: list[str] = []
    """The commands that trained it, in order."""
    self_taught: bool = True
    """False if it learned, at any remove, from a player that knows the solution."""
    seconds: float = Field(default=0, ge=0)
    games: int = 0
    """Like `seconds`, of the whole run. The saved model can be an earlier one: see `figures`."""
    inherited_games: int = Field(default=0, ge=0)
    """Those behind the model that it started from."""
    device: str = "CPU"
    figures: dict[str, float] = {}
    """The measurements of the model in this folder, named as in `metrics.csv`."""
    settings: dict[str, Any]

    @model_validator(mode="after")
    def _names_real_things(self) -> Self:
        try:
            load_game(self.game)
            self.learner_settings()
        except UserError as error:
            raise ValueError(str(error)) from error
        return self

    def learner_settings(self) -> Settings:
        return find_method(self.method).checked(self.settings)

    @property
    def kept_games(self) -> int:
        """How many of the run's games the saved model has learned from."""
        return int(self.figures.get("games", self.games))

    @property
    def age(self) -> int:
        return self.inherited_games + max(0, self.kept_games)

    @property
    def model_file(self) -> str:
        return find_method(self.method).model.file_name

    @property
    def encoding(self) -> str | None:
        """What its network is shown. None for a table."""
        return getattr(self.learner_settings(), "encoding", None)

    @property
    def any_board(self) -> bool:
        return bool(self.settings.get("boards"))

    @property
    def sides(self) -> tuple[int, ...]:
        """The sides that it has learned."""
        settings = self.learner_settings()
        one_sided = isinstance(settings, QSettings) and settings.target == "own-turn"
        return side_numbers(self.settings.get("side", "both") if one_sided else "both")

    def plays(self, game: Game) -> bool:
        own = load_game(self.game)
        return game.board == own.board or (self.any_board and game.family == own.family)

    def blank_model(self) -> Model:
        """One that has learned nothing yet."""
        return find_method(self.method).new_model(
            load_game(self.game), self.learner_settings(), np.random.default_rng(0)
        )
