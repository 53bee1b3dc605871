"""The agent: an opening book, then the solver, then a model, whichever of them it has and can use."""

import base64
import functools
import io
import json
import lzma
import sys
import time
from collections.abc import Mapping
from types import FrameType, ModuleType, SimpleNamespace
from typing import Any

import numpy as np

from ai.arrays import Arrays, part
from ai.kaggle.standalone.any_board import sensible_column
from ai.kaggle.standalone.clock import Clock
from ai.kaggle.standalone.compiled import HAS_NUMBA
from ai.kaggle.standalone.exact import ExactMoves
from ai.models.base import Model
from ai.models.network_model import PolicyValueNetwork, QNetwork
from ai.models.q_table import QTable
from ai.players.base import best_moves
from ai.search.forest import Forest, new_cache
from ai.solvers.connectx import openings
from game.base import Game
from game.connectx.game import ConnectX
from game.connectx.grids import unchecked_state
from game.errors import UserError
from game.state import NO_MOVE, State

_MOST_SIMULATIONS = 4000
_LEAST_SECONDS = 0.05
_LEAVES = 4
_KINDS: dict[str, Any] = {kind.__name__: kind for kind in (PolicyValueNetwork, QNetwork, QTable)}


class Agent:
    def __init__(self, data: str) -> None:
        """`data` is as `ai.kaggle.export` packs it."""
        with np.load(io.BytesIO(lzma.decompress(base64.b64decode(data))), allow_pickle=False) as stored:
            self._arrays: Arrays = dict(stored)
        self._about = json.loads(self._arrays["about"].item())
        self.began: float | None = None
        """A first move's clock has run since the file began to load."""
        self._rng = np.random.default_rng()
        self.model_for = functools.cache(self._load_model)
        self._exact_for = functools.cache(ExactMoves)

    def move(self, observation: Mapping[str, Any], configuration: Mapping[str, Any]) -> int:
        clock = Clock(observation, configuration, self.began or time.perf_counter())
        self.began = None
        columns, rows, in_a_row = (configuration[name] for name in ("columns", "rows", "inarow"))
        grid = np.array(observation["board"], np.int64).reshape(rows, columns)[::-1]
        column = None
        if game := _game(columns, rows, in_a_row):
            with np.errstate(over="ignore"):  # hashes are meant to wrap round
                column = self._learned_or_exact(game, unchecked_state(grid, observation["mark"] - 1), clock)
        return int(sensible_column(grid, observation["mark"], in_a_row) if column is None else column)

    def _learned_or_exact(self, game: Game, state: State, clock: Clock) -> int | None:
        columns = [column for column in game.moves(state[None])[0].tolist() if column != NO_MOVE]
        if len(columns) == 1:
            return columns[0]
        if self._about["exact"]:
            exact = self._exact_for(game)  # first, so that it compiles while the book lasts
            column = openings.book_column(self._arrays["openings"], game.rules, state)
            column = exact.column(state, columns, clock) if column is None else column
            if column is not None:
                return column
        model = self.model_for(game)
        if model is None:
            return None
        if not model.default_simulations:
            return int(best_moves(game, state[None], model.evaluate(game, state[None])[0], self._rng)[0])
        return columns[_search(game, model, state, max(_LEAST_SECONDS, clock.left()))]

    def _load_model(self, game: Game) -> Model | None:
        for name, card in self._about["models"].items():
            own = ConnectX(*card["size"])
            if card["any_board"] or own.rules == game.rules:
                model = _KINDS[card["kind"]](own, SimpleNamespace(**card["settings"]), self._rng)
                model.load_state(part(name, self._arrays))
                return model
        return None


def agent_of(file: FrameType | None, data: str, began: float) -> Agent:
    """One for each file in a process. Code objects compare by content, so an edited file gets a new one.

    Kaggle's `evaluate` runs the file anew for each game. Each would compile again, and keep its memory.
    """
    assert file
    kept = sys.modules.setdefault("foxfour_agents", ModuleType("foxfour_agents"))
    agents, key = vars(kept).setdefault("agents", {}), (file.f_code, HAS_NUMBA)
    agent = agents[key] = agents.get(key) or Agent(data)
    agent.began = began
    return agent


@functools.cache
def _game(columns: int, rows: int, in_a_row: int) -> Game | None:
    try:
        return ConnectX(columns, rows, in_a_row)
    except UserError:
        return None


def _search(game: Game, model: Model, state: State, seconds: float) -> int:
    """The best move's place in `Game.moves`. It looks at the clock after every few simulations."""
    end = time.perf_counter() + seconds
    forest, cache = Forest(game, state[None], _MOST_SIMULATIONS), new_cache(game, 2**13)
    for visits in range(1, _MOST_SIMULATIONS, _LEAVES):
        forest.search(functools.partial(model.evaluate, game), cache, visits, _LEAVES)
        if time.perf_counter() > end:
            break
    return int(forest.roots().ratings().argmax())
