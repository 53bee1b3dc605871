"""Renaming, deleting, exporting and importing models."""

import shutil
import tempfile
import uuid
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path, PurePosixPath

from filelock import FileLock, Timeout

from ai.archives import open_archive
from ai.models import store
from ai.models.card import CARD, METRICS
from ai.models.dependents import dependents_of
from ai.models.store import Stored
from game.catalog import load_game
from game.errors import UserError, quoted
from game.files import MAX_DOCUMENT_BYTES, replacing
from game.held_files import newest, patiently

MAX_MODEL_BYTES = 256 * 2**20
LOCK = ".lock"


@contextmanager
def training_lock(folder: Path) -> Iterator[None]:
    lock = FileLock(folder / LOCK, blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise UserError(f"run {quoted(folder.name)} is being trained already") from None
    except OSError as error:
        raise UserError(f"cannot write in {folder}: {error.strerror}") from error
    try:
        yield
    finally:
        lock.release()


def rename(stored: Stored, name: str) -> Stored:
    """Runs that train against it, and saved games in which it plays, follow it."""
    store.check_new_name(name, but=stored)
    dependents = dependents_of(stored)
    with ExitStack() as held:
        for run in dependents.runs:  # one in training would write the old name back
            held.enter_context(training_lock(run.folder))
        renamed = Stored(_move(stored, stored.folder.with_name(name)))
        dependents.redirect(name)
    return renamed


def delete(stored: Stored) -> None:
    """It is hidden first, so that half a model is never listed."""
    hidden = _move(stored, stored.folder.with_name(f".deleted-{uuid.uuid4().hex}"))
    hidden.unlink() if hidden.is_symlink() else shutil.rmtree(hidden, ignore_errors=True)


def _move(stored: Stored, target: Path) -> Path:
    if stored.shipped:
        raise UserError(f"{quoted(stored.name)} is a shipped model, and stays as it is")
    with training_lock(stored.folder):
        pass  # Windows cannot move a folder that holds an open file
    try:
        return patiently(lambda: stored.folder.rename(target))
    except OSError as error:
        raise UserError(f"cannot move {stored.folder}: {error.strerror}") from error


def export_model(stored: Stored, path: Path) -> None:
    """Without the checkpoint, which is large and only serves to resume."""
    with (
        replacing(path) as draft,
        zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive,
    ):
        for name in (CARD, stored.card.model_file, METRICS):
            if name != METRICS or (stored.folder / name).exists():
                archive.write(newest(stored.folder / name), name)


def import_model(path: Path) -> Stored:
    """Only a model that opens joins the runs. It takes the file's name, with a number if that is in use."""
    name = store.usable_name(path.stem)
    try:
        store.runs_folder().mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".import-", dir=store.runs_folder()) as scratch:
            draft = Stored(Path(scratch) / name)
            _unpack(path, draft)
            draft.load(load_game(draft.card.game))
            return Stored(patiently(lambda: draft.folder.rename(store.runs_folder() / name)))
    except (OSError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise UserError(f"cannot import {path}: {getattr(error, 'strerror', None) or error}") from error


def _unpack(path: Path, draft: Stored) -> None:
    """Takes files by their last name only, so a zipped folder serves too, and no path in it is followed."""
    if path.stat().st_size > MAX_MODEL_BYTES:
        raise UserError(f"{path} is larger than the limit of {MAX_MODEL_BYTES // 2**20} MB")
    draft.folder.mkdir()
    with open_archive(path) as archive:
        members = {PurePosixPath(member.filename).name: member for member in archive.infolist()}

        def take(name: str, limit: int) -> None:
            if name not in members:
                raise UserError(f"{path} is not an exported model: it has no {name}")
            if members[name].file_size > limit:
                raise UserError(f"{name} in {path} is larger than the limit of {limit // 2**20} MB")
            with archive.open(members[name]) as source, (draft.folder / name).open("wb") as target:
                shutil.copyfileobj(source, target)

        take(CARD, MAX_DOCUMENT_BYTES)
        take(draft.card.model_file, MAX_MODEL_BYTES)
        if METRICS in members:
            take(METRICS, MAX_DOCUMENT_BYTES)
