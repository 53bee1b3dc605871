"""Opening a zip file that someone else may have made. Models, `.keras` and `.npz` files are all zip files."""

import zipfile
from pathlib import Path

_MOST_DIRECTORY_BYTES = 2**20
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # zipfile unpacks the others without a limit


def open_archive(path: Path) -> zipfile.ZipFile:
    with path.open("rb") as file:
        end = zipfile._EndRecData(file)  # type: ignore[attr-defined]
    if end and end[zipfile._ECD_SIZE] > _MOST_DIRECTORY_BYTES:  # type: ignore[attr-defined]
        raise zipfile.BadZipFile("it holds too many files")
    archive = zipfile.ZipFile(path)
    if any(member.compress_type not in _BOUNDED_METHODS for member in archive.infolist()):
        archive.close()
        raise zipfile.BadZipFile("it is packed by another method than deflate")
    return archive
