"""How often a player throws away a result, on positions whose true values are known."""

import functools
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ai.players.base import Player, Ratings, best_moves, best_slots
from ai.solvers.base import Solver
from ai.solvers.catalog import find_solver
from game.base import Game, is_over, to_move
from game.catalog import load_game
from game.errors import UserError, quoted
from game.files import read_text
from game.folders import PROGRAM
from game.state import NO_MOVE, Mask, States

SLIPS = 0.1
"""The chance of a random move in the games that positions are drawn from."""

_POSITION_FILES = {"connectx:7x6x4": PROGRAM / "assets" / "positions" / "connect4.txt"}
_PRACTICE_GAMES = 60


class Positions(NamedTuple):
    states: States
    move_values: Ratings
    """For the side that plays the move. Only their signs count."""

    def won_by(self, side: int) -> Mask:
        return (to_move(self.states) == side) & (self.move_values.max(axis=1) > 0)


def mistakes_made(player: Player, positions: Positions, rng: np.random.Generator) -> Mask:
    """A mistake is a move with a worse result (win, draw, loss) than the best move's."""
    results = np.sign(positions.move_values)
    chosen = best_slots(player.rate(positions.states, rng), rng)
    return results[np.arange(len(chosen)), chosen] < results.max(axis=1)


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
    if board in _POSITION_FILES:
        return read_positions(game, _POSITION_FILES[board])
    solver = find_solver(game)
    return (
        positions_from_slips(solver, _PRACTICE_GAMES, np.random.default_rng(0))
        if solver and solver.quick
        else None
    )


def read_positions(game: Game, path: Path) -> Positions:
    """A position a line, with `#` for comments.

    A line may go on with the position's score and then a score for each action, `-` where it is illegal.
    Positions without scores are solved.
    """
    states, move_values = [], []
    for number, line in enumerate(read_text(path).splitlines(), 1):
        if line := line.partition("#")[0].strip():
            try:
                state, values = _read_line(game, line)
            except UserError as error:
                raise UserError(f"{path}, line {number}: {error}") from error
            states.append(state)
            move_values.append(values)
    if not states:
        raise UserError(f"{path} holds no positions")
    return Positions(np.concatenate(states), np.concatenate(move_values))


def _read_line(game: Game, line: str) -> Positions:
    states = game.parse_position(line)[None]
    if is_over(states)[0]:
        raise UserError("the game is over in this position")
    fields = line.split()
    if len(fields) != 2 + game.num_actions:
        if not (solver := find_solver(game)):
            raise UserError(f"expected a position, its score and {game.num_actions} move scores")
        return Positions(states, solver.move_values(states))
    moves = game.moves(states)
    try:
        values = [-np.inf if action == NO_MOVE else int(fields[2 + action]) for action in moves[0]]
    except ValueError:
        raise UserError(f"{quoted(line)} lacks a whole-number score for a legal move") from None
    return Positions(states, np.array([values], np.float64))
