"""Builds the learner that a card describes."""

from collections.abc import Callable

import numpy as np

from ai import hardware
from ai.agents.registry import named_file
from ai.learners.base import Learner
from ai.methods import find_method
from ai.models import store
from ai.models.card import Card
from ai.models.store import named_model
from ai.players.base import Player
from ai.players.catalog import make_player
from ai.players.mixed import MixedPlayer
from ai.settings.learners import QSettings, Settings
from game.base import Game
from game.catalog import load_game
from game.errors import UserError, quoted

_PROGRAM_BYTES = 300 * 2**20


def build_learner(card: Card) -> Learner:
    game, settings, rng = load_game(card.game), card.learner_settings(), np.random.default_rng(card.seed)
    make: Callable[..., Learner] = find_method(card.method).learner
    if isinstance(settings, QSettings):
        return make(game, settings, _opponent(game, settings), rng)
    return make(game, settings, rng)


def _opponent(game: Game, settings: QSettings) -> Player | None:
    """It has made a move, so that it has loaded and compiled what it needs."""
    if settings.opponent == "self":
        return None
    opponent = make_player(game, settings.opponent)
    mixed = MixedPlayer(opponent, opponent.hasty(), settings.opponent_haste)
    for player in mixed.players:
        player.choose(game.start()[None], np.random.default_rng(0))
        if player.forfeit:
            raise UserError(f"the opponent cannot make a first move: it {player.forfeit.cause}")
    return mixed if settings.opponent_haste else opponent


def check_memory(card: Card) -> None:
    learner = find_method(card.method).learner
    needed = _PROGRAM_BYTES + learner.bytes_needed(load_game(card.game), card.learner_settings())
    if needed > (free := hardware.free_bytes()):
        raise UserError(
            f"these settings need about {needed / 1e9:,.1f} GB of memory, and {free / 1e9:,.1f} GB is free: "
            "make the network, batch_size, memory or max_states smaller"
        )


def give_head_start(learner: Learner, card: Card) -> None:
    settings = card.learner_settings()
    if name := settings.start_from:
        parent = store.find(named_model(name) or name)
        try:
            learner.start_from(parent.load(load_game(card.game)), parent.card.age * settings.inherit)
        except ValueError as error:
            raise UserError(
                f"setting start_from: {quoted(name)} has another method, encoding or size than this run"
            ) from error
        card.inherited_games = parent.card.age


def is_self_taught(settings: Settings) -> bool:
    opponent = settings.opponent if isinstance(settings, QSettings) else ""
    teachers = (named_model(opponent), named_model(settings.start_from) or settings.start_from)
    may_know = opponent.strip().lower() == "perfect" or named_file(opponent)
    return not may_know and all(store.find(name).card.self_taught for name in teachers if name)
