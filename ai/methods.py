"""The learning methods. This is the one list of them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from ai.learners.alphazero import AlphaZeroLearner
from ai.learners.base import Learner
from ai.learners.dqn import DoubleDqnLearner, DqnLearner
from ai.learners.q_learning import QTableLearner
from ai.models.base import Model
from ai.models.network_model import PolicyValueNetwork, QNetwork
from ai.models.q_table import QTable
from ai.settings.learners import AlphaZeroSettings, DqnSettings, QTableSettings, Settings
from game.base import Game
from game.errors import UserError, quoted

Values = Mapping[str, Any]


@dataclass(frozen=True)
class Method:
    name: str
    title: str
    about: str
    settings: type[Settings]
    model: type[Model]
    """Made from a game, the settings and a generator."""
    learner: type[Learner]
    """Made from those, and before the generator an opponent, if its settings name one."""
    defaults: Values
    """For any game. A game's profile can have its own on top."""

    def checked(self, values: Values) -> Settings:
        return self.settings.checked(self.name, values)

    def new_model(self, game: Game, settings: Settings, rng: object) -> Model:
        make: Callable[..., Model] = self.model
        return make(game, settings, rng)


_HENNESSEY: Values = {
    "opponent": "random",
    "target": "own-turn",
    "parallel_games": 1024,
    "gamma": 0.9,
    "epsilon": 0,
    "epsilon_min": 0,
    "win_reward": 20,
    "loss_reward": -20,
    "draw_reward": 5,
    "move_reward": -0.1,
}
_DQN: Values = {"averaging": 100, "mirror": True}
_ALPHAZERO: Values = {
    "precision": "low",
    "skips": True,
    "width": 256,
    "learning_rate": 0.004,
    "settling": 300,
    "weight_decay": 0.02,
    "batch_size": 2048,
    "memory": 2_000_000,
    "averaging": 150,
    "parallel_games": 256,
    "reuse": 2.2,
    "sharpness": 24,
    "softness": 1.5,
    "random_opening": 0.35,
}

METHODS = {
    method.name: method
    for method in (
        Method(
            "ddqn",
            "Double DQN",
            "A network learns what each move is worth, and a second one keeps its hopes in check.",
            DqnSettings,
            QNetwork,
            DoubleDqnLearner,
            _DQN,
        ),
        Method(
            "alphazero",
            "AlphaZero",
            "A network guides a search, and learns from what the search finds.",
            AlphaZeroSettings,
            PolicyValueNetwork,
            AlphaZeroLearner,
            _ALPHAZERO,
        ),
        Method(
            "dqn",
            "DQN",
            "Deep Q-learning in its first form. It tends to overrate its moves.",
            DqnSettings,
            QNetwork,
            DqnLearner,
            _DQN,
        ),
        Method(
            "q-table",
            "Q-table",
            "No network: it remembers every position that it has met, and is lost in any other.",
            QTableSettings,
            QTable,
            QTableLearner,
            _HENNESSEY,
        ),
    )
}


def find_method(name: str) -> Method:
    if (method := METHODS.get(name.strip().lower())) is None:
        raise UserError(f"there is no method {quoted(name)}: choose from {', '.join(METHODS)}")
    return method
