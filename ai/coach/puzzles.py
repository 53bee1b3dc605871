"""The puzzles that come with each game. `tools/make_puzzles.py` makes them."""

import functools
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ai.cancel import NEVER, Cancel
from ai.solvers.base import Solver
from game.base import Game, is_over
from game.errors import UserError
from game.files import read_text
from game.folders import PROGRAM
from game.state import State

PUZZLES = PROGRAM / "assets" / "puzzles"


class Puzzle(NamedTuple):
    position: str
    solution: list[str]
    """Both sides' moves. It begins and ends with the solver's own."""
    theme: str
    rating: int


def puzzle_file(game: Game) -> Path:
    return PUZZLES / f"{game.board.replace(':', '-')}.tsv"


@functools.cache
def puzzles_of(game: Game) -> list[Puzzle]:
    if not puzzle_file(game).exists():
        raise UserError(f"there are no puzzles for {game.name}: they are for each game's usual board")
    rows = (line.split("\t") for line in read_text(puzzle_file(game)).splitlines()[1:])
    return [Puzzle(position, moves.split(), theme, int(rating)) for position, moves, theme, rating in rows]


def most_testing(solver: Solver, state: State, cancel: Cancel = NEVER) -> int:
    """Of the defences that last longest, the one that leaves the fewest best replies."""
    game, values = solver.game, solver.move_values(state[None], cancel)[0]
    actions = game.moves(state[None])[0][values == values.max()]
    children = game.step(state[None].repeat(len(actions), axis=0), actions)
    replies = solver.move_values(children, cancel)
    ways = (replies == replies.max(axis=1, keepdims=True)).sum(axis=1)
    return int(actions[np.where(is_over(children), 0, ways).argmin()])
