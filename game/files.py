"""Writing files atomically, and reading versioned JSON documents."""

import codecs
import itertools
import os
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from game.errors import LaterReleaseError, UserError
from game.held_files import discard, newest, patiently, replace_or_wait

MAX_DOCUMENT_BYTES = 8 * 2**20

Document = TypeVar("Document", bound=BaseModel)


@contextmanager
def replacing(path: Path, may_wait: bool = False) -> Iterator[Path]:
    """Yields a draft path beside `path`. The draft takes its place only once it is whole and on disk.

    With `may_wait`, the draft of a held file waits beside it, where `newest` finds it.
    That suits the files that we read back ourselves, and no export.
    """
    draft = path.with_name(f".{uuid.uuid4().hex}.draft{path.suffix}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        if may_wait and path.is_file():
            replace_or_wait(draft, path)
        else:
            patiently(lambda: draft.replace(path))
    except OSError as error:
        raise UserError(f"cannot write {path}: {error.strerror or error}") from error
    finally:
        discard(draft)


def check_writable(folder: Path) -> None:
    """Before long work whose results go there. It makes the folder."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (probe := folder / f".{uuid.uuid4().hex}.draft").touch()
        discard(probe)
    except OSError as error:
        cause = "it is a file, not a folder" if folder.is_file() else error.strerror
        raise UserError(f"cannot write in {folder}: {cause}") from error


def unused_stem(folder: Path, stem: str, suffixes: Sequence[str]) -> str:
    """The stem, or the first of `stem-2`, `stem-3` and so on under which none of these files exists."""
    stems = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    return next(name for name in stems if not any(os.path.lexists(folder / f"{name}{s}") for s in suffixes))


def write_text(path: Path, text: str, may_wait: bool = False) -> None:
    with replacing(path, may_wait) as draft:
        draft.write_text(text, encoding="utf-8", newline="")


def read_text(path: Path, limit: int = MAX_DOCUMENT_BYTES) -> str:
    try:
        with patiently(lambda: newest(path).open("rb")) as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}") from error
    if len(content) > limit:
        raise UserError(f"{path} is larger than the limit of {limit // 2**20} MB")
    refuse_utf16(content, str(path))
    return content.decode("utf-8-sig", errors="replace")


def refuse_utf16(start: bytes, what: str) -> None:
    """Notepad's "Unicode" and Windows PowerShell's > write it."""
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise UserError(f"{what} is encoded as UTF-16: save it as UTF-8")


def write_document(path: Path, document: BaseModel, may_wait: bool = True) -> None:
    """In today's version of its format, whichever it was read in."""
    latest = document.model_copy(update={"version": type(document).model_fields["version"].default})
    write_text(path, latest.model_dump_json(indent=2) + "\n", may_wait)


class _Versioned(BaseModel):
    version: int = 1


def read_document(path: Path, kind: type[Document]) -> Document:
    return parse_document(read_text(path), kind, str(path))


def parse_document(text: str, kind: type[Document], what: str) -> Document:
    """The default of the kind's `version` is the latest that this release knows."""
    try:
        if _Versioned.model_validate_json(text).version > kind.model_fields["version"].default:
            raise LaterReleaseError(what)
        return kind.model_validate_json(text)
    except ValidationError as error:
        raise UserError(f"{what} {damage(error)}") from error


def damage(error: ValidationError) -> str:
    problem = first_problem(error)
    return "is cut off before its end" if "EOF while" in problem else f"is damaged ({problem})"


def first_problem(error: ValidationError) -> str:
    """Pydantic's report as one line: the field, then what is wrong with it."""
    problem = error.errors()[0]
    field = ".".join(part for part in problem["loc"] if isinstance(part, str))
    message = problem["msg"].removeprefix("Value error, ")
    return f"{field}: {message}" if field else message
