"""The compiled core of the search: a forest of trees, one for each position being searched.

Every value is as the side to move at that node sees it, from -1 to 1. An edge is seen from its parent.
Node 0 is the root, and a child always has a higher index than its parent.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.foresight import Scratch, foresee, new_scratch
from game.jit import kernel, lean_kernel, record_type, signed
from game.kernels import check_width, key, play
from game.state import Floats, Ints, Rules, State, States, copy_state

# A proof is 0 for a draw, WIN - n for a win within n plies, and n - WIN for such a loss.
WIN = 1000
UNPROVEN = WIN + 1

NONE = -1

_AT_ROOT = 3  # times c_puct, in play. Only the choice of move matters there, so trying poor ones costs little

_PROOF_OF_OUTCOME = (UNPROVEN, WIN - 1, 0, 2 - WIN)  # see `game.foresight`

NODE = record_type(
    [
        ("parent", "i4"),
        ("visits", "i4"),
        ("estimate", "f4"),  # the evaluator's own value
        ("value", "f4"),
        ("slot", "i2"),  # which of the parent's edges leads here
        ("moves", "i2"),
        ("proof", "i2"),
        ("evaluated", "i2"),
    ]
)
EDGE = record_type(
    [
        ("child", "i4"),
        ("visits", "i4"),
        ("prior", "f4"),
        ("value", "f4"),
        ("proof", "i2"),
        ("action", "i2"),
        ("pending", "i4"),  # simulations below that await the evaluator; each counts as a loss meanwhile
    ]
)

Records = NDArray[Any]


class Tree(NamedTuple):
    states: States  # [nodes, words]
    nodes: Records  # [nodes]
    edges: Records  # [nodes, max_moves]
    size: Ints  # [1]


class Trees(NamedTuple):
    """The fields of `Tree`, with one more axis in front."""

    states: States
    nodes: Records
    edges: Records
    size: Ints


class Cache(NamedTuple):
    """Evaluations by position. A newer one replaces whatever shares its place. Key 0 means empty."""

    keys: NDArray[np.uint64]
    logits: Floats
    values: Floats


@kernel
def tree_at(trees: Trees, index: int) -> Tree:
    return Tree(trees.states[index], trees.nodes[index], trees.edges[index], trees.size[index])


@lean_kernel
def _refresh(tree: Tree, index: int) -> None:
    """Works out a node's proof and value from its edges. Moves that are proven to lose do not count.

    The others weigh as their visits to the power of 1.5, so that moves tried only to explore weigh less.
    """
    node = tree.nodes[index]
    best_proof, all_proven = -WIN, True
    visits, weights, weighted = 0, 0.0, 0.0
    for slot in range(node.moves):
        edge = tree.edges[index, slot]
        proof, tries = edge.proof, edge.visits
        if proof == UNPROVEN:
            all_proven = False
        else:
            best_proof = max(best_proof, proof)
        if proof >= 0 and tries:
            weight = tries * math.sqrt(tries)
            visits, weights, weighted = visits + tries, weights + weight, weighted + weight * edge.value
    if all_proven or best_proof > 0:
        node.proof = best_proof
        node.value = np.sign(best_proof)
    elif visits or node.evaluated:
        value = (node.estimate + (visits * weighted / weights if visits else 0.0)) / (node.evaluated + visits)
        node.value = max(value, 0) if best_proof == 0 else value


@lean_kernel
def _expand(rules: Rules, tree: Tree, index: int, parent: int, slot: int, scratch: Scratch) -> int:
    """Fills in a node whose state is set. Returns how many of its moves are not proven to lose."""
    node = tree.nodes[index]
    node.parent, node.slot = parent, slot
    node.visits, node.estimate, node.value, node.proof, node.evaluated = 0, 0, 0, UNPROVEN, 0
    node.moves = foresee(rules, tree.states[index], scratch)
    check_width(node.moves, tree.edges.shape[1])
    playable = 0
    for move in range(node.moves):
        edge = tree.edges[index, move]
        edge.action = scratch.moves[move]
        edge.proof = _PROOF_OF_OUTCOME[scratch.outcomes[move]]
        edge.value = 0 if edge.proof == UNPROVEN else np.sign(edge.proof)
        edge.child, edge.visits, edge.pending, edge.prior = NONE, 0, 0, 1 / node.moves
        playable += edge.proof >= 0
    _refresh(tree, index)
    return playable


@lean_kernel
def _select(tree: Tree, index: int, c_puct: float) -> int:
    """PUCT. An untried move is taken to be as good as the node."""
    node = tree.nodes[index]
    bonus = c_puct * math.sqrt(node.visits + 1)
    best, best_score = NONE, -np.inf
    for slot in range(node.moves):
        edge = tree.edges[index, slot]
        proof, visits, pending = edge.proof, edge.visits, edge.pending
        if proof < 0 or (pending > 0 and visits == 0):
            continue
        tries = visits + pending
        if proof == 0:
            value = 0.0
        elif tries == 0:
            value = node.value
        else:
            value = (edge.value * visits - pending) / tries
        score = value + bonus * edge.prior / (tries + 1)
        if score > best_score:
            best, best_score = slot, score
    return best


@lean_kernel
def _back_up(tree: Tree, index: int, counted: bool) -> None:
    """Ends a simulation at a node. One that is not `counted` only takes back its pending marks."""
    while True:
        node = tree.nodes[index]
        if counted:
            node.visits += 1
            _refresh(tree, index)
        if index == 0:
            return
        edge = tree.edges[node.parent, node.slot]
        edge.pending -= 1
        if counted:
            edge.visits += 1
            edge.value = -node.value
            if node.proof != UNPROVEN:
                edge.proof = np.sign(node.proof) - node.proof
        index = node.parent


@lean_kernel
def accept(tree: Tree, index: int, logits: Floats, value: float) -> None:
    """Gives a leaf its evaluation. Priors are the softmax over the moves that are not proven to lose."""
    node, edges = tree.nodes[index], tree.edges[index]
    highest, total = np.float32(-np.inf), 0.0
    for slot in range(node.moves):
        if edges[slot].proof >= 0:
            highest = max(highest, logits[slot])
    for slot in range(node.moves):
        edges[slot].prior = math.exp(logits[slot] - highest) if edges[slot].proof >= 0 else 0
        total += edges[slot].prior
    for slot in range(node.moves):
        edges[slot].prior /= total
    node.estimate, node.evaluated = float(value), 1
    _back_up(tree, index, True)


@lean_kernel
def _cache_place(rules: Rules, cache: Cache, state: State) -> tuple[int, np.uint64]:
    hashed = key(rules, state) | np.uint64(1)
    return np.int64(hashed >> np.uint64(32)) & (len(cache.keys) - 1), hashed  # type: ignore[return-value]


FINISHED = -1
BLOCKED = -2


@lean_kernel
def descend(rules: Rules, tree: Tree, root_c_puct: float, c_puct: float, scratch: Scratch) -> int:
    """Runs one simulation down to a leaf that needs the evaluator, if it does not end sooner."""
    index = 0
    while True:
        slot = _select(tree, index, c_puct if index else root_c_puct)
        if slot == NONE or tree.size[0] == len(tree.nodes):
            _back_up(tree, index, False)
            return BLOCKED
        edge = tree.edges[index, slot]
        if edge.proof == 0:
            edge.visits += 1
            _back_up(tree, index, True)
            return FINISHED
        edge.pending += 1
        if edge.child == NONE:
            child = edge.child = tree.size[0]
            tree.size[0] += 1
            copy_state(tree.states[index], tree.states[child])
            play(rules, tree.states[child], signed(edge.action))
            playable = _expand(rules, tree, child, index, slot, scratch)
            if tree.nodes[child].proof != UNPROVEN:
                _back_up(tree, child, True)
                return FINISHED
            if playable > 1:  # a forced move is followed without asking the evaluator
                return child
        index = edge.child


@lean_kernel
def plant_one(rules: Rules, tree: Tree, state: State, scratch: Scratch) -> None:
    copy_state(state, tree.states[0])
    tree.size[0] = 1
    _expand(rules, tree, 0, NONE, NONE, scratch)


@kernel
def plant(rules: Rules, trees: Trees, states: States) -> None:
    scratch = new_scratch(states.shape[1])
    for row in range(len(states)):
        plant_one(rules, tree_at(trees, row), states[row], scratch)


@kernel
def gather(
    rules: Rules, trees: Trees, cache: Cache, visits: int, leaves: int, c_puct: float
) -> tuple[Ints, States]:
    """Simulates until each tree has `leaves` that await the evaluator, or `visits` at its root.

    Returns [waiting, 2], the tree and the node of each such leaf, and their states.
    """
    scratch = new_scratch(trees.states.shape[2])
    waiting = np.empty((len(trees.size) * leaves, 2), np.int64)
    states = np.empty((len(waiting), trees.states.shape[2]), np.uint16)
    count = 0
    for row in range(len(trees.size)):
        tree = tree_at(trees, row)
        root, found = tree.nodes[0], 0
        while found < leaves and root.proof == UNPROVEN and root.visits + found < visits:
            leaf = descend(rules, tree, _AT_ROOT * c_puct, c_puct, scratch) if root.visits else 0
            if leaf == BLOCKED:
                break
            if leaf == FINISHED:
                continue
            if len(cache.keys):
                place, hashed = _cache_place(rules, cache, tree.states[leaf])
                if cache.keys[place] == hashed:
                    accept(tree, leaf, cache.logits[place], cache.values[place])
                    continue
            waiting[count, 0], waiting[count, 1] = row, leaf
            copy_state(tree.states[leaf], states[count])
            count += 1
            found += 1
            if leaf == 0:
                break
    return waiting[:count], states[:count]


@kernel
def deliver(rules: Rules, trees: Trees, cache: Cache, waiting: Ints, logits: Floats, values: Floats) -> None:
    for row in range(len(waiting)):
        tree, leaf = tree_at(trees, waiting[row, 0]), waiting[row, 1]
        accept(tree, leaf, logits[row], values[row])
        if len(cache.keys):
            place, hashed = _cache_place(rules, cache, tree.states[leaf])
            cache.keys[place], cache.values[place] = hashed, values[row]
            for slot in range(logits.shape[1]):
                cache.logits[place, slot] = logits[row, slot]


@kernel
def reroot(tree: Tree, root: int) -> None:
    """Keeps only what lies below the new root, moved to the front of the tree."""
    moved_to, size = np.empty(tree.size[0], np.int64), 0
    for index in range(root, tree.size[0]):
        parent = tree.nodes[index].parent
        if index != root and (parent < root or moved_to[parent] == NONE):
            moved_to[index] = NONE
            continue
        moved_to[index] = size
        copy_state(tree.states[index], tree.states[size])
        tree.nodes[size] = tree.nodes[index]
        node = tree.nodes[size]
        for slot in range(node.moves):
            tree.edges[size, slot] = tree.edges[index, slot]
        if index != root:
            node.parent = moved_to[parent]
            tree.edges[node.parent, node.slot].child = size
        size += 1
    tree.size[0] = size
