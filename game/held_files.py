"""Windows neither replaces nor deletes a file that any program has open."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

Result = TypeVar("Result")

_PAUSES = (0.01, 0.03, 0.1, 0.3, 0.6, 1.0) if sys.platform == "win32" else ()


def replace_or_wait(draft: Path, path: Path) -> None:
    """If `path` is held, the draft waits beside it.

    Every save goes that way, so none overtakes a later one.
    """
    waiting = _waiting(path)
    patiently(lambda: draft.replace(waiting))
    with suppress(FileNotFoundError):  # a reader has just moved it
        if _promoted(waiting, path) == waiting:
            latest = max(each.stat().st_mtime_ns for each in (waiting, path))  # whatever the clock has done
            os.utime(waiting, ns=(latest, latest))


def newest(path: Path) -> Path:
    """Where the file's latest content is. A save that has waited takes its place as soon as it can."""
    waiting = _waiting(path)
    with suppress(OSError):  # nothing waits
        if waiting.stat().st_mtime_ns >= path.stat().st_mtime_ns:  # else the user has written it since
            return _promoted(waiting, path)
    return path


def _promoted(waiting: Path, path: Path) -> Path:
    try:
        return waiting.replace(path)
    except PermissionError:
        return waiting


def _waiting(path: Path) -> Path:
    return path.parent / f".{path.name}.waiting"


def patiently(action: Callable[[], Result]) -> Result:
    """On Windows, a virus scanner or another reader can stand in the way of a file for a moment."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            return action()
        time.sleep(pause)
    return action()


def discard(path: Path) -> None:
    """For a file that does no harm if it stays."""
    for each in (path, _waiting(path)):
        with suppress(OSError):
            each.unlink()
