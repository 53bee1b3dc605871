"""The rules of Fox and Hounds.

After the header comes each piece's square, foxes first; a piece keeps its word for the whole game. The 32
light squares are numbered four to a rank, from b1 = 0 to g8 = 31. An action is `4 * square + direction`.
"""

from typing import NamedTuple

import numpy as np

from game import kernels
from game.jit import lean_kernel
from game.state import FIRST_WINS, HEADER, RESULT, SIDE, Ints, State, scramble, word

FOX = 0
HOUNDS = 1

SQUARES = 32
OFF_BOARD = SQUARES
DIRECTIONS = ((-1, 1), (1, 1), (-1, -1), (1, -1))  # (files, ranks); hounds have only the first two


class Forces(NamedTuple):
    """How many pieces each side has."""

    foxes: int
    hounds: int


def file_and_rank(square: int) -> tuple[int, int]:
    rank = square // 4
    return 2 * (square % 4) + (rank + 1) % 2, rank


def square_at(file: int, rank: int) -> int:
    on_a_light_square = 0 <= file < 8 and 0 <= rank < 8 and (file + rank) % 2 == 1
    return 4 * rank + file // 2 if on_a_light_square else OFF_BOARD


TARGET = np.array(
    [
        square_at(file + files, rank + ranks)
        for file, rank in map(file_and_rank, range(SQUARES))
        for files, ranks in DIRECTIONS
    ]
)
"""The square that each action leads to."""


@lean_kernel
def pieces(rules: Forces, state: State, side: int) -> int:
    """A bit for each square on which `side` has a piece."""
    first = HEADER + side * rules.foxes
    squares = 0
    for index in range(first, first + rules[side]):
        squares |= 1 << word(state, index)
    return squares


@lean_kernel
def blocked(rules: Forces, state: State) -> int:
    return pieces(rules, state, FOX) | pieces(rules, state, HOUNDS) | 1 << OFF_BOARD


@lean_kernel
def direction_count(side: int) -> int:
    return 4 if side == FOX else 2


@kernels.list_moves.register(Forces)
@lean_kernel
def list_moves(rules: Forces, state: State, moves: Ints) -> int:
    """In rising order of action, so the list does not depend on which hound stands where."""
    side = word(state, SIDE)
    taken = blocked(rules, state)
    first = HEADER + side * rules.foxes
    count = 0
    for index in range(first, first + rules[side]):
        for direction in range(direction_count(side)):
            action = 4 * word(state, index) + direction
            if not taken >> TARGET[action] & 1:
                place = count
                while place > 0 and moves[place - 1] > action:
                    moves[place] = moves[place - 1]
                    place -= 1
                moves[place] = action
                count += 1
    return count


@lean_kernel
def lowest_rank(rules: Forces, state: State, side: int) -> int:
    first = HEADER + side * rules.foxes
    square = SQUARES
    for index in range(first, first + rules[side]):
        square = min(square, word(state, index))
    return square // 4


@lean_kernel
def _can_move(rules: Forces, state: State, side: int) -> bool:
    taken = blocked(rules, state)
    first = HEADER + side * rules.foxes
    for index in range(first, first + rules[side]):
        for direction in range(direction_count(side)):
            if not taken >> TARGET[4 * word(state, index) + direction] & 1:
                return True
    return False


@lean_kernel
def settle(rules: Forces, state: State) -> None:
    """Records the result, if the game has ended."""
    side = word(state, SIDE)
    fox_rank = lowest_rank(rules, state, FOX)
    if fox_rank == 0 or fox_rank < lowest_rank(rules, state, HOUNDS):
        state[RESULT] = FIRST_WINS + FOX
    elif not _can_move(rules, state, side):
        state[RESULT] = FIRST_WINS + 1 - side


@kernels.play.register(Forces)
@lean_kernel
def play(rules: Forces, state: State, action: int) -> None:
    for index in range(HEADER, len(state)):
        if word(state, index) == action // 4:
            state[index] = TARGET[action]
    state[SIDE] = 1 - word(state, SIDE)
    settle(rules, state)


@kernels.key.register(Forces)
@lean_kernel
def key(rules: Forces, state: State) -> np.uint64:
    """Pieces of one side are interchangeable."""
    foxes = scramble(np.uint64(0), pieces(rules, state, FOX) << 1 | word(state, SIDE))
    return scramble(foxes, pieces(rules, state, HOUNDS))
