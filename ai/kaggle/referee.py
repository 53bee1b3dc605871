"""Plays an exported agent against itself, loading and timing it as Kaggle does."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from game.base import Game
from game.episode import kaggle_board
from game.errors import UserError
from game.record import Record

_ACT_TIMEOUT = 2
_BANK = 60.0


def load_agent(path: Path) -> Callable[..., Any]:
    """Runs the file. Only ever give it one that `export` has just written."""
    names: dict[str, Any] = {}
    exec(compile(path.read_text(encoding="utf-8"), path.name, "exec"), names)
    return [value for value in names.values() if callable(value)][-1]


def self_play(path: Path, game: Game) -> str:
    configuration = dict(zip(("columns", "rows", "inarow"), game.rules, strict=True), actTimeout=_ACT_TIMEOUT)
    record, banks = Record(game), [_BANK, _BANK]
    agents: dict[int, Callable[..., Any]] = {}
    while not (outcome := record.outcome):
        side, began = record.side, time.perf_counter()
        agents[side] = agents.get(side) or load_agent(path)
        seen = {
            "board": kaggle_board(game, record.state),
            "mark": side + 1,
            "remainingOverageTime": banks[side],
        }
        column = agents[side](seen, configuration)
        banks[side] -= max(0, time.perf_counter() - began - _ACT_TIMEOUT)
        if banks[side] < 0 or type(column) is not int:
            raise UserError("it ran out of time" if banks[side] < 0 else f"it returned {column!r}")
        record.play(column)
    return (
        f"It played itself for {len(record.actions)} moves, and used {_BANK - min(banks):.0f} s "
        f"of a {_BANK:.0f} s time bank. {outcome.reason}"
    )
