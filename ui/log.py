"""Unexpected errors go to a file in the user's data folder, with their tracebacks."""

import contextlib
import logging
from logging.handlers import RotatingFileHandler
from pathlib import Path

from game.folders import data_folder


def log_file() -> Path:
    return data_folder() / "foxfour.log"


class _OnDemand(RotatingFileHandler):
    """Makes no file until there is something to say, and says nothing if it cannot."""

    def emit(self, record: logging.LogRecord) -> None:
        with contextlib.suppress(OSError):
            Path(self.baseFilename).parent.mkdir(parents=True, exist_ok=True)
            super().emit(record)

    def handleError(self, record: logging.LogRecord) -> None:
        pass


def to_file() -> None:
    handler = _OnDemand(log_file(), maxBytes=2**20, backupCount=1, encoding="utf-8", delay=True)
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    logger = logging.getLogger("foxfour")
    logger.handlers, logger.propagate = [handler], False
