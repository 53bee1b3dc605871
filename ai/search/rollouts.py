"""An evaluator that needs no model: play on at random, and see who wins."""

import numpy as np

from ai.search.forest import Evaluator
from game.base import Game
from game.jit import kernel
from game.kernels import list_moves, play
from game.state import (
    MAX_ACTIONS,
    ONGOING,
    RESULT,
    SIDE,
    Floats,
    Rules,
    States,
    below,
    copy_state,
    payoff,
    scramble,
    word,
)


def random_rollouts(game: Game, rng: np.random.Generator) -> Evaluator:
    def evaluate(states: States) -> tuple[Floats, Floats]:
        logits = np.zeros((len(states), game.max_moves), np.float32)
        return logits, _roll_out(game.rules, states, rng.bit_generator.random_raw() >> 1)

    return evaluate


@kernel
def _roll_out(rules: Rules, states: States, seed: int) -> Floats:
    values = np.empty(len(states), np.float32)
    moves, state = np.empty(MAX_ACTIONS, np.int64), np.empty(states.shape[1], np.uint16)
    bits = np.uint64(seed)
    for index in range(len(states)):
        copy_state(states[index], state)
        while state[RESULT] == ONGOING:
            bits = scramble(bits, 0)
            play(rules, state, moves[below(bits, list_moves(rules, state, moves))])
        values[index] = payoff(state, word(states[index], SIDE))
    return values
