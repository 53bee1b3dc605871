"""An agent's games, beside Kaggle's engine: `uv run python -m benchmarks.agents`."""

import tempfile
import time
from pathlib import Path

import numpy as np
from kaggle_environments import evaluate

from ai.judge.matches import play_match
from ai.players.catalog import make_player
from game.catalog import load_game

GAMES = 1000

if __name__ == "__main__":
    game = load_game("connectx")
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "agent.py").write_text("def agent(o, c):\n    return o.board.index(0)\n")
        began = time.perf_counter()
        play_match(
            make_player(game, f"agent:{path}"), make_player(game, "random"), GAMES, np.random.default_rng(0)
        )
        between = time.perf_counter()
        evaluate("connectx", [str(path), "random"], num_episodes=GAMES)
        ours, theirs = between - began, time.perf_counter() - between
    print(f"{GAMES} games: ours {ours:.1f} s, kaggle-environments {theirs:.1f} s, {theirs / ours:.1f} times")
