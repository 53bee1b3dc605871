"""The user's games: a file each, written after every move. Home uses it, so it imports the rules late."""

import contextlib
import secrets
import time
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING

from game.errors import UserError
from game.folders import data_folder

if TYPE_CHECKING:
    from game.saved import SavedGame

_UNFINISHED = ".unfinished.json"

_writer = ThreadPoolExecutor(1)  # a slow disk holds up no frame, and the program waits for it on exit


def games_folder() -> Path:
    return data_folder() / "games"


def is_unfinished(path: Path) -> bool:
    return path.name.endswith(_UNFINISHED)


def game_files() -> list[Path]:
    """The one last played first."""
    _writer.submit(int).result()
    times = {}
    for path in games_folder().glob("[!.]*.json"):
        with contextlib.suppress(OSError):  # another copy of the program has just moved it
            times[path] = path.stat().st_mtime_ns
    return sorted(times, key=times.__getitem__, reverse=True)


def game_to_continue() -> Path | None:
    return next(filter(is_unfinished, game_files()[:1]), None)


class Autosave:
    def __init__(self, path: Path | None = None) -> None:
        """A continued game moves to a file of its own, so two copies of the program never share one."""
        self._stem = games_folder() / f"{time.strftime('%Y-%m-%d %H.%M')} {secrets.token_hex(3)}"
        self._path = path
        self._last: Future[None] | None = None

    def save(self, game: "SavedGame", finished: bool) -> None:
        self._last = _writer.submit(
            self._write, game, Path(f"{self._stem}{'.json' if finished else _UNFINISHED}")
        )

    def _write(self, game: "SavedGame", path: Path) -> None:
        from game.files import write_document

        write_document(path, game)
        earlier, self._path = self._path, path
        if earlier not in (None, path):
            assert earlier
            earlier.unlink(missing_ok=True)

    @property
    def failure(self) -> str | None:
        error = self._last.exception() if self._last and self._last.done() else None
        return str(error) if isinstance(error, UserError | OSError) else None
