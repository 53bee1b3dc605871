"""Players by name."""

import math

from ai.agents.registry import AGENT, agents_python, named_file
from ai.games.catalog import profile_of
from ai.methods import find_method
from ai.models import store
from ai.models.store import MODEL, named_model
from ai.players.base import MAX_SIMULATIONS, Effort, Player
from ai.players.baselines import BASELINES
from ai.players.levels import LEVELS, LevelPlayer
from ai.players.matching import named_strength, player_of_strength
from ai.players.negamax import NegamaxPlayer
from ai.players.perfect import SECONDS, PerfectPlayer
from ai.players.searching import ModelPlayer, SearchPlayer
from game.base import Game
from game.errors import UserError, quoted

NAMES = (*BASELINES, "negamax", "mcts", *LEVELS, "perfect")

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
    if path := named_file(name):
        from ai.agents.player import AgentPlayer

        return AgentPlayer(game, path, agents_python())
    if (strength := named_strength(name)) is not None:
        return player_of_strength(strength, lambda rung: make_player(game, rung))
    profile = profile_of(game)
    match name.strip().lower():
        case baseline if baseline in BASELINES:
            return BASELINES[baseline](game)
        case "negamax":
            return NegamaxPlayer(game, profile.leanings)
        case "mcts" if simulations == 0:
            raise UserError("mcts has no network to fall back on: give it at least 1 simulation")
        case "mcts":
            return SearchPlayer(game, None, effort(_DEFAULT_ROLLOUTS))
        case "perfect":
            return PerfectPlayer(
                game, profile.solver(), lambda: make_player(game, "expert"), seconds or SECONDS
            )
        case level if level in LEVELS:
            return LevelPlayer(game, profile.level(level), profile.level_model(), profile)
    raise UserError(
        f"there is no player {quoted(name)}: choose from {', '.join(NAMES)}, {MODEL}NAME or {AGENT}FILE"
    )


def searches(name: str) -> bool:
    """Whether that player looks ahead, by a search or a solver. False for a name that is no player's."""
    if stored := store.find_by_name(named_model(name) or ""):
        return not stored.problem() and find_method(stored.card.method).model.default_simulations > 0
    return name.strip().lower() in NAMES and name.strip().lower() not in BASELINES
