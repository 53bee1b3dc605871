"""The profiles, by family."""

from ai.games.connectx import ConnectXProfile
from ai.games.foxhounds import FoxAndHoundsProfile
from ai.games.profile import Profile
from ai.solvers.base import Solver
from game.base import Game
from game.connectx.game import ConnectX
from game.errors import UserError
from game.foxhounds.game import FoxAndHounds

PROFILES: dict[str, type[Profile]] = {
    FoxAndHounds.family: FoxAndHoundsProfile,
    ConnectX.family: ConnectXProfile,
}


def profile_of(game: Game) -> Profile:
    return PROFILES.get(game.family, Profile)(game)


def require_solver(game: Game, book: bool = True, threads: int | None = None) -> Solver:
    if (solver := profile_of(game).solver(book, threads)) is None:
        raise UserError(f"{game.name} has no solver")
    return solver
