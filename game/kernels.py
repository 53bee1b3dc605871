"""Every game's rules behind three compiled functions, and those functions over whole batches.

Search calls the first three; `Game` calls the rest. A new game adds one branch to each of the three.
"""

import numpy as np
from numpy.typing import NDArray

from game.connectx import rules as connectx
from game.foxhounds import rules as foxhounds
from game.jit import kernel, lean_kernel
from game.state import NO_MOVE, ONGOING, RESULT, Ints, Mask, Rules, State, States

MAX_MOVES = 16
"""No position of any game has more legal moves."""


@lean_kernel
def list_moves(rules: Rules, state: State, moves: Ints) -> int:
    """Writes the legal actions into `moves`, in rising order, and returns how many there are."""
    if state[RESULT] != ONGOING:
        return 0
    if rules[0] == connectx.CONNECT_X:
        return connectx.list_moves(rules, state, moves)
    return foxhounds.list_moves(rules, state, moves)


@lean_kernel
def play(rules: Rules, state: State, action: int) -> None:
    """Makes a legal move in place."""
    if rules[0] == connectx.CONNECT_X:
        connectx.play(rules, state, action)
    else:
        foxhounds.play(rules, state, action)


@lean_kernel
def key(rules: Rules, state: State) -> np.uint64:
    """A 64-bit hash of the position."""
    if rules[0] == connectx.CONNECT_X:
        return connectx.key(rules, state)
    return foxhounds.key(rules, state)


@kernel
def move_lists(rules: Rules, states: States, width: int) -> Ints:
    lists = np.empty((len(states), width), np.int64)
    moves = np.empty(MAX_MOVES, np.int64)
    for index in range(len(states)):
        count = list_moves(rules, states[index], moves)
        for slot in range(width):
            lists[index, slot] = moves[slot] if slot < count else NO_MOVE
    return lists


@kernel
def legal_masks(rules: Rules, states: States, actions: int) -> Mask:
    legal = np.zeros((len(states), actions), np.bool_)
    moves = np.empty(MAX_MOVES, np.int64)
    for index in range(len(states)):
        for slot in range(list_moves(rules, states[index], moves)):
            legal[index, moves[slot]] = True
    return legal


@kernel
def play_all(rules: Rules, states: States, actions: Ints) -> int:
    """Steps every state in place. Returns -1, or stops at the first illegal action and returns its index."""
    moves = np.empty(MAX_MOVES, np.int64)
    for index in range(len(states)):
        legal = False
        for slot in range(list_moves(rules, states[index], moves)):
            legal |= moves[slot] == actions[index]
        if not legal:
            return index
        play(rules, states[index], actions[index])
    return -1


@kernel
def keys(rules: Rules, states: States) -> NDArray[np.uint64]:
    hashed = np.empty(len(states), np.uint64)
    for index in range(len(states)):
        hashed[index] = key(rules, states[index])
    return hashed
