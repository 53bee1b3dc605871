"""Fox and Hounds as seen from the rearmost hound.

The board looks the same one rank further up, once it is mirrored. In this view, what a network learns
about holding the line on one rank serves it on every other.
"""

import numpy as np
from numpy.typing import NDArray

from game.encoding import Encoding
from game.foxhounds.planes import PIECES, PLANES_OF
from game.foxhounds.rules import HOUNDS, SQUARES, Forces, lowest_rank
from game.jit import kernel
from game.state import HEADER, SIDE, Ints, States, word

PLANES = PLANES_OF["pieces"] + 1
_MIRROR_SQUARE = 0b11
_MIRROR_ACTION = 0b1101  # its square, and left for right


@kernel
def relative_planes(rules: Forces, states: States, count: int) -> NDArray[np.uint8]:
    """The pieces, and a last plane that marks where the board ends. No game may be over."""
    observed = np.zeros((len(states), SQUARES, count), np.uint8)
    for index in range(len(states)):
        state = states[index]
        behind = lowest_rank(rules, state, HOUNDS)
        for piece in range(rules.foxes + rules.hounds):
            square = max(0, word(state, HEADER + piece) - 4 * behind) ^ behind % 2 * _MIRROR_SQUARE
            observed[index, square, PIECES + 2 * word(state, SIDE) + (piece >= rules.foxes)] = 1
        observed[index, 4 * (7 - behind), count - 1] = 1
    return observed.reshape(len(states), 8, 4, count)


@kernel
def _relative_actions(rules: Forces, states: States, actions: Ints) -> Ints:
    outputs = np.empty_like(actions)
    for index in range(len(states)):
        behind = lowest_rank(rules, states[index], HOUNDS)
        for slot in range(actions.shape[1]):
            outputs[index, slot] = (actions[index, slot] - 16 * behind) ^ behind % 2 * _MIRROR_ACTION
    return outputs


class RelativeEncoding(Encoding):
    def outputs(self, states: States, actions: Ints) -> Ints:
        return _relative_actions(self.game.rules, np.ascontiguousarray(states), np.ascontiguousarray(actions))
