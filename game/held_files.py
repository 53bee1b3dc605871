"""Windows neither replaces nor deletes a file that any program has open."""

import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

Result = TypeVar("Result")

_PAUSES = (0.01, 0.03, 0.1, 0.3, 0.6, 1.0) if sys.platform == "win32" else ()


def newest(path: Path) -> Path:
    """Where the file's latest content is. A save that has waited takes its place as soon as it can."""
    waiting = waiting_beside(path)
    try:
        if waiting.stat().st_mtime_ns >= path.stat().st_mtime_ns:  # else the user has written it since
            try:
                waiting.replace(path)
            except PermissionError:
                return waiting
    except OSError:
        pass  # nothing waits, or another reader has just moved it
    return path


def waiting_beside(path: Path) -> Path:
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
    for each in (path, waiting_beside(path)):
        with suppress(OSError):
            each.unlink()
