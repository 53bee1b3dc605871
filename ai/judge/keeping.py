"""Keeps the games of a match or a tournament, a file each."""

import itertools
from pathlib import Path

from ai.judge.matches import OnGame
from game.files import check_writable, write_document
from game.record import Record
from game.saved import SavedGame


class Keeper:
    """The files are numbered, and never replace one that is there."""

    def __init__(self, folder: Path) -> None:
        check_writable(folder)
        self.folder = folder
        paths = (folder / f"game-{number:05}.json" for number in itertools.count(1))
        self._paths = (path for path in paths if not path.exists())

    def of(self, player: str, rival: str) -> OnGame:
        def keep(record: Record, side: int) -> None:
            write_document(
                next(self._paths), SavedGame.of(record, (rival, player) if side else (player, rival))
            )

        return keep
