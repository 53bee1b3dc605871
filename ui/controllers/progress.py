"""`progress.json`: what the user has learned and how strong they are."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from ai.players.matching import Estimate
from game.user_document import UserDocument

FIRST_RATING = 900


class Blunder(BaseModel):
    game: str
    position: str
    played: str
    due: int = 0
    """It comes up once so many puzzles have been tried."""


class Standing(BaseModel):
    """In one family of games."""

    model_config = ConfigDict(allow_inf_nan=False)

    rating: float = FIRST_RATING
    tried: int = 0
    seen: list[str] = []
    """The positions of the puzzles that have counted for the rating."""
    blunders: list[Blunder] = []
    lessons: list[str] = []


class Progress(UserDocument):
    version: Literal[1] = 1
    standings: dict[str, Standing] = Field(default_factory=dict)
    strengths: dict[str, Estimate] = Field(default_factory=dict)
    """For Match me, by board and side, as in `fox-hounds 0`."""
    searched_games: list[str] = Field(default_factory=list)
    """The files whose blunders have been gathered."""

    def standing(self, family: str) -> Standing:
        return self.standings.setdefault(family, Standing())
