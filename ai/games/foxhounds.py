"""The profile of Fox and Hounds."""

from collections.abc import Mapping
from typing import ClassVar

import numpy as np

from ai.coach.coaching import Coaching
from ai.coach.foxhounds import FoxAndHoundsCoaching
from ai.games.profile import Preset, Profile
from ai.methods import Values
from ai.players.levels import Level
from ai.solvers.base import Solver
from ai.solvers.foxhounds.one_fox import OneFoxSolver
from ai.solvers.foxhounds.two_foxes import TwoFoxSolver
from game.base import to_move
from game.foxhounds.rules import FOX, HOUNDS, SQUARES, TARGET, Forces, file_and_rank
from game.state import HEADER, Ratings, States

ONE_FOX, TWO_FOXES = "fox-hounds", "fox-hounds:2v7"

_PLACES = np.array([file_and_rank(square) for square in range(SQUARES)]).T
_HALFWAY = 4  # rank 5

_SOLVERS: dict[Forces, type[Solver]] = {Forces(1, 4): OneFoxSolver, Forces(2, 7): TwoFoxSolver}

# One slip loses the game for the hounds, and a fox can afford many. So the sides need different blurs.
_LEVELS = {
    "beginner": Level(4, (8, 0.44), 0, habit=1),
    "easy": Level(8, (1.4, 0.415), 1, habit=1),
    "medium": Level(16, (0.75, 0.36), 3, habit=0.8),
    "hard": Level(28, (0.1, 0.385), 7, habit=0.4),
    "expert": Level(1000, (0, 0), 0, habit=0.3),
}

_BIEL: Values = {
    "parallel_games": 64,
    "starts": "given",
    "random_opening": 0,
    "inherit": False,
    "keep": "latest",
    "save_every_games": 10,
    "networks": "per-side",
    "target": "own-turn",
    "encoding": "biel",
    "width": 64,
    "depth": 4,
    "skips": False,
    "output": "softmax",
    "dueling": False,
    "illegal_moves": "zero",
    "precision": "full",
    "learning_rate": 0.001,
    "optimizer": "adam",
    "priority": 0,
    "gamma_games": 0,
    "settling": 0,
    "averaging": 0,
    "memory": 30_000,
    "batch_size": 32,
    "updates_per_game": 1,
    "gamma": 0.95,
    "epsilon_is": "greedy",
    "epsilon": 0.9,
    "epsilon_min": 0.6,
    "epsilon_decay": 0.9995,
    "win_reward": (10, 100),
    "loss_reward": (-10, -100),
    "forward_reward": (0.25, 0),
    "back_reward": (-0.5, 0),
}
_DQN: Values = {
    "encoding": "relative",
    "parallel_games": 2048,
    "memory": 25_000,
    "width": 96,
    "batch_size": 256,
    "updates_per_game": 0.1,
    "target_sync_games": 90,
    "gamma": 0.97,
    "gamma_games": 25_000,
    "epsilon_min": (0.45, 0.05),
    "epsilon_decay": 0.9995,
    "priority": 2,
    "settling": 500,
    "averaging": 64,
}
_DQN_FOR_TWO_FOXES: Values = {
    "parallel_games": 512,
    "memory": 50_000,
    "width": 128,
    "skips": True,
    "updates_per_game": 0.2,
    "gamma_start": 0.9,
    "gamma_games": 20_000,
    "epsilon_min": (0.5, 0.02),
    "epsilon_decay": 0.998,
    "priority": 1,
}
_DEFAULTS: dict[str, Values] = {
    "dqn": _DQN,
    "ddqn": _DQN,
    # The fox often slips. If it did not, young hounds would lose every game, and learn little from that.
    "alphazero": {"encoding": "relative", "width": 192, "memory": 500_000, "slips": (0.4, 0.02)},
}


class FoxAndHoundsProfile(Profile):
    presets: ClassVar[Mapping[str, Preset]] = {
        "biel-2018": Preset(
            "Biel's settings",
            {
                # His DQN has no second network; section 4.6 gives one to the hounds alone.
                "dqn": {**_BIEL, "target_sync_games": 0},
                "ddqn": {**_BIEL, "target_sync_games": 50, "target_side": "second"},
            },
        )
    }
    models: ClassVar[Mapping[str, str]] = {
        ONE_FOX: "fox-hounds-alphazero",
        TWO_FOXES: "fox-hounds-2v7-quick",
    }

    def solver(self, book: bool = True, threads: int | None = None) -> Solver | None:
        kind = _SOLVERS.get(self.game.rules)
        return kind(self.game) if kind else None

    def level(self, name: str) -> Level:
        return _LEVELS[name]

    def leanings(self, states: States) -> Ratings:
        """A fox makes for the line, and then stays at it. A hound that is near the fox goes after it."""
        moves, foxes = self.game.moves(states, pad_with_first=True), self.game.rules.foxes
        (files, ranks), (_, from_ranks) = _PLACES[:, TARGET[moves]], _PLACES[:, moves // 4]
        fox_files, fox_ranks = _PLACES[:, states[:, HEADER : HEADER + foxes].min(axis=1, keepdims=True)]
        front = _PLACES[1, states[:, HEADER + foxes :]].max(axis=1, keepdims=True)
        running = (ranks < from_ranks) * np.where(from_ranks > np.minimum(front + 2, _HALFWAY), 3, 0.25)
        chasing = 0.15 * (np.maximum(abs(files - fox_files), abs(ranks - fox_ranks)) <= 1)
        return np.where(to_move(states)[:, None] == FOX, running, chasing)

    def coaching(self) -> Coaching:
        return FoxAndHoundsCoaching(self.game)

    def defaults(self, method: str) -> Values:
        usual = _DEFAULTS.get(method, {})
        return {**usual, **_DQN_FOR_TWO_FOXES} if usual is _DQN and self.game.board == TWO_FOXES else usual

    def recommended_method(self) -> tuple[str, str]:
        if self.game.board == ONE_FOX:
            return "ddqn", "Its hounds can become unbeatable in well under a minute."
        return super().recommended_method()

    def provable_side(self) -> int | None:
        return HOUNDS if self.game.board in (ONE_FOX, TWO_FOXES) else None

    def proof_is_large(self) -> bool:
        return self.game.board == TWO_FOXES
