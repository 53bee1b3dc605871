"""Builds the learner that a card describes."""

import numpy as np

from ai.learners.alphazero import AlphaZeroLearner
from ai.learners.base import Learner
from ai.learners.dqn import DqnLearner
from ai.learners.q_learning import QTableLearner
from ai.models import store
from ai.models.card import Card
from ai.players.catalog import make_player, named_model
from ai.settings.learners import AlphaZeroSettings, DqnSettings, QSettings, QTableSettings, Settings
from game.catalog import load_game
from game.errors import UserError, quoted


def build_learner(card: Card) -> Learner:
    game, settings, rng = load_game(card.game), card.learner_settings(), np.random.default_rng(card.seed)
    if isinstance(settings, AlphaZeroSettings):
        return AlphaZeroLearner(game, settings, rng)
    assert isinstance(settings, DqnSettings | QTableSettings)
    opponent = None if settings.opponent == "self" else make_player(game, settings.opponent)
    if isinstance(settings, QTableSettings):
        return QTableLearner(game, settings, opponent, rng)
    return DqnLearner(game, settings, card.method == "ddqn", opponent, rng)


def give_head_start(learner: Learner, card: Card) -> None:
    if name := card.learner_settings().start_from:
        model = store.find(named_model(name) or name).load(load_game(card.game))
        try:
            learner.start_from(model)
        except ValueError as error:
            raise UserError(
                f"setting start_from: {quoted(name)} has another method, encoding or size than this run"
            ) from error


def is_self_taught(settings: Settings) -> bool:
    opponent = settings.opponent if isinstance(settings, QSettings) else ""
    teachers = (named_model(opponent), named_model(settings.start_from) or settings.start_from)
    return opponent.lower() != "perfect" and all(
        store.find(name).card.self_taught for name in teachers if name
    )
