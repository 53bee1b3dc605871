"""A Fox and Hounds position as a network sees it: the light squares, as 8 ranks of 4."""

import numpy as np

from game.foxhounds.rules import OFF_BOARD, SQUARES, TARGET, Forces, blocked, direction_count
from game.jit import kernel
from game.state import HEADER, SIDE, Floats, States, word

# Foxes and hounds when the fox is to move, then the same when the hounds are. A whole plane of ones for
# the side to move would drown the few ones of the pieces, and a dense network would hardly learn.
PIECES = 0
REACH = 4  # two planes: the empty squares that foxes, and hounds, could step to
ODD_RANK = 6  # a convolution needs it to know which neighbours are diagonal
HEIGHT = 7
HOUNDS_TO_MOVE = 8
PLANES = 9

PLANES_OF = {"pieces": REACH, "threats": ODD_RANK, "full": PLANES}


@kernel
def planes(rules: Forces, states: States, count: int) -> Floats:
    """The first `count` planes: [batch, 8, 4, count], with rank 1 first."""
    observed = np.zeros((len(states), SQUARES, count), np.float32)
    for index in range(len(states)):
        state = states[index]
        taken = blocked(rules, state)
        for piece in range(rules.foxes + rules.hounds):
            side = int(piece >= rules.foxes)
            square = word(state, HEADER + piece)
            observed[index, square, PIECES + 2 * word(state, SIDE) + side] = 1
            if count > REACH:
                for direction in range(direction_count(side)):
                    target = TARGET[4 * square + direction]
                    if target != OFF_BOARD and not taken >> target & 1:
                        observed[index, target, REACH + side] = 1
        if count > ODD_RANK:
            for square in range(SQUARES):
                observed[index, square, HOUNDS_TO_MOVE] = state[SIDE]
                observed[index, square, ODD_RANK] = square // 4 % 2
                observed[index, square, HEIGHT] = (square // 4 + 1) / 8
    return observed.reshape(len(states), 8, 4, count)
