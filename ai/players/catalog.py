"""Players by name."""

import math

from ai.models import store
from ai.players.base import Player
from ai.players.baselines import BASELINES
from ai.players.levels import LEVELS, LevelPlayer
from ai.players.perfect import SECONDS, PerfectPlayer
from ai.players.searching import MAX_SIMULATIONS, Effort, ModelPlayer, SearchPlayer
from ai.solvers.catalog import find_solver
from game.base import Game
from game.errors import UserError, quoted

NAMES = (*BASELINES, "mcts", *LEVELS, "perfect")
MODEL = "model:"

_DEFAULT_ROLLOUTS = 2000


def make_player(
    game: Game, name: str, simulations: int | None = None, seconds: float | None = None
) -> Player:
    """`simulations` and `seconds` bound the search of `mcts` and of models; `seconds`, of `perfect` too."""
    if simulations is not None and not 0 <= simulations <= MAX_SIMULATIONS:
        raise UserError(f"simulations must be 0 to {MAX_SIMULATIONS:,}, not {simulations}")
    if seconds is not None and not 0 < seconds < math.inf:
        raise UserError(f"seconds must be more than 0, not {seconds:g}")

    def effort(usual: int) -> Effort:
        if simulations is not None:
            return Effort(simulations, seconds or math.inf)
        return Effort(seconds=seconds) if seconds and usual else Effort(usual)

    if (model_name := named_model(name)) is not None:
        model = store.find(model_name).load(game)
        wanted = effort(model.default_simulations)
        return SearchPlayer(game, model, wanted) if wanted.simulations else ModelPlayer(game, model)
    match name.strip().lower():
        case baseline if baseline in BASELINES:
            return BASELINES[baseline](game)
        case "mcts" if simulations == 0:
            raise UserError("mcts has no network to fall back on: give it at least 1 simulation")
        case "mcts":
            return SearchPlayer(game, None, effort(_DEFAULT_ROLLOUTS))
        case "perfect":
            return PerfectPlayer(game, find_solver(game), seconds or SECONDS)
        case level if level in LEVELS:
            return LevelPlayer(game, level)
    raise UserError(f"there is no player {quoted(name)}: choose from {', '.join(NAMES)} or {MODEL}NAME")


def named_model(player: str) -> str | None:
    """The NAME of `model:NAME`."""
    player = player.strip()
    return player[len(MODEL) :] if player.lower().startswith(MODEL) else None
