"""Which solver serves which game."""

from ai.solvers.base import Solver
from ai.solvers.foxhounds import OneFoxSolver
from game.base import Game
from game.errors import UserError


def find_solver(game: Game) -> Solver | None:
    return OneFoxSolver(game) if game.board == "fox-hounds" else None


def require_solver(game: Game) -> Solver:
    solver = find_solver(game)
    if solver is None:
        raise UserError(f"there is no exact solver for {game.name}")
    return solver
