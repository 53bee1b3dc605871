"""Which solver serves which game."""

from ai.solvers.base import Solver
from ai.solvers.connectx.bitboards import fits
from ai.solvers.connectx.solver import ConnectXSolver
from ai.solvers.foxhounds.one_fox import OneFoxSolver
from ai.solvers.foxhounds.two_foxes import TwoFoxSolver
from game.base import Game
from game.errors import UserError


def find_solver(game: Game, book: bool = True, threads: int | None = None) -> Solver | None:
    """Making one costs nothing. Its work begins with the first question."""
    if game.family == "fox-hounds":
        return OneFoxSolver(game) if game.board == "fox-hounds" else TwoFoxSolver(game)
    return ConnectXSolver(game, book, threads) if game.family == "connectx" and fits(game.rules) else None


def require_solver(game: Game, book: bool = True, threads: int | None = None) -> Solver:
    solver = find_solver(game, book, threads)
    if solver is None:
        raise UserError(f"{game.name} is too large to solve: columns × (rows + 1) can be at most 64")
    return solver
