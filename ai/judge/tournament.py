"""Everyone plays everyone, and gets a rating. A finished tournament is kept in the user's data."""

import itertools
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from ai.cancel import NEVER, Cancel
from ai.judge.keeping import Keeper
from ai.judge.matches import Tally, play_match
from ai.models.store import named_model
from ai.players.catalog import make_player
from ai.training.reports import as_csv
from game.base import Game
from game.errors import UserError
from game.files import read_document, unused_stem, write_document
from game.folders import data_folder

MOST_PLAYERS = 12
_MEAN_RATING = 1500


class Standing(BaseModel):
    name: str
    rating: float
    margin: float
    """Half of its 95% interval."""
    simulations: int | None
    tallies: dict[str, Tally]
    """By opponent."""


class Tournament(BaseModel):
    version: Literal[1] = 1
    game: str
    games: int
    """For each pair."""
    played: str
    standings: list[Standing]
    """The best first."""
    games_folder: str = ""
    """Where its games are, if they were kept."""

    def keep(self) -> None:
        write_document(
            _folder() / f"{unused_stem(_folder(), self.played.replace(':', '.'), ['.json'])}.json", self
        )

    def as_csv(self) -> str:
        """A row for each player and opponent."""
        return as_csv(
            [
                {
                    "player": s.name,
                    "rating": s.rating,
                    "rating_margin": s.margin,
                    "simulations": s.simulations or 0,
                    "opponent": rival,
                }
                | {
                    name: getattr(tally, name)
                    for name in ("wins", "draws", "losses", "distinct_games", "score")
                }
                | dict(zip(("score_low", "score_high"), tally.interval(), strict=True))
                for s in self.standings
                for rival, tally in s.tallies.items()
            ]
        )


def _folder() -> Path:
    return data_folder() / "tournaments"


def new_games_folder() -> Path:
    return _folder() / unused_stem(_folder(), time.strftime("games %Y-%m-%d %H.%M.%S"), [""])


def kept_tournaments(most: int = 50) -> list[Tournament]:
    """The latest first."""
    found = []
    for path in sorted(_folder().glob("[!.]*.json"), reverse=True)[:most]:
        with suppress(UserError):
            found.append(read_document(path, Tournament))
    return found


def round_robin(
    game: Game,
    names: Sequence[str],
    games: int,
    rng: np.random.Generator,
    cancel: Cancel = NEVER,
    on_progress: Callable[[float], None] = lambda _fraction: None,
    simulations: int | None = None,
    keeper: Keeper | None = None,
) -> Tournament:
    """Each pair plays so many games, taking turns to move first.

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
        keep = keeper.of(names[a], names[b]) if keeper else None
        tally = play_match(players[a], players[b], games, rng, swap=True, cancel=cancel, on_game=keep)
        tallies[a][names[b]], tallies[b][names[a]] = tally, tally.reversed()
        points[a, b], points[b, a] = (
            tally.distinct_games * tally.score,
            tally.distinct_games * (1 - tally.score),
        )
        on_progress((done + 1) / len(pairs))
    standings = [
        Standing(
            name=name,
            rating=rating,
            margin=margin,
            simulations=player.effort and player.effort.simulations,
            tallies=own,
        )
        for name, player, own, rating, margin in zip(
            names, players, tallies, *elo_ratings(points), strict=True
        )
    ]
    standings.sort(key=lambda standing: -standing.rating)
    return Tournament(
        game=game.name,
        games=games,
        played=time.strftime("%Y-%m-%d %H:%M:%S"),
        standings=standings,
        games_folder=str(keeper.folder.resolve()) if keeper else "",
    )


def elo_ratings(points: NDArray[np.float64]) -> tuple[list[float], list[float]]:
    """The Bradley-Terry fit to `points[a, b]`, and its margins.

    One more draw for each pair keeps it finite.
    """
    points = points + 0.5 * (1 - np.eye(len(points)))
    games, strengths = points + points.T, np.ones(len(points))
    for _ in range(2000):
        strengths = points.sum(axis=1) / (games / np.add.outer(strengths, strengths)).sum(axis=1)
    information = games * np.outer(strengths, strengths) / np.add.outer(strengths, strengths) ** 2
    variances = np.diag(np.linalg.pinv(np.diag(information.sum(axis=1)) - information, rcond=1e-10))
    ratings, margins = 400 * np.log10(strengths), 1.96 * 400 / np.log(10) * np.sqrt(variances)
    return (ratings - ratings.mean() + _MEAN_RATING).tolist(), margins.tolist()
