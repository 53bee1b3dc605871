"""The games by name."""

import functools
from collections.abc import Callable

from game.base import Game
from game.connectx.game import ConnectX
from game.errors import NotationError, quoted
from game.foxhounds.game import FoxAndHounds

FAMILIES: dict[str, Callable[..., Game]] = {
    FoxAndHounds.family: FoxAndHounds,
    ConnectX.family: ConnectX.of_size,
}


@functools.cache
def load_game(name: str) -> Game:
    """`FAMILY` or `FAMILY:VARIANT`, as in `fox-hounds:c8` and `connectx:7x6x4`."""
    family, *variant = (part.strip() for part in name.lower().split(":", 1))
    if family not in FAMILIES:
        raise NotationError(f"there is no game {quoted(name)}: choose from {', '.join(FAMILIES)}")
    return FAMILIES[family](*variant)
