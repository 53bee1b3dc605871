"""Reads and reviews many games' files in the background. It keeps a line for each, not the game."""

from collections.abc import Sequence
from pathlib import Path

from ai.cancel import Cancel
from ai.judge.collection import Collection
from game.errors import UserError
from game.saved import game_files_in
from ui import words
from ui.controllers.staged import StagedJob, Tell


class Reading(StagedJob[Collection]):
    def __init__(self, paths: Sequence[Path]) -> None:
        self.lines: list[tuple[Path | None, str]] = []
        """A file and its game, or else why a file cannot be read. Those come first."""
        super().__init__(lambda tell, cancel: self._read(game_files_in(paths), tell, cancel))

    def _read(self, paths: list[Path], tell: Tell, cancel: Cancel) -> Collection:
        collection, bad = Collection(), 0
        for count, (path, opened) in enumerate(
            zip(paths, collection.read(paths, True, cancel), strict=True), 1
        ):
            if isinstance(opened, UserError):
                self.lines.insert(
                    bad, (None, words.sentence(str(opened).replace(f"cannot open {path}", path.name)))
                )
                bad += 1
            else:
                saved, outcome = opened.saved, opened.record.outcome
                titles = " against ".join(
                    words.seat_title(saved.players, side, saved.names) for side in (0, 1)
                )
                result = words.verdict(opened.record.game, outcome.winner) if outcome else "Not over"
                self.lines.append((opened.path, f"{titles} · {result}"))
            tell(count / len(paths), f"reviewed {count:,} of {len(paths):,} games")
        if not collection.results:
            raise UserError("none of these files holds a game")
        return collection
