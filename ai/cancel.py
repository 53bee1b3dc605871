"""Calling off work that another thread is doing, or that is taking too long."""

import time
from collections.abc import Callable

_SECONDS_BETWEEN_NEWS = 2


class CancelledError(Exception):
    pass


class OutOfTimeError(Exception):
    pass


class Cancel:
    def __init__(self) -> None:
        self._asked = False

    def set(self) -> None:
        self._asked = True

    def is_set(self) -> bool:
        """Whether `check` would raise."""
        return self._asked

    def check(self) -> None:
        if self._asked:
            raise CancelledError


class Deadline(Cancel):
    """Ends work after so many seconds, or as soon as `cancel` does."""

    def __init__(self, seconds: float, cancel: Cancel) -> None:
        super().__init__()
        self._end, self._cancel = time.perf_counter() + seconds, cancel

    def is_set(self) -> bool:
        return super().is_set() or self._cancel.is_set() or time.perf_counter() > self._end

    def check(self) -> None:
        super().check()
        self._cancel.check()
        if time.perf_counter() > self._end:
            raise OutOfTimeError


class Watched(Deadline):
    """Also calls `tell` every few seconds, from within the work."""

    def __init__(self, seconds: float, tell: Callable[[], None]) -> None:
        super().__init__(seconds, NEVER)
        self._tell, self._told = tell, time.perf_counter()

    def check(self) -> None:
        super().check()
        if time.perf_counter() > self._told + _SECONDS_BETWEEN_NEWS:
            self._told = time.perf_counter()
            self._tell()


NEVER = Cancel()
