"""Finds models: those shipped with the program, a user's runs, and any other by its path."""

import functools
import itertools
import re
import unicodedata
import zipfile
from dataclasses import dataclass
from pathlib import Path

from ai.methods import find_method
from ai.models.base import Model
from ai.models.card import CARD, Card
from game.base import Game
from game.errors import UserError, quoted
from game.files import read_document
from game.folders import PROGRAM, data_folder
from game.held_files import newest

SHIPPED = PROGRAM / "models"
MODEL = "model:"
MAX_NAME_LENGTH = 60

_NOT_IN_NAMES = r'[\x00-\x1f\x7f/\\:*?"<>|]'
_DEVICE_NAMES = r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?"  # Windows has no such folders


class ModelError(UserError):
    """A model is missing or damaged."""


@dataclass(frozen=True)
class Stored:
    folder: Path

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def shipped(self) -> bool:
        return self.folder.parent == SHIPPED

    @functools.cached_property
    def card(self) -> Card:
        try:
            return read_document(self.folder / CARD, Card)
        except UserError as error:
            raise ModelError(f"model {quoted(self.name)} cannot be opened: {error}") from error

    @property
    def file(self) -> Path:
        return newest(self.folder / self.card.model_file)

    def problem(self) -> str | None:
        """What is wrong with it, as far as shows without reading it all."""
        try:
            self._check_file()
        except ModelError as error:
            return str(error)
        return None

    def load(self, game: Game) -> Model:
        if not self.card.plays(game):
            why = find_method(self.card.method).model.why_one_board
            raise UserError(f"model {quoted(self.name)} plays {self.card.game}, not {game.name}: {why}")
        self._check_file()
        return _load(self, self.file.stat().st_mtime_ns)

    def _check_file(self) -> None:
        if not zipfile.is_zipfile(self.file):
            state = "damaged" if self.file.exists() else "missing"
            raise ModelError(f"model {quoted(self.name)} cannot be opened: {self.file} is {state}")


@functools.lru_cache(maxsize=6)
def _load(stored: Stored, _modified: int) -> Model:
    model = stored.card.blank_model()
    try:
        model.load(stored.file)
    except Exception as error:  # zipfile, NumPy, h5py and Keras each fail in ways of their own
        cause = str(error).partition("\n")[0][:160]
        raise ModelError(f"model {quoted(stored.name)} is damaged ({stored.file}): {cause}") from error
    return model


def runs_folder() -> Path:
    return data_folder() / "runs"


def all_models() -> list[Stored]:
    """Shipped models first, then the user's runs. Damaged ones are listed too."""
    folders = (sorted(parent.glob("[!.]*"), key=_same_name) for parent in (SHIPPED, runs_folder()))
    return [
        Stored(folder) for folder in itertools.chain(*folders) if folder.is_dir() and not is_empty(folder)
    ]


def is_empty(folder: Path) -> bool:
    """But for locks and drafts. Such a folder is no model, and its name is free."""
    return not any(folder.glob("[!.]*"))


def find_by_name(name: str) -> Stored | None:
    return next((stored for stored in all_models() if _same_name(stored.name) == _same_name(name)), None)


def find(name: str) -> Stored:
    """By name, or by the path of its folder or of a file in that folder."""
    if stored := find_by_name(name):
        return stored
    try:
        path = Path(name).expanduser().resolve()
        if name and path.exists():
            return Stored(path if path.is_dir() else path.parent)
    except (OSError, RuntimeError, ValueError):
        pass  # not a path either
    raise ModelError(f"there is no model {quoted(name)}: `foxfour models` lists them")


def named_model(player: str) -> str | None:
    """The NAME of `model:NAME`."""
    player = player.strip()
    return player[len(MODEL) :] if player.lower().startswith(MODEL) else None


def check_new_name(name: str, but: Stored | None = None) -> None:
    """A run's name is its folder's name, on any system."""
    if not 1 <= len(name) <= MAX_NAME_LENGTH:
        raise UserError(f"a name has 1 to {MAX_NAME_LENGTH} characters")
    if re.search(_NOT_IN_NAMES, name) or name != name.strip(". "):
        raise UserError(
            f'{quoted(name)} cannot be a name: leave out / \\ : * ? " < > |, and dots or spaces at its ends'
        )
    if re.fullmatch(_DEVICE_NAMES, name.lower()):
        raise UserError(f"{quoted(name)} cannot be a name: Windows reserves it")
    if (taken := find_by_name(name)) and taken != but:
        raise UserError(f"a model named {quoted(taken.name)} exists already: choose another name")


def usable_name(wish: str) -> str:
    name = re.sub(_NOT_IN_NAMES, "-", wish)[: MAX_NAME_LENGTH - 6].strip(". ") or "imported"
    try:
        check_new_name(name)
    except UserError:
        return unused_name(name.replace(".", "-"))
    return name


def unused_name(stem: str) -> str:
    taken = {_same_name(stored.name) for stored in all_models()}
    return next(name for number in itertools.count(1) if _same_name(name := f"{stem}-{number}") not in taken)


def _same_name(name: str | Path) -> str:
    """Names that differ only in case or in how an accent is encoded are one name, as on Windows and macOS."""
    return unicodedata.normalize("NFC", str(name).strip()).casefold()
