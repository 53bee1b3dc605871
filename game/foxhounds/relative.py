"""Fox and Hounds as seen from the rearmost hound.

The board looks the same one rank further up, once it is mirrored. In this view, what a network learns
about holding the line on one rank serves it on every other.
"""

import numpy as np

from game.encoding import Encoding
from game.foxhounds.planes import PLANES_OF, planes
from game.state import HEADER, Floats, Ints, Rules, States

PLANES = PLANES_OF["pieces"] + 1

_MIRROR_SQUARE = 0b11
_MIRROR_ACTION = 0b1101  # its square, and left for right


def _ranks_behind(rules: Rules, states: States) -> Ints:
    return (states[:, HEADER + rules[1] :].min(axis=1) // 4).astype(np.int64)


def relative_planes(rules: Rules, states: States, count: int) -> Floats:
    """The pieces, and a last plane that marks where the board ends. No game may be over."""
    behind = _ranks_behind(rules, states)[:, None]
    shifted = states.copy()
    shifted[:, HEADER:] = (states[:, HEADER:] - 4 * behind).clip(0) ^ (behind % 2 * _MIRROR_SQUARE)
    observed = np.zeros((len(states), 8, 4, count), np.float32)
    observed[..., :-1] = planes(rules, shifted, count - 1)
    observed[np.arange(len(states)), 7 - behind[:, 0], 0, -1] = 1
    return observed


class RelativeEncoding(Encoding):
    def outputs(self, states: States, actions: Ints) -> Ints:
        behind = _ranks_behind(self.game.rules, states)[:, None]
        return (actions - 16 * behind) ^ (behind % 2 * _MIRROR_ACTION)
