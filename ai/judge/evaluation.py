"""A full report on one player."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ai.judge.matches import MAX_GAMES, Tally, play_against
from ai.judge.mistakes import Positions, mistakes_made, positions_from_slips, practice_positions
from ai.judge.proof import Proof, provable_side, prove
from ai.players.baselines import BASELINES
from ai.players.catalog import make_player, named_model
from ai.solvers.catalog import find_solver
from game.base import Game
from game.errors import UserError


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


def evaluate(
    game: Game,
    name: str,
    simulations: int | None,
    games: int,
    rng: np.random.Generator,
    positions: Positions | None = None,
    on_stage: Callable[[float, str], None] = lambda _fraction, _stage: None,
) -> Evaluation:
    """The proof of a model is of the model alone, unless `simulations` asks for search."""
    player = make_player(game, name, simulations)
    if not 1 <= games <= MAX_GAMES:
        raise UserError(f"games must be 1 to {MAX_GAMES:,}, not {games}")
    scores: dict[tuple[int, str], Tally] = {}
    for side in (0, 1):
        on_stage(side / 4, f"playing as {game.sides[side]}")
        results = play_against(player, side, [baseline(game) for baseline in BASELINES.values()], games, rng)
        scores |= {(side, name): Tally.of(row) for name, row in zip(BASELINES, results, strict=True)}

    on_stage(0.5, "counting mistakes")
    if positions is None:
        solver = find_solver(game)
        positions = (
            positions_from_slips(solver, games, rng) if solver and solver.quick else practice_positions(game)
        )
    mistakes, wins_kept = None, {}
    if positions:
        erred = mistakes_made(player, positions, rng)
        mistakes = Share(float(erred.mean()), len(erred))
        for side in (0, 1):
            if (won := positions.won_by(side)).any():
                wins_kept[side] = Share(1 - float(erred[won].mean()), int(won.sum()))

    proof = None
    if (hounds := provable_side(game)) is not None:
        on_stage(0.75, "trying every fox")
        proof = prove(make_player(game, name, simulations or 0) if named_model(name) else player, hounds, rng)
    return Evaluation(scores, mistakes, wins_kept, proof)
