"""The profile of Connect X."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import ClassVar

import numpy as np

from ai.agents.protocol import KaggleProtocol, Protocol
from ai.coach.coaching import Coaching
from ai.coach.connectx import ConnectXCoaching
from ai.games import connectx_habits
from ai.games.profile import Preset, Profile
from ai.methods import Values
from ai.models.store import ModelError
from ai.players.levels import Level
from ai.search.forest import Evaluator
from ai.solvers.base import Solver
from ai.solvers.connectx.solver import ConnectXSolver
from game.folders import PROGRAM
from game.state import Ratings, States

CONNECT_FOUR = "connectx:7x6x4"

_CELLS_SEARCHED = 42 * 1500
"""The model for any board costs time in proportion to its cells, so large boards get fewer simulations."""

_LEVELS = {
    "beginner": Level(2, (2, 2), 2, habit=2, overlooks=0.8, overlooks_wins=True),
    "easy": Level(4, (0.9, 0.9), 2, habit=0.8, overlooks=0.35),
    "medium": Level(16, (0.35, 0.35), 3, habit=0.3, overlooks=0.05),
    "hard": Level(48, (0.34, 0.2), 7),  # any surer as Red, and not even Expert could hold it
    "expert": Level(3000, (0, 0), 0),
}

_ANY_BOARD: Values = {
    "network": "cnn",
    "encoding": "full",
    "width": 32,
    "depth": 2,
    "batch_size": 256,
    "batch_growth": 1,
    "search_growth": 1,
    "boards": "6x7x4,9x5x4,5x8x4,7x9x4,10x6x4,9x7x5,11x8x5,5x4x3",
    "simulations": 12,
    "memory": 1_200_000,
    "reuse": 4,
    "learning_rate": 0.002,
    "settling": 1500,
    "averaging": 300,
    "sharpness": 16,
    "softness": 2,
    "parallel_games": 192,
}
_ALPHAZERO: Values = {"encoding": "threats", "batch_growth": 4, "search_growth": 4}
_SMALL = 25
"""Up to so many cells, a Q-network learns best from few games. Larger boards need these settings."""
_DQN: Values = {
    "encoding": "threats",
    "precision": "low",
    "skips": True,
    "random_opening": 0.4,
    "parallel_games": 2048,
    "batch_size": 1024,
    "updates_per_game": 0.025,
    "learning_rate": 0.002,
    "settling": 300,
    "weight_decay": 0.02,
    "priority": 0,
    "target_sync_games": 200,
    "epsilon_decay": 0.999,
    "epsilon_min": 0.25,
}


class ConnectXProfile(Profile):
    presets: ClassVar[Mapping[str, Preset]] = {
        "any-board": Preset("For any board", {"alphazero": _ANY_BOARD})
    }
    models: ClassVar[Mapping[str, str]] = {CONNECT_FOUR: "connect4-quick"}
    any_board_model = "connectx-quick"

    def solver(self, book: bool = True, threads: int | None = None) -> Solver | None:
        return ConnectXSolver(self.game, book, threads, adviser=self._adviser)

    def _adviser(self) -> Evaluator | None:
        try:
            model = self.level_model()
        except ModelError:  # it only makes the search quicker
            return None
        return model.roughest(self.game) if model else None

    def level(self, name: str) -> Level:
        level, most = _LEVELS[name], _CELLS_SEARCHED // self.game.max_plies
        return (
            level
            if self.game.board in self.models
            else replace(level, simulations=min(level.simulations, most))
        )

    def leanings(self, states: States) -> Ratings:
        return connectx_habits.leanings(self.game, states)

    def overlook(self, states: States, ratings: Ratings, level: Level, rng: np.random.Generator) -> Ratings:
        return connectx_habits.overlook(self.game, states, ratings, level, rng)

    def coaching(self) -> Coaching:
        return ConnectXCoaching(self.game)

    def agent_protocol(self) -> Protocol:
        return KaggleProtocol(self.game)

    def defaults(self, method: str) -> Values:
        on_this_board = _DQN if self.game.max_plies > _SMALL else {}
        return {"dqn": on_this_board, "ddqn": on_this_board, "alphazero": _ALPHAZERO}.get(method, {})

    def recommended_method(self) -> tuple[str, str]:
        return "alphazero", "It plays Connect X well within a minute."

    def practice_file(self) -> Path | None:
        return PROGRAM / "assets" / "positions" / "connect4.txt" if self.game.board == CONNECT_FOUR else None
