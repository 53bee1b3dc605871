"""What every game's state has in common.

A state is one row of 16-bit words: a header, then the game's own board. A batch is a 2-D array of rows.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.jit import lean_kernel, signed

# Words of the header.
SIDE = 0  # who is to move: 0 moved first, 1 second. The sides always alternate.
RESULT = 1
HEADER = 2

# Values of RESULT. A win is FIRST_WINS + the winning side.
ONGOING = 0
FIRST_WINS = 1
SECOND_WINS = 2
DRAWN = 3

NO_MOVE = -1
MAX_ACTIONS = 4096
"""No game may have more. So a buffer of this length holds any list of moves."""

State: TypeAlias = NDArray[np.uint16]
States: TypeAlias = NDArray[np.uint16]
Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float32]
Mask: TypeAlias = NDArray[np.bool_]
Ratings: TypeAlias = NDArray[np.float64]
"""[batch, max_moves], in the order of `Game.moves`. Higher is better; -inf where there is no move."""
Rules: TypeAlias = Any
"""A named tuple of numbers, of a class that belongs to one game. This is all that kernels know of a game."""


@lean_kernel
def word(state: State, index: int) -> int:
    """Signed, because Numba turns a mix of signed and unsigned integers into floats."""
    return signed(state[index])


@lean_kernel
def copy_state(source: State, target: State) -> None:
    for index in range(len(source)):
        target[index] = source[index]


@lean_kernel
def payoff(state: State, side: int) -> int:
    """+1 if `side` has won, -1 if it has lost, else 0."""
    result = word(state, RESULT)
    if result in (ONGOING, DRAWN):
        return 0
    return 1 if result == FIRST_WINS + side else -1


@lean_kernel
def scramble(key: np.uint64, value: int) -> np.uint64:
    """Stirs `value` into a hash, with the finaliser of SplitMix64. Stored Q-tables depend on it."""
    key = (key ^ np.uint64(value)) + np.uint64(0x9E3779B97F4A7C15)
    key = (key ^ (key >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    key = (key ^ (key >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return key ^ (key >> np.uint64(31))


@lean_kernel
def below(bits: np.uint64, limit: int) -> int:
    """Maps a well-mixed word to 0 .. limit - 1, for a limit of up to 2**32."""
    return np.int64((bits >> np.uint64(32)) * np.uint64(limit) >> np.uint64(32))  # type: ignore[return-value]
