"""What names a model: runs that train against it, and saved games in which it plays."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ai.models import store
from ai.models.card import CARD
from ai.models.store import MODEL, Stored, named_model
from game.errors import UserError
from game.files import read_document, write_document
from game.folders import games_folder
from game.saved import SavedGame


class Dependents(NamedTuple):
    runs: list[Stored]
    games: dict[Path, SavedGame]
    spellings: set[str]
    """The players' names, as they stand there, that mean the model."""

    def redirect(self, name: str) -> None:
        """To the model's new name. A game keeps its place in the list."""
        for run in self.runs:
            settings = run.card.settings | {"opponent": MODEL + name}
            write_document(run.folder / CARD, run.card.model_copy(update={"settings": settings}))
        for path, saved in self.games.items():
            players = tuple(MODEL + name if player in self.spellings else player for player in saved.players)
            before = path.stat()
            write_document(path, saved.model_copy(update={"players": players}))
            os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def dependents_of(stored: Stored) -> Dependents:
    runs = {run: str(run.card.settings.get("opponent")) for run in store.all_models() if not run.problem()}
    games = {}
    for path in games_folder().glob("[!.]*.json"):
        with suppress(UserError):
            games[path] = read_document(path, SavedGame)
    players = {*runs.values(), *(player for saved in games.values() for player in saved.players)}
    spellings = {player for player in players if _means(player, stored)}
    return Dependents(
        [run for run, opponent in runs.items() if opponent in spellings and run != stored],
        {path: saved for path, saved in games.items() if spellings & {*saved.players}},
        spellings,
    )


def _means(player: str, stored: Stored) -> bool:
    with suppress(UserError):
        return (name := named_model(player)) is not None and store.find(name) == stored
    return False
