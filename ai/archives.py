"""Opening a zip file that someone else may have made. Models, `.keras` and `.npz` files are all zip files."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from game.held_files import newest, patiently

_MOST_DIRECTORY_BYTES = 2**20
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # zipfile unpacks the others without a limit


class _Rationed(io.BufferedReader):
    """zipfile reads the whole directory as it opens a file, in one piece."""

    limit: float = _MOST_DIRECTORY_BYTES

    def read(self, size: int | None = -1) -> bytes:
        if (size or 0) > self.limit:
            raise zipfile.BadZipFile("it holds too many files")
        return super().read(size)


@contextmanager
def open_archive(path: Path) -> Iterator[zipfile.ZipFile]:
    with _Rationed(patiently(lambda: io.FileIO(newest(path)))) as file, zipfile.ZipFile(file) as archive:
        if any(member.compress_type not in _BOUNDED_METHODS for member in archive.infolist()):
            raise zipfile.BadZipFile("it is packed by another method than deflate")
        file.limit = float("inf")
        yield archive
