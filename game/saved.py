"""A game in a file: one that this program saved, or a Kaggle episode."""

import html
import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, ValidationError

from game.base import Outcome
from game.catalog import MAX_PLIES, load_game
from game.episode import Episode, OpenSpielEpisode
from game.errors import UserError, quoted
from game.files import damage, parse_document, read_text
from game.record import Record

Side = Literal[0, 1]

Name = Annotated[str, Field(max_length=40)]
SUFFIXES = (".json", ".html", ".htm")
MAX_EPISODE_BYTES = 32 * 2**20
_EPISODES: dict[str, type[Episode] | type[OpenSpielEpisode]] = {
    "connectx": Episode,
    "open_spiel_connect_four": OpenSpielEpisode,
}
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
    names: tuple[Name, Name] | None = None
    """Of two people."""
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
    def of(cls, record: Record, players: tuple[str, str], **more: object) -> "SavedGame":
        usual, conceded = (record.states[0] == record.game.start()).all(), record.conceded
        return cls.model_validate(
            {
                "game": record.game.name,
                "start": "" if usual else record.position(0),
                "moves": record.moves(),
                "players": players,
                "conceded": conceded and {"winner": conceded.winner, "reason": conceded.reason},
                "winner": record.outcome and record.outcome.winner,
                **more,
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
    environment: Any = None


def read_game(path: Path) -> tuple[SavedGame, Record]:
    text = read_text(path, MAX_EPISODE_BYTES)
    try:
        return _game_in(text)
    except ValidationError as error:
        raise UserError(f"cannot open {path}: it {damage(error)}") from error
    except UserError as error:
        raise UserError(f"cannot open {path}: {error}") from error


def game_files_in(paths: Iterable[Path]) -> list[Path]:
    """A folder stands for the games in it."""
    found = []
    for path in paths:
        inside = (
            sorted(file for file in path.glob("[!.]*") if file.suffix.lower() in SUFFIXES)
            if path.is_dir()
            else [path]
        )
        if not inside:
            raise UserError(f"{path} holds no {' or '.join(SUFFIXES[:2])} files")
        found += inside
    return found


def _game_in(text: str) -> tuple[SavedGame, Record]:
    if text.lstrip().startswith("<"):
        text = _data_in_page(text)
    if text.lstrip().startswith("["):  # as `env.steps` is
        text = f'{{"name": "connectx", "steps": {text}}}'
    kind = _Kind.model_validate_json(text)
    if isinstance(kind.environment, dict):
        return _game_in(json.dumps(kind.environment | {"environment": None}))
    if kind.steps is None:
        if kind.moves is None and not isinstance(kind.version, int):
            raise UserError("it is neither a saved game nor a Kaggle episode")
        saved = parse_document(text, SavedGame, "it")
        return saved, saved.record()
    if (form := _EPISODES.get(str(kind.name))) is None:
        raise UserError(f"it is an episode of {quoted(kind.name)}, not of ConnectX")
    episode = form.model_validate_json(text)
    record = episode.record()
    return SavedGame.of(record, episode.info.two_teams()), record


def _data_in_page(page: str) -> str:
    """A notebook's render assigns it to `window.kaggle`, perhaps inside an attribute. No script is run."""
    if not (found := re.search(r"window\.kaggle\s*=\s*(?=\{\s*(\"|&quot;))", page)):
        raise UserError("it is a web page without a Kaggle episode in it")
    data = page[found.end() :] if found[1] == '"' else html.unescape(page[found.end() :])
    try:
        return data[: json.JSONDecoder().raw_decode(data)[1]]
    except (ValueError, RecursionError) as error:
        raise UserError("the episode in it is cut off or damaged") from error
