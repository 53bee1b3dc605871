"""Writing files atomically, and reading versioned JSON documents."""

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from game.errors import UserError

MAX_DOCUMENT_BYTES = 8 * 2**20

Document = TypeVar("Document", bound=BaseModel)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a draft path beside `path`. The draft takes its place only once it is whole and on disk."""
    draft = path.with_name(f".{uuid.uuid4().hex}.draft{path.suffix}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(path)
    except OSError as error:
        raise UserError(f"cannot write {path}: {error.strerror or error}") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def write_text(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="")


def read_text(path: Path, limit: int = MAX_DOCUMENT_BYTES) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}") from error
    if len(content) > limit:
        raise UserError(f"{path} is larger than the limit of {limit // 2**20} MB")
    return content.decode("utf-8-sig", errors="replace")


def write_document(path: Path, document: BaseModel) -> None:
    write_text(path, document.model_dump_json(indent=2) + "\n")


def read_document(path: Path, kind: type[Document]) -> Document:
    try:
        return kind.model_validate_json(read_text(path))
    except ValidationError as error:
        raise UserError(f"{path} is damaged or from a later release: {first_problem(error)}") from error


def first_problem(error: ValidationError) -> str:
    """Pydantic's report as one line: the field, then what is wrong with it."""
    problem = error.errors()[0]
    field = ".".join(part for part in problem["loc"] if isinstance(part, str))
    message = problem["msg"].removeprefix("Value error, ")
    return f"{field}: {message}" if field else message
