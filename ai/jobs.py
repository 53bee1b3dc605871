"""Work that runs in a thread while the window keeps drawing."""

import logging
import threading
from collections.abc import Callable
from typing import Generic, TypeVar

from ai.cancel import Cancel, CancelledError
from game.errors import UserError

Result = TypeVar("Result")


class Job(Generic[Result]):
    """Starts at once. Its owner polls `done`, then reads `result` or `failure`."""

    def __init__(self, work: Callable[[Cancel], Result], must_finish: bool = False) -> None:
        """With `must_finish`, the program waits for it after the window has closed."""
        self.result: Result | None = None
        self.failure: str | None = None
        self._cancel = Cancel()
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=not must_finish)
        self._thread.start()

    def _run(self, work: Callable[[Cancel], Result]) -> None:
        try:
            self.result = work(self._cancel)
        except CancelledError:
            pass
        except Exception as error:
            self.failure = explain(error)

    @property
    def done(self) -> bool:
        return not self._thread.is_alive()

    def cancel(self) -> None:
        self._cancel.set()

    def wait(self, seconds: float | None = None) -> None:
        self._thread.join(seconds)


def explain(error: Exception) -> str:
    """One line for the user. An error that is not theirs is logged too."""
    if isinstance(error, UserError):
        return str(error)
    logging.getLogger("foxfour").error("unexpected error", exc_info=error)
    return f"{type(error).__name__}: {str(error).strip()}".partition("\n")[0]
