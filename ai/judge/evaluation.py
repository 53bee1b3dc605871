"""A full report on one player."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from ai.cancel import NEVER, Cancel
from ai.games.catalog import profile_of
from ai.judge.matches import MAX_GAMES, Tally, play_against
from ai.judge.mistakes import Positions, mistakes_made, positions_from_slips, practice_positions
from ai.judge.proof import Proof, prove
from ai.models.store import named_model
from ai.players.base import Player
from ai.players.baselines import BASELINES
from ai.players.catalog import make_player
from game.base import Game
from game.errors import UserError

_GAMES_AT_ONCE = 2000


@dataclass(frozen=True)
class Share:
    rate: float
    positions: int


@dataclass(frozen=True)
class Evaluation:
    scores: dict[tuple[int, str], Tally]
    """By side and baseline."""
    mistakes: Share | None
    wins_kept: dict[int, Share]
    """By side: the share of its moves that keep a won position won."""
    proof: Proof | None


def check_games(games: int) -> None:
    if not 1 <= games <= MAX_GAMES:
        raise UserError(f"games must be 1 to {MAX_GAMES:,}, not {games}")


def evaluate(
    game: Game,
    who: str | Player,
    simulations: int | None,
    games: int,
    rng: np.random.Generator,
    positions: Positions | None = None,
    on_stage: Callable[[float, str], None] = lambda _fraction, _stage: None,
    cancel: Cancel = NEVER,
) -> Evaluation:
    """The proof of a model is of the model alone, unless `simulations` asks for search."""
    player = make_player(game, who, simulations) if isinstance(who, str) else who
    check_games(games)
    scores: dict[tuple[int, str], Tally] = {}
    for side in (0, 1):
        on_stage(side / 4, f"playing as {game.sides[side]}")
        rivals = [baseline(game) for baseline in BASELINES.values()]
        tallies = play_against(player, side, rivals, games, rng, cancel=cancel)
        scores |= {(side, name): tally for name, tally in zip(BASELINES, tallies, strict=True)}
    on_stage(0.5, "counting mistakes")
    counts = np.zeros((3, 2), np.int64)  # mistakes and positions: in all, and where each side has a win
    own = () if player.remembers else _own_positions(game, games, rng)  # its report has its mistakes
    for part in [positions] if positions else own:
        erred = mistakes_made(player, part, rng, cancel)
        counts += [(rows.sum(), len(rows)) for rows in (erred, erred[part.won_by(0)], erred[part.won_by(1)])]
    mistakes, *thrown_away = (
        Share(wrong / total, total) if total else None for wrong, total in counts.tolist()
    )
    wins_kept = {
        side: Share(1 - share.rate, share.positions) for side, share in enumerate(thrown_away) if share
    }
    proof = None
    if (provable := profile_of(game).provable_side()) is not None:
        on_stage(0.75, "trying every opponent")
        alone = (
            make_player(game, who, simulations or 0) if isinstance(who, str) and named_model(who) else player
        )
        proof = prove(alone, provable, rng, cancel)
    return Evaluation(scores, mistakes, wins_kept, proof)


def _own_positions(game: Game, games: int, rng: np.random.Generator) -> Iterator[Positions]:
    """In parts, so that any number of games fits in memory."""
    solver = profile_of(game).solver()
    if solver and solver.quick:
        for first in range(0, games, _GAMES_AT_ONCE):
            yield positions_from_slips(solver, min(_GAMES_AT_ONCE, games - first), rng)
    elif practice := practice_positions(game):
        yield practice
