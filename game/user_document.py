"""A document of the user's that is read as the program starts, and whose loss must not stop that."""

import contextlib
import itertools
from collections.abc import Iterator
from pathlib import Path
from typing import Self

from filelock import FileLock
from pydantic import BaseModel

from game.errors import LaterReleaseError, UserError
from game.files import read_document, write_document
from game.folders import data_folder


class UserDocument(BaseModel):
    """Its file is named after its class's `stem`."""

    _writable = True  # unless the file could be neither read nor kept aside

    @classmethod
    def path(cls) -> Path:
        return data_folder() / f"{cls.stem()}.json"

    @classmethod
    def stem(cls) -> str:
        return cls.__name__.lower()

    @classmethod
    def load(cls) -> tuple[Self, str | None]:
        """The second item says what went wrong, if anything did. A damaged file is kept aside."""
        path, fresh = cls.path(), cls()
        if not path.exists():
            return fresh, None
        try:
            return read_document(path, cls), None
        except UserError as error:
            problem = error
        if not isinstance(problem, LaterReleaseError) and not isinstance(problem.__cause__, OSError):
            names = (path.with_suffix(f".damaged-{number}.json") for number in itertools.count(1))
            aside = next(name for name in names if not name.exists())
            with contextlib.suppress(OSError):
                path.rename(aside)
                return fresh, f"your {cls.stem()} could not be read, and what there was is kept as {aside}"
        fresh._writable = False
        return fresh, f"{problem}. Meanwhile, what you change here is not kept"

    @classmethod
    @contextlib.contextmanager
    def editing(cls) -> Iterator[Self]:
        """Reads it afresh and writes it back under a lock, so two copies of the program lose nothing."""
        try:
            with FileLock(cls.path().with_name(f".{cls.stem()}.lock"), timeout=2):
                document = cls.load()[0]
                yield document
                document.save()
        except OSError as error:
            raise UserError(f"cannot write {cls.path()}: {error.strerror or error}") from error

    def save(self) -> None:
        if self._writable:
            write_document(self.path(), self)
