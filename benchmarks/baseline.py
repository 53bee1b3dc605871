"""The work that the app's kernels are compared on: run it from source, and then with `benchmarks.inside`."""

import os
import tempfile
import time

from ai.games.catalog import profile_of
from ai.training.loop import train
from ai.training.plan import Plan
from game.catalog import load_game

if __name__ == "__main__":
    game = load_game("connectx")
    solver = profile_of(game).solver(book=False, threads=1)
    solver.prepare()
    began = time.perf_counter()
    solver.values(game.parse_position("-")[None])
    print(f"solver: {solver.engine.nodes / (time.perf_counter() - began):,.0f} nodes a second")
    with tempfile.TemporaryDirectory() as home:
        os.environ["FOXFOUR_HOME"] = home
        for name, method in (("connectx", "alphazero"), ("fox-hounds", "ddqn")):
            card = train(Plan(name, method, method, 10, seed=1))
            print(f"{method}: {card.games / card.seconds:,.0f} games a second")
