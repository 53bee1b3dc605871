"""Fits the weights of the Connect X solver's move ordering: `uv run python -m tools.fit_ordering [ROUNDS]`.

It changes one weight at a time, and keeps what makes the searches of our own practice positions smaller.
"""

import itertools
import sys

import numpy as np

from ai.judge.mistakes import practice_positions
from ai.solvers.connectx import bitboards
from ai.solvers.connectx.engine import Engine
from ai.solvers.connectx.ordering import WEIGHTS, Weights
from ai.solvers.connectx.table import new_table
from game.catalog import load_game

_LEAST_GAIN = 0.003


def cost(weights: list[Weights]) -> float:
    """The geometric mean of the nodes, so that no one hard position decides."""
    game = load_game("connectx")
    board, positions, nodes = bitboards.board_of(game.rules), practice_positions(game), [0]
    assert positions
    engine = Engine(board, new_table(16, board.words), weights=(weights[0], weights[1]))
    for state in (state for state in positions.states[::2] if 11 <= len(game.pieces(state)) <= 18):
        engine.score(bitboards.discs_of(board, state))
        nodes.append(engine.nodes)
    return float(np.exp(np.log(np.diff(nodes) + 1000).mean()))


if __name__ == "__main__":
    best = list(WEIGHTS)
    least = cost(best)
    for _, side, name, way in itertools.product(
        range(int(sys.argv[1]) if sys.argv[1:] else 1), (0, 1), Weights._fields, (1, -1)
    ):
        value, trial = getattr(best[side], name), list(best)
        trial[side] = best[side]._replace(**{name: value + way * max(1, abs(value) // 3)})
        if (found := cost(trial)) < least * (1 - _LEAST_GAIN):
            best, least = trial, found
            print(f"{least:,.0f} nodes: {[tuple(weights) for weights in best]}", flush=True)
