"""A game in a file: one that this program saved, or a Kaggle episode."""

from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field, ValidationError

from game.base import Outcome
from game.catalog import MAX_PLIES, load_game
from game.episode import Episode
from game.errors import UserError, quoted
from game.files import damage, parse_document, read_text
from game.record import Record

Side = Literal[0, 1]

PERSON = "human"


class Concession(BaseModel):
    winner: Side | None
    reason: str = Field(max_length=200)


class SavedGame(BaseModel):
    version: Literal[1, 2] = 2
    game: str
    start: str = ""
    """The first position, if it is not the usual one."""
    moves: list[str] = Field(max_length=MAX_PLIES)
    players: tuple[str, str] = (PERSON, PERSON)
    """Players' names as on the command line, PERSON, or the names of Kaggle teams."""
    conceded: Concession | None = None
    winner: Side | None = None
    """For lists of games, so that they need not play each through."""
    set_up_plies: int = Field(default=0, ge=0)
    """How many of the moves were there before these players took over."""
    hints: int = Field(default=0, ge=0)
    """How often the coach was asked for help."""
    takebacks: int = Field(default=0, ge=0)

    @property
    def from_the_start(self) -> bool:
        return not (self.start or self.set_up_plies)

    @classmethod
    def of(cls, record: Record, players: tuple[str, str], **counts: int) -> "SavedGame":
        usual, conceded = (record.states[0] == record.game.start()).all(), record.conceded
        return cls.model_validate(
            {
                "game": record.game.name,
                "start": "" if usual else record.position(0),
                "moves": record.moves(),
                "players": players,
                "conceded": conceded and {"winner": conceded.winner, "reason": conceded.reason},
                "winner": record.outcome and record.outcome.winner,
                **counts,
            }
        )

    def record(self) -> Record:
        game = load_game(self.game)
        record = Record.at(game, self.start) if self.start else Record(game)
        for move in self.moves:
            record.play(game.read_move(move))
        if self.conceded and not record.outcome:
            record.conceded = Outcome(self.conceded.winner, self.conceded.reason)
        return record


class _Kind(BaseModel):
    name: Any = None
    steps: Any = None
    moves: Any = None
    version: Any = None


def read_game(path: Path) -> tuple[SavedGame, Record]:
    text = read_text(path)
    try:
        kind = _Kind.model_validate_json(text)
        if kind.steps is not None:
            if kind.name != "connectx":
                raise UserError(f"it is an episode of {quoted(kind.name)}, not of ConnectX")
            episode = Episode.model_validate_json(text)
            record = episode.record()
            return SavedGame.of(record, episode.teams()), record
        if kind.moves is None and not isinstance(kind.version, int):
            raise UserError("it is neither a saved game nor a Kaggle episode")
        saved = parse_document(text, SavedGame, "it")
        return saved, saved.record()
    except ValidationError as error:
        raise UserError(f"cannot open {path}: it {damage(error)}") from error
    except UserError as error:
        raise UserError(f"cannot open {path}: {error}") from error
