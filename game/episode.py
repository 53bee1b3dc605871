"""The replay of a ConnectX game, as Kaggle writes it."""

import itertools
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field

from game.base import Game, Outcome
from game.catalog import MAX_PLIES
from game.connectx.game import ConnectX
from game.connectx.grids import grid_of
from game.errors import UserError
from game.record import Record
from game.state import State

_FORFEITS = {"INVALID": "made an illegal move", "ERROR": "failed with an error", "TIMEOUT": "ran out of time"}


def _first_word(status: object) -> str:
    """An offender's status can be a sentence, such as "Invalid column: 3"."""
    return str(status).strip().upper().partition(" ")[0]


class _Observation(BaseModel):
    board: list[int] | None = None


class _Entry(BaseModel):
    """One agent at one step. Only the first agent's has the board, and an idle agent's action is a filler."""

    action: Annotated[int | Any, Field(union_mode="left_to_right")] = None
    observation: _Observation = _Observation()
    status: Annotated[
        Literal["ACTIVE", "INACTIVE", "DONE", "INVALID", "ERROR", "TIMEOUT"], BeforeValidator(_first_word)
    ]

    @property
    def forfeit(self) -> str | None:
        return _FORFEITS.get(self.status)


class _Parameters(BaseModel):
    columns: int = 7
    rows: int = 6
    x_in_row: int = 4


class _Configuration(BaseModel):
    columns: int = 7
    rows: int = 6
    inarow: int = 4
    open_spiel: _Parameters = Field(default=_Parameters(), alias="openSpielGameParameters")


class _Info(BaseModel):
    teams: list[str | None] = Field(default=[], alias="TeamNames")
    actions: list[int] = Field(default=[], alias="actionHistory", max_length=MAX_PLIES)

    def two_teams(self) -> tuple[str, str]:
        first, second, *_ = (*self.teams, None, None)
        return first or "Agent 1", second or "Agent 2"


class Episode(BaseModel):
    """Rewards are not read: their scale has changed over the years, and the moves say who won."""

    configuration: _Configuration = _Configuration()
    info: _Info = _Info()
    steps: list[tuple[_Entry, _Entry]] = Field(min_length=1)

    def record(self) -> Record:
        game = ConnectX(self.configuration.columns, self.configuration.rows, self.configuration.inarow)
        if len(board := self.steps[0][0].observation.board or ()) not in (0, game.max_plies):
            raise UserError(f"its board has {len(board)} cells, and it does not say how they are laid out")
        record = Record(game)
        for number, (before, now) in enumerate(itertools.pairwise(self.steps), 1):
            mover = record.side
            if offenders := [side for side in (mover, 1 - mover) if now[side].forfeit]:
                reason = f"{game.sides[offenders[0]]} {now[offenders[0]].forfeit}."
                record.conceded = None if record.outcome else Outcome(1 - offenders[0], reason)
                break
            if "ACTIVE" not in (before[0].status, before[1].status):
                break
            if before[mover].status != "ACTIVE" or type(now[mover].action) is not int:
                raise UserError(f"step {number} is not a move of the player whose turn it is")
            record.play(now[mover].action)
            if now[0].observation.board not in (None, kaggle_board(game, record.state)):
                raise UserError(f"the board at step {number} does not follow from the moves")
        return record


class OpenSpielEpisode(BaseModel):
    """Connect Four in Kaggle's Game Arena."""

    configuration: _Configuration = _Configuration()
    info: _Info

    def record(self) -> Record:
        size = self.configuration.open_spiel
        return Record(ConnectX(size.columns, size.rows, size.x_in_row), self.info.actions)


def kaggle_board(game: Game, state: State) -> list[int]:
    """Row by row from the top: 0 for an empty cell, and 1 or 2 for a disc."""
    return grid_of(game.rules, state)[::-1].ravel().tolist()
