"""Calling off work that another thread is doing, or that is taking too long."""

import time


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


NEVER = Cancel()
