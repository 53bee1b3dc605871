"""The user's games: a file each, written after every move. Home uses it, so it imports the rules late."""

import contextlib
import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING

from game.errors import UserError
from game.folders import games_folder

if TYPE_CHECKING:
    from game.saved import SavedGame

_UNFINISHED = ".unfinished.json"

_writer = ThreadPoolExecutor(1)  # a slow disk holds up no frame, and the program waits for it on exit
_failures: dict[Path, str] = {}  # for each game whose latest save has failed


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

    def save(self, game: "SavedGame", finished: bool) -> None:
        _writer.submit(self._write, game, Path(f"{self._stem}{'.json' if finished else _UNFINISHED}"))

    def _write(self, game: "SavedGame", path: Path) -> None:
        from game.files import write_document
        from game.held_files import discard

        try:
            write_document(path, game)
        except UserError as error:
            _failures[self._stem] = str(error)
            return
        _failures.pop(self._stem, None)
        earlier, self._path = self._path, path
        if earlier and earlier != path:
            discard(earlier)  # at worst, the game is listed twice

    @property
    def failure(self) -> str | None:
        return _failures.get(self._stem)


def take_failures() -> list[str]:
    """Once every save has been tried: why some game is not on disk, if that is so."""
    _writer.submit(int).result()
    failures = list(_failures.values())[:1]
    _failures.clear()
    return failures
