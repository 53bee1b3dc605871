"""How often a player throws away a result, on positions whose true values are known."""

import functools
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ai.cancel import NEVER, Cancel
from ai.games.catalog import profile_of
from ai.players.base import Player, best_moves, best_slots
from ai.solvers.base import Solver
from game.base import Game, is_over, to_move
from game.catalog import load_game
from game.errors import UserError
from game.files import read_text
from game.lines import Entry, PositionReader
from game.state import NO_MOVE, Mask, Ratings, States

SLIPS = 0.1
"""The chance of a random move in the games that positions are drawn from."""

_PRACTICE_GAMES = 60
_AT_ONCE = 1024


class Positions(NamedTuple):
    states: States
    move_values: Ratings
    """For the side that plays the move. Only their signs count."""

    def won_by(self, side: int) -> Mask:
        return (to_move(self.states) == side) & (self.move_values.max(axis=1) > 0)


def mistakes_made(
    player: Player, positions: Positions, rng: np.random.Generator, cancel: Cancel = NEVER
) -> Mask:
    """A mistake is a move with a worse result (win, draw, loss) than the best move's, or a forfeit."""
    results = np.sign(positions.move_values)
    parts = []
    for first in range(0, len(results), _AT_ONCE):
        cancel.check()
        ratings = player.rate(positions.states[first : first + _AT_ONCE], rng, cancel)
        parts.append(np.where(np.isinf(ratings).all(axis=1), NO_MOVE, best_slots(ratings, rng)))
    chosen = np.concatenate(parts)
    return (results[np.arange(len(chosen)), chosen] < results.max(axis=1)) | (chosen == NO_MOVE)


def positions_from_slips(solver: Solver, games: int, rng: np.random.Generator) -> Positions:
    """Every position of games in which both sides play a random result-keeping move, but sometimes slip."""
    game = solver.game
    starts = game.all_starts()
    states, met = starts[rng.integers(len(starts), size=games)], []
    while len(states):
        values = solver.move_values(states)
        met.append(Positions(states, values))
        slipping = rng.random((len(states), 1)) < SLIPS
        states = game.step(states, best_moves(game, states, np.where(slipping, 0, np.sign(values)), rng))
        states = states[~is_over(states)]
    return Positions(*map(np.concatenate, zip(*met, strict=True)))


def practice_positions(game: Game) -> Positions | None:
    """A fixed set, small enough to measure during training. None for a board without one."""
    return _practice_positions(game.board)


@functools.cache
def _practice_positions(board: str) -> Positions | None:
    game = load_game(board)
    if path := profile_of(game).practice_file():
        return read_positions(game, path)
    solver = profile_of(game).solver()
    return (
        positions_from_slips(solver, _PRACTICE_GAMES, np.random.default_rng(0))
        if solver and solver.quick
        else None
    )


def read_positions(game: Game, path: Path) -> Positions:
    """Positions that come without a score for each move are solved."""
    reader, lines, solver = PositionReader(game), read_text(path).splitlines(), profile_of(game).solver()
    try:
        entries = [*reader.read(lines), *reader.finish()]
        move_values = [_move_values(game, solver, entry) for entry in entries]
    except UserError as error:
        raise UserError(f"{path}, {error}") from error
    if not entries:
        raise UserError(f"{path} holds no positions")
    return Positions(np.stack([entry.state for entry in entries]), np.stack(move_values))


def _move_values(game: Game, solver: Solver | None, entry: Entry) -> Ratings:
    states, scores = entry.state[None], entry.reading.scores
    if is_over(entry.state):
        raise UserError(f"line {entry.line}: the game is over in this position")
    if not scores:
        if not solver:
            raise UserError(
                f"line {entry.line}: expected a position, its score and {game.num_actions} move scores"
            )
        return solver.move_values(states)[0]
    values = [-np.inf if action == NO_MOVE else scores[action] for action in game.moves(states)[0]]
    if None in values:
        raise UserError(f"line {entry.line}: a legal move has no score")
    return np.array(values, np.float64)
