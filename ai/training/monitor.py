"""Measures a model while it trains, always without search. Nothing measured here reaches the learner."""

import numpy as np

from ai.cancel import Cancel
from ai.games.catalog import profile_of
from ai.judge.matches import play_against, sample_game
from ai.judge.mistakes import mistakes_made, practice_positions
from ai.judge.proof import prove
from ai.models.base import Model
from ai.players.baselines import BASELINES
from ai.players.searching import ModelPlayer
from ai.settings.learners import SIDE_NAMES
from ai.training.reports import Metrics
from game.base import Game
from game.record import Record

_GAMES = 100
_CELLS_MEASURED = 64 * _GAMES  # a larger board gets fewer games


class Monitor:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.recent_game: Record | None = None
        self.losing_game: Record | None = None

    def strength(self, model: Model, rng: np.random.Generator, cancel: Cancel) -> Metrics:
        game, player = self.game, ModelPlayer(self.game, model, exact=False)
        baselines = [baseline(game) for baseline in BASELINES.values()]
        games = min(_GAMES, _CELLS_MEASURED // (game.columns * game.rows))
        metrics: Metrics = {}
        for side, side_name in enumerate(SIDE_NAMES):
            tallies = play_against(player, side, baselines, games, rng, cancel=cancel)
            for baseline, tally in zip(BASELINES, tallies, strict=True):
                metrics[f"{side_name}_v_{baseline}"] = tally.wins / tally.games
        if positions := practice_positions(game):
            metrics["mistakes"] = float(mistakes_made(player, positions, rng, cancel).mean())
        self.recent_game = sample_game(player, rng, cancel)
        return metrics

    def proof(self, model: Model, rng: np.random.Generator, cancel: Cancel) -> Metrics:
        """Slow for a weak player, which lets the game go anywhere, and quick for a good one."""
        if (side := profile_of(self.game).provable_side()) is None:
            return {}
        proof = prove(ModelPlayer(self.game, model), side, rng, cancel)
        self.losing_game = proof.losing_game
        # A large proof stops counting at the first way through, so a chart would show only its zeros.
        counted = {} if profile_of(self.game).proof_is_large() else {"ways_through": proof.ways_through}
        return {"proved": float(proof.holds), **counted}
