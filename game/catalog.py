"""The games by name."""

import functools
from collections.abc import Callable

from game.base import Game
from game.connectx.game import ConnectX
from game.errors import NotationError, quoted
from game.foxhounds.game import FoxAndHounds
from game.state import MAX_ACTIONS

MAX_PLIES = 256

FAMILIES: dict[str, Callable[..., Game]] = {}
"""Each makes its usual game, or takes the name of a variant."""


def register_game(make: Callable[..., Game]) -> None:
    FAMILIES[_within_limits(make()).family] = make


@functools.cache
def load_game(name: str) -> Game:
    """`FAMILY` or `FAMILY:VARIANT`, as in `fox-hounds:c8` and `connectx:7x6x4`."""
    family, *variant = (part.strip() for part in name.lower().split(":", 1))
    if family not in FAMILIES:
        raise NotationError(f"there is no game {quoted(name)}: choose from {', '.join(FAMILIES)}")
    return _within_limits(FAMILIES[family](*variant))


def _within_limits(game: Game) -> Game:
    """Compiled code does not check its buffers, so what sizes them is checked here."""
    if not 1 <= game.max_moves <= game.num_actions <= MAX_ACTIONS:
        raise ValueError(f"{game.name} needs 1 <= max_moves <= num_actions <= {MAX_ACTIONS}")
    if not 1 <= game.max_plies <= MAX_PLIES:
        raise ValueError(f"{game.name} needs 1 <= max_plies <= {MAX_PLIES}")
    return game


register_game(FoxAndHounds)
register_game(ConnectX.of_size)
