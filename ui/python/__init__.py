"""Fox & Four from Python. docs/python.md is its manual.

An installed copy has this file as `foxfour/__init__.py`. Each name is loaded when it is first used, so the
import itself takes no time.
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from game.errors import IllegalMoveError, NotationError, UserError
    from ui.python.board import Board
    from ui.python.functions import env, evaluate, match, model, player, review, solve, train

__all__ = [
    "Board",
    "IllegalMoveError",
    "NotationError",
    "UserError",
    "env",
    "evaluate",
    "match",
    "model",
    "player",
    "review",
    "solve",
    "train",
]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from game import errors
    from ui.python import board, functions

    globals()[name] = next(
        vars(module)[name] for module in (errors, board, functions) if name in vars(module)
    )
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
