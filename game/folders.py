"""Where the program's own files and the user's files live."""

import os
from pathlib import Path

import platformdirs

PROGRAM = Path(__file__).resolve().parent.parent
"""The folder that holds `assets` and `models`: in a checkout, an installed wheel or the executable."""


def data_folder() -> Path:
    return _home() or platformdirs.user_data_path("foxfour", appauthor=False)


def games_folder() -> Path:
    return data_folder() / "games"


def cache_folder() -> Path:
    home = _home()
    return home / "cache" if home else platformdirs.user_cache_path("foxfour", appauthor=False)


def _home() -> Path | None:
    home = os.environ.get("FOXFOUR_HOME")
    return Path(home).expanduser().resolve() if home else None
