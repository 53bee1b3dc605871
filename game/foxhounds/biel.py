"""Biel's view of Fox and Hounds (his section 4.1 and 4.2), in which every hound has a number."""

import numpy as np

from game.base import to_move
from game.encoding import Encoding
from game.foxhounds.rules import FOX, SQUARES, Forces, file_and_rank
from game.state import HEADER, Floats, Ints, States

_CELL = np.array([8 * (7 - rank) + file for file, rank in map(file_and_rank, range(SQUARES))])


def numbered_board(rules: Forces, states: States, _planes: int) -> Floats:
    """64 numbers from a8 to h1: -1 for the fox, 1 to 4 for the hounds, 0 elsewhere."""
    foxes, hounds = rules
    board = np.zeros((len(states), 64), np.float32)
    numbers = np.r_[-1 - np.arange(foxes), 1 + np.arange(hounds)]
    board[np.arange(len(states))[:, None], _CELL[states[:, HEADER:]]] = numbers
    return board.reshape(-1, 8, 8, 1)


class BielEncoding(Encoding):
    """Outputs name a piece and a direction: 4 for the fox, 8 for the hounds."""

    def output_count(self, side: int | None = None) -> int:
        counts = 4 * self.game.rules.foxes, 2 * self.game.rules.hounds
        return max(counts) if side is None else counts[side]

    def outputs(self, states: States, actions: Ints) -> Ints:
        pieces = (states[:, None, HEADER:] == actions[..., None] // 4).argmax(axis=2)
        fox_to_move = to_move(states)[:, None] == FOX
        return np.where(fox_to_move, 4 * pieces, 2 * (pieces - self.game.rules.foxes)) + actions % 4
