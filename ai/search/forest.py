"""Searching a batch of positions together, so that the evaluator sees whole batches."""

import math
import time
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ai.cancel import NEVER, Cancel
from ai.search import tree
from ai.search.tree import EDGE, NODE, UNPROVEN, Cache, Trees
from game.base import Game
from game.jit import with_fields, zero_records
from game.state import Floats, Ints, Mask, State, States

Evaluator: TypeAlias = Callable[[States], tuple[Floats, Floats]]
"""Gives logits [batch, max_moves] in the order of `Game.moves`, and values [batch] for the side to move."""

C_PUCT = 1.0
NODES_PER_SIMULATION = 2  # forced moves make nodes too; a tree that fills up stops early
_PROOF_RATING = 1e9
_TRUST_IN_VISITS = 0.1


class Roots(NamedTuple):
    """What the search thinks of each root's moves. All but the first two are [trees, max_moves]."""

    value: Floats
    proven: Mask
    legal: Mask
    priors: Floats
    visits: Ints
    values: Floats
    """A move that was never tried has the root's value."""
    proofs: Ints

    def ratings(self) -> NDArray[np.float64]:
        """Proven wins, quickest first; then by value and visits; last proven losses, slowest first."""
        decided = (self.proofs != UNPROVEN) & (self.proofs != 0)
        searched = self.values + _TRUST_IN_VISITS * np.log(self.visits + 0.1 * self.priors + 1e-9)
        ratings = np.where(decided, np.sign(self.proofs) * _PROOF_RATING + self.proofs, searched)
        return np.where(self.legal, ratings, -np.inf)


def tree_bytes(game: Game, simulations: int) -> int:
    node_bytes = game.start().nbytes + NODE.itemsize + game.max_moves * EDGE.itemsize
    return _capacity(game, simulations) * node_bytes


def _capacity(game: Game, simulations: int) -> int:
    return NODES_PER_SIMULATION * simulations + game.max_plies


def new_cache(game: Game, entries: int) -> Cache:
    """`entries` is a power of two, or 0 for an evaluator whose answers vary."""
    logits = np.zeros((entries, game.max_moves), np.float32)
    return Cache(np.zeros(entries, np.uint64), logits, np.zeros(entries, np.float32))


def new_trees(game: Game, count: int, simulations: int) -> Trees:
    shape = (count, _capacity(game, simulations))
    return Trees(
        np.zeros((*shape, len(game.start())), np.uint16),
        zero_records(shape, NODE),
        zero_records((*shape, game.max_moves), EDGE),
        np.zeros((count, 1), np.int64),
    )


class Forest:
    def __init__(self, game: Game, states: States, simulations: int, c_puct: float = C_PUCT) -> None:
        """No state may be a finished game. `simulations` is the most that a search will be asked for."""
        self.game, self.c_puct = game, float(c_puct)
        self.trees = new_trees(game, len(states), simulations)
        self.plant(states)

    def plant(self, states: States) -> None:
        tree.plant(self.game.rules, self.trees, np.ascontiguousarray(states))

    def search(
        self,
        evaluate: Evaluator,
        cache: Cache,
        visits: int,
        leaves: int = 1,
        seconds: float = math.inf,
        cancel: Cancel = NEVER,
    ) -> None:
        """Goes on until each root is proven or has `visits`, counting those it kept from earlier moves.

        Up to `leaves` of a tree are evaluated together. A young tree gets fewer: it has few good ones.
        """
        rules, deadline = self.game.rules, time.perf_counter() + seconds
        for turn in range(visits + 1):
            cancel.check()
            at_once = min(leaves, 1 + turn)
            waiting, states = tree.gather(rules, self.trees, cache, visits, at_once, self.c_puct)
            if not len(waiting):
                return
            logits, values = evaluate(states)
            tree.deliver(rules, self.trees, cache, waiting, logits, values)
            if time.perf_counter() > deadline:
                return

    def roots(self) -> Roots:
        nodes, edges = with_fields(self.trees.nodes[:, 0], NODE), with_fields(self.trees.edges[:, 0], EDGE)
        legal = np.arange(self.game.max_moves) < nodes["moves"][:, None]
        known = (edges["visits"] > 0) | (edges["proof"] != UNPROVEN)
        return Roots(
            nodes["value"].copy(),
            nodes["proof"] != UNPROVEN,
            legal,
            edges["prior"] * legal,
            edges["visits"].astype(np.int64) * legal,
            np.where(known, edges["value"], nodes["value"][:, None]),
            edges["proof"].astype(np.int64),
        )

    def move_to(self, state: State) -> None:
        """For a forest of one: makes `state` the root, keeping its subtree if the tree holds it."""
        known = np.flatnonzero((self.trees.states[0, : self.trees.size[0, 0]] == state).all(axis=1))
        if len(known):
            tree.reroot(tree.Tree(*(array[0] for array in self.trees)), int(known[0]))
        else:
            self.plant(state[None])
