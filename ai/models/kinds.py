"""The kind of model that each method trains. Each is made from a game, its settings and a generator."""

from collections.abc import Callable

from ai.models.base import Model
from ai.models.network_model import PolicyValueNetwork, QNetwork
from ai.models.q_table import QTable

MODEL_KINDS: dict[str, Callable[..., Model]] = {
    "q-table": lambda game, settings, _rng: QTable(game, settings),
    "dqn": QNetwork,
    "ddqn": QNetwork,
    "alphazero": PolicyValueNetwork,
}
