"""Calling off work that another thread is doing, or that is taking too long."""

import threading
import time


class CancelledError(Exception):
    pass


class OutOfTimeError(Exception):
    pass


class Cancel(threading.Event):
    def check(self) -> None:
        if self.is_set():
            raise CancelledError


class Deadline(Cancel):
    def __init__(self, seconds: float, cancel: Cancel) -> None:
        super().__init__()
        self._end, self._cancel = time.perf_counter() + seconds, cancel

    def check(self) -> None:
        self._cancel.check()
        if time.perf_counter() > self._end:
            raise OutOfTimeError


NEVER = Cancel()
