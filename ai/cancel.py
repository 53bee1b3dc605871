"""Calling off work that another thread is doing."""

import threading


class CancelledError(Exception):
    pass


class Cancel(threading.Event):
    def check(self) -> None:
        if self.is_set():
            raise CancelledError


NEVER = Cancel()
