"""Every game's rules behind three compiled functions, and those functions over whole batches.

A game registers its own lean kernels for the class of its rules, as in `@play.register(MyRules)`.
"""

import numpy as np
from numpy.typing import NDArray

from game.jit import by_rules, kernel, lean_kernel
from game.state import MAX_ACTIONS, NO_MOVE, ONGOING, RESULT, Ints, Mask, Rules, State, States


@by_rules
def list_moves(rules: Rules, state: State, moves: Ints) -> int:
    """Writes the legal actions of an unfinished game into `moves`, in rising order. Returns how many."""
    raise NotImplementedError


@by_rules
def play(rules: Rules, state: State, action: int) -> None:
    """Makes a legal move in place, and records whose turn it is and any result."""
    raise NotImplementedError


@by_rules
def key(rules: Rules, state: State) -> np.uint64:
    """A 64-bit hash of the position."""
    raise NotImplementedError


@lean_kernel
def check_width(count: int, width: int) -> None:
    if count > width:
        raise ValueError("a position has more legal moves than its game's max_moves")


@lean_kernel
def _list_any(rules: Rules, state: State, moves: Ints) -> int:
    return list_moves(rules, state, moves) if state[RESULT] == ONGOING else 0


@kernel
def move_lists(rules: Rules, states: States, width: int, pad_with_first: bool) -> Ints:
    lists = np.empty((len(states), width), np.int64)
    moves = np.empty(MAX_ACTIONS, np.int64)
    for index in range(len(states)):
        count = _list_any(rules, states[index], moves)
        check_width(count, width)
        padding = moves[0] if pad_with_first and count else NO_MOVE
        for slot in range(width):
            lists[index, slot] = moves[slot] if slot < count else padding
    return lists


@kernel
def legal_masks(rules: Rules, states: States, actions: int) -> Mask:
    legal = np.zeros((len(states), actions), np.bool_)
    moves = np.empty(MAX_ACTIONS, np.int64)
    for index in range(len(states)):
        for slot in range(_list_any(rules, states[index], moves)):
            legal[index, moves[slot]] = True
    return legal


@kernel
def play_all(rules: Rules, states: States, actions: Ints) -> int:
    """Steps every state in place. Returns -1, or stops at the first illegal action and returns its index."""
    moves = np.empty(MAX_ACTIONS, np.int64)
    for index in range(len(states)):
        legal = False
        for slot in range(_list_any(rules, states[index], moves)):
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
