import numpy as np

from ai.judge.matches import play_against
from ai.players.catalog import make_player
from ai.training.loop import train
from ai.training.plan import Plan

SMALL = "connectx:4x4x3"
TINY_NETWORK = {"width": 16, "depth": 2, "batch_size": 128, "memory": 2000, "parallel_games": 32}


def run(game, method, name="run", games=200, preset=None, seed=1, resume=False, **changes):
    return train(
        Plan(game, method, name, None, games, preset, {k: str(v) for k, v in changes.items()}, seed, resume)
    )


def score(game, player, side=0, rival="random", games=400, simulations=0):
    players = make_player(game, player, simulations), make_player(game, rival)
    return play_against(players[0], side, [players[1]], games, np.random.default_rng(0))[0].score


def positions(game, *texts):
    return np.stack([game.parse_position(text) for text in texts])
