"""Everyone plays everyone, and gets a rating."""

import itertools
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ai.cancel import NEVER, Cancel
from ai.judge.matches import Tally, play_match
from ai.models.store import named_model
from ai.players.base import Effort
from ai.players.catalog import make_player
from game.base import Game
from game.errors import UserError

MOST_PLAYERS = 12

_MEAN_RATING = 1500


class Standing(NamedTuple):
    name: str
    rating: float
    effort: Effort | None
    tallies: dict[str, Tally]
    """By opponent."""


def round_robin(
    game: Game,
    names: Sequence[str],
    games: int,
    rng: np.random.Generator,
    cancel: Cancel = NEVER,
    on_progress: Callable[[float], None] = lambda _fraction: None,
    simulations: int | None = None,
) -> list[Standing]:
    """Each pair plays so many games, taking turns to move first. The best comes first.

    `simulations` is for every model and, unless it is 0, for `mcts`.
    """
    if not 2 <= len(names) == len(set(names)) <= MOST_PLAYERS:
        raise UserError(f"a tournament has 2 to {MOST_PLAYERS} different players")
    players = [
        make_player(game, name, simulations if simulations or named_model(name) else None) for name in names
    ]
    pairs, points = list(itertools.combinations(range(len(names)), 2)), np.zeros((len(names), len(names)))
    tallies: list[dict[str, Tally]] = [{} for _ in names]
    for done, (a, b) in enumerate(pairs):
        tally = play_match(players[a], players[b], games, rng, swap=True, cancel=cancel)
        tallies[a][names[b]], tallies[b][names[a]] = tally, tally.reversed()
        points[a, b], points[b, a] = games * tally.score, games * (1 - tally.score)
        on_progress((done + 1) / len(pairs))
    efforts = (player.effort for player in players)
    standings = map(Standing, names, elo_ratings(points).tolist(), efforts, tallies)
    return sorted(standings, key=lambda standing: -standing.rating)


def elo_ratings(points: NDArray[np.float64]) -> NDArray[np.float64]:
    """The Bradley-Terry fit to `points[a, b]`. One more draw for each pair keeps a perfect score finite."""
    points = points + 0.5 * (1 - np.eye(len(points)))
    strengths = np.ones(len(points))
    for _ in range(2000):
        strengths = points.sum(axis=1) / ((points + points.T) / np.add.outer(strengths, strengths)).sum(
            axis=1
        )
    ratings = 400 * np.log10(strengths)
    return ratings - ratings.mean() + _MEAN_RATING
