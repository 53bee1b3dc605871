"""The user's saved games as a list, and their record against each level."""

from collections import Counter
from pathlib import Path

from game.base import Game
from game.catalog import load_game
from game.errors import LaterReleaseError, UserError
from game.files import read_document
from game.saved import PERSON, SavedGame
from ui.controllers import library

RESULTS = ("Won", "Drawn", "Lost")
_LATEST = 30


class Results:
    def __init__(self) -> None:
        self._read: dict[Path, SavedGame | str] = {}
        self.refresh()

    def refresh(self) -> None:
        """A finished game never changes, so it is read once."""
        known = {path: saved for path, saved in self._read.items() if not library.is_unfinished(path)}
        self._read = {path: known.get(path) or _summary(path) for path in library.game_files()}
        self.games = list(self._read.items())
        """The latest first. Where a file cannot be read, the reason stands in for its game."""
        self.tally = Counter(
            (load_game(saved.game).family, player, result_of(saved), bool(saved.hints or saved.takebacks))
            for path, saved in self.games
            if isinstance(saved, SavedGame) and saved.from_the_start and not library.is_unfinished(path)
            if saved.players.count(PERSON) == 1
            for player in saved.players
        )
        """Whole games, by family, opponent, result, and whether the user had help."""


def winning_run(game: Game, opponent: str, length: int) -> bool:
    """Whether the user has won so many of their latest games against it in a row, on their own."""
    finished = (path for path in library.game_files()[:_LATEST] if not library.is_unfinished(path))
    games = (
        saved for saved in map(_summary, finished) if isinstance(saved, SavedGame) and saved.from_the_start
    )
    met = [
        saved for saved in games if load_game(saved.game).board == game.board and opponent in saved.players
    ]
    return (
        sum(result_of(saved) == "Won" and not (saved.hints or saved.takebacks) for saved in met[:length])
        == length
    )


def result_of(saved: SavedGame) -> str:
    if saved.winner is None:
        return "Drawn"
    if saved.players.count(PERSON) != 1:
        return f"{load_game(saved.game).sides[saved.winner]} won"
    return "Won" if saved.players[saved.winner] == PERSON else "Lost"


def _summary(path: Path) -> SavedGame | str:
    try:
        saved = read_document(path, SavedGame)
        load_game(saved.game)
    except LaterReleaseError:
        return f"{path.name} is from a later release"
    except UserError:
        return f"{path.name} cannot be read"
    return saved
