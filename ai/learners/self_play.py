"""AlphaZero's experience: many games side by side, each move chosen by search.

No game waits for another. In a round, each plays on until its search needs the network, so the network
always gets a full batch of one size.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ai.arrays import Arrays, fill
from ai.cancel import NEVER, Cancel
from ai.search.forest import Evaluator, new_trees, tree_bytes
from ai.search.tree import BLOCKED, NONE, UNPROVEN, Tree, Trees, accept, descend, plant_one, reroot, tree_at
from ai.settings.learners import AlphaZeroSettings
from game.base import Game
from game.foresight import OPEN, Scratch, foresee, new_scratch
from game.jit import kernel, lean_kernel, record_type, signed
from game.kernels import play
from game.state import ONGOING, RESULT, SIDE, Floats, Rules, State, States, copy_state, scramble

ROUNDS = 16
"""In one call of `SelfPlay.play`."""

_AS_GOOD = 0.05  # a move this close to the best still shows how the game should go on
_DECIDED = 0.9

STATUS = record_type(
    [
        ("random", "u8"),  # the game's own generator
        ("length", "i8"),
        ("leaf", "i8"),  # the node that awaits the network
        ("noised", "i8"),
    ]
)
MOVE = record_type([("value", "f4"), ("estimate", "f4"), ("on_course", "i4")])


class Examples(NamedTuple):
    states: States
    policies: Floats
    """[batch, max_moves], in the order of `Game.moves`."""
    values: Floats


class _Games(NamedTuple):
    """[game, ...], and the last three [game, ply, ...]. With one index less, the same serves for one game."""

    status: NDArray[Any]
    priors: Floats
    """At the root, as they were before the noise."""
    states: States
    policies: Floats
    moves: NDArray[Any]


class _Recipe(NamedTuple):
    """The settings, as kernels can read them."""

    simulations: int
    c_puct: float
    noise: float
    sharpness: float
    slips: tuple[float, float]
    value_lambda: float
    opening_plies: int
    revisit: float
    resign: float
    drill: float


def game_bytes(game: Game, settings: AlphaZeroSettings) -> int:
    return tree_bytes(game, settings.simulations * settings.search_growth) + (game.max_plies + ROUNDS) * (
        game.start().nbytes + 4 * game.max_moves + 16
    )


class SelfPlay:
    """One thread at a time may use it."""

    def __init__(self, game: Game, count: int, settings: AlphaZeroSettings, rng: np.random.Generator) -> None:
        self.game, self._starts = game, game.all_starts()
        self._recipe = _Recipe(
            settings.simulations,
            settings.exploration,
            settings.noise,
            settings.sharpness,
            settings.slips,
            settings.value_lambda,
            int(settings.random_opening * game.max_plies),
            settings.revisit,
            settings.resign,
            settings.drill,
        )
        words, plies = self._starts.shape[1], (count, game.max_plies)
        self._trees = new_trees(game, count, settings.simulations * settings.search_growth)
        self._games = _Games(
            np.zeros((count, 1), STATUS),
            np.zeros((count, game.max_moves), np.float32),
            np.zeros((*plies, words), np.uint16),
            np.zeros((*plies, game.max_moves), np.float32),
            np.zeros(plies, MOVE),
        )
        self._games.status["random"] = rng.integers(2**63, size=(count, 1))
        self._games.status["leaf"] = NONE
        self.leaves = self._starts[:1].repeat(count, axis=0)
        """The position that each game has last asked the network about."""

    def search_with(self, simulations: int) -> None:
        """At most as many as the settings let them grow to."""
        self._recipe = self._recipe._replace(simulations=simulations)

    def play(
        self, evaluate: Evaluator, cancel: Cancel = NEVER, drills: States | None = None
    ) -> tuple[Examples, int]:
        """Some rounds. Returns the positions of the games that ended, and how many did."""
        drills = self._starts[:0] if drills is None else drills
        game, room = self.game, ROUNDS * len(self.leaves) + self.game.max_plies
        ended = Examples(
            np.empty((room, self.leaves.shape[1]), np.uint16),
            np.empty((room, game.max_moves), np.float32),
            np.empty(room, np.float32),
        )
        counts = np.zeros(2, np.int64)  # of those positions and games
        for _ in range(ROUNDS):
            if cancel.is_set():
                break
            parts = self._trees, self._games, self._starts, drills, self.leaves
            _play_round(game.rules, self._recipe, *parts, *evaluate(self.leaves), ended, counts)
        positions, games = counts.tolist()
        return Examples(ended.states[:positions], ended.policies[:positions], ended.values[:positions]), games

    def state(self) -> Arrays:
        """Each has a row for each game."""
        trees = {f"tree_{name}": array for name, array in self._trees._asdict().items()}
        return {**trees, **self._games._asdict(), "leaves": self.leaves}

    def load_state(self, arrays: Arrays) -> None:
        """Games in progress are dropped unless they are laid out as these are."""
        own = self.state()
        if {k: (a.shape, a.dtype) for k, a in own.items()} == {
            k: (a.shape, a.dtype) for k, a in arrays.items()
        }:
            for name, array in own.items():
                fill(array, arrays[name])


@kernel
def _play_round(
    rules: Rules,
    recipe: _Recipe,
    trees: Trees,
    games: _Games,
    starts: States,
    drills: States,
    leaves: States,
    logits: Floats,
    values: Floats,
    ended: Examples,
    counts: NDArray[np.int64],
) -> None:
    scratch = new_scratch(leaves.shape[1])
    for row in range(len(leaves)):
        tree, status = tree_at(trees, row), games.status[row, 0]
        if not tree.size[0]:
            _open(rules, recipe, tree, status, starts, scratch)
        elif status.leaf != NONE:
            accept(tree, status.leaf, logits[row], values[row])
        status.leaf = _search(rules, recipe, tree, status, games.priors[row], scratch)
        for _ in range(games.moves.shape[1]):
            if status.leaf != NONE or counts[0] + status.length >= len(ended.values):
                break
            game = _Games(
                games.status[row], games.priors[row], games.states[row], games.policies[row], games.moves[row]
            )
            if _move(rules, recipe, tree, game, scratch):
                _finish(recipe, game, ended, counts)
                _restart(rules, recipe, tree, game, starts, drills, scratch)
            status.leaf = _search(rules, recipe, tree, status, games.priors[row], scratch)
        copy_state(tree.states[max(0, status.leaf)], leaves[row])


@lean_kernel
def _chance(status: Any) -> float:
    """Evenly between 0 and 1, and never either."""
    status.random = scramble(status.random, 0)
    return ((status.random >> np.uint64(12)) + 0.5) / 2.0**52


@lean_kernel
def _search(rules: Rules, recipe: _Recipe, tree: Tree, status: Any, priors: Floats, scratch: Scratch) -> int:
    """The next leaf for the network, or NONE once it is time to move."""
    root = tree.nodes[0]
    if root.proof == UNPROVEN and not root.visits:
        return 0
    if not status.noised:
        _add_noise(recipe, tree, status, priors)
    while root.proof == UNPROVEN and root.visits < recipe.simulations:
        leaf = descend(rules, tree, recipe.c_puct, recipe.c_puct, scratch)
        if leaf >= 0 or leaf == BLOCKED:
            return max(leaf, NONE)
    return NONE


@lean_kernel
def _add_noise(recipe: _Recipe, tree: Tree, status: Any, priors: Floats) -> None:
    """Dirichlet noise with a concentration of 1. It steers the search, and stays out of the target."""
    edges, total = tree.edges[0], 0.0
    for slot in range(tree.nodes[0].moves):
        priors[slot], edges[slot].prior = edges[slot].prior, -np.log(_chance(status))
        total += edges[slot].prior
    for slot in range(tree.nodes[0].moves):
        edges[slot].prior = priors[slot] + recipe.noise * (edges[slot].prior / total - priors[slot])
    status.noised = 1


@lean_kernel
def _move_value(tree: Tree, slot: int) -> float:
    edge = tree.edges[0, slot]
    return edge.value if edge.visits or edge.proof != UNPROVEN else tree.nodes[0].value


@lean_kernel
def _improve_policy(recipe: _Recipe, tree: Tree, priors: Floats, policy: Floats) -> None:
    """The priors, tilted towards the moves that search values higher (Danihelka et al., 2022).

    Unlike visit counts, this improves on the network even with few simulations. Where the result is
    proven, the best moves share the policy.
    """
    root, total = tree.nodes[0], 0.0
    for slot in range(len(policy)):
        edge = tree.edges[0, slot]
        if slot >= root.moves or (edge.proof != root.proof if root.proof != UNPROVEN else edge.proof < 0):
            policy[slot] = 0
        elif root.proof != UNPROVEN:
            policy[slot] = 1
        elif recipe.sharpness:
            tilt = recipe.sharpness * (_move_value(tree, slot) - root.value)
            policy[slot] = (priors[slot] + 1e-6) * np.exp(min(max(tilt, -60), 60))
        else:
            policy[slot] = edge.visits + 1e-6
        total += policy[slot]
    for slot in range(root.moves):
        policy[slot] /= total


@kernel
def _move(rules: Rules, recipe: _Recipe, tree: Tree, game: _Games, scratch: Scratch) -> bool:
    """Draws a move from the improved policy, but for an occasional slip. Returns whether the game is over."""
    root, status = tree.nodes[0], game.status[0]
    policy, move = game.policies[status.length], game.moves[status.length]
    _improve_policy(recipe, tree, game.priors, policy)
    slot = int(_chance(status) * root.moves)
    if _chance(status) >= recipe.slips[signed(tree.states[0, SIDE])]:
        left = _chance(status)
        for other in range(root.moves):
            if left > 0 and policy[other] > 0:
                slot, left = other, left - policy[other]
    copy_state(tree.states[0], game.states[status.length])
    move.value, move.estimate = root.value, root.estimate if root.evaluated else root.value
    move.on_course = _move_value(tree, slot) >= root.value - _AS_GOOD
    status.length, status.noised = status.length + 1, 0
    if abs(root.value) > _DECIDED and _chance(status) < recipe.resign:
        return True
    if tree.edges[0, slot].child != NONE:
        reroot(tree, signed(tree.edges[0, slot].child))
        return False
    play(rules, tree.states[0], signed(tree.edges[0, slot].action))
    if tree.states[0, RESULT] != ONGOING:
        return True
    plant_one(rules, tree, tree.states[0], scratch)
    return False


@kernel
def _finish(recipe: _Recipe, game: _Games, ended: Examples, counts: NDArray[np.int64]) -> None:
    """Value targets are lambda-returns over the search's values, cut wherever play left its course."""
    length = game.status[0].length
    for ply in range(length - 1, -1, -1):
        move, place = game.moves[ply], counts[0] + ply
        if move.on_course and ply + 1 < length:
            move.value += recipe.value_lambda * (-game.moves[ply + 1].value - move.value)
        copy_state(game.states[ply], ended.states[place])
        for slot in range(game.policies.shape[1]):
            ended.policies[place, slot] = game.policies[ply, slot]
        ended.values[place] = move.value
    counts[0] += length
    counts[1] += 1


@kernel
def _restart(
    rules: Rules, recipe: _Recipe, tree: Tree, game: _Games, starts: States, drills: States, scratch: Scratch
) -> None:
    """From a new opening, a drill, or where the network was most wrong about the game that has just ended."""
    status, worst, surprise = game.status[0], 0, 0.0
    for ply in range(status.length):
        error = np.float64(abs(game.moves[ply].value - game.moves[ply].estimate))
        worst = ply if error > surprise else worst
        surprise = max(surprise, error)
    status.length = 0
    if _chance(status) < recipe.revisit * min(1.0, surprise):
        plant_one(rules, tree, game.states[worst], scratch)
    elif len(drills) and _chance(status) < recipe.drill:
        plant_one(rules, tree, drills[int(_chance(status) * len(drills))], scratch)
    else:
        _open(rules, recipe, tree, status, starts, scratch)


@lean_kernel
def _open(rules: Rules, recipe: _Recipe, tree: Tree, status: Any, starts: States, scratch: Scratch) -> None:
    """Random moves from a start, among those that neither end the game nor lose it at once."""
    state: State = tree.states[0]
    copy_state(starts[int(_chance(status) * len(starts))], state)
    for _ in range(int(_chance(status) * (1 + recipe.opening_plies))):
        count = 0
        for slot in range(foresee(rules, state, scratch)):
            scratch.moves[count] = scratch.moves[slot]
            count += scratch.outcomes[slot] == OPEN
        if count:
            play(rules, state, scratch.moves[int(_chance(status) * count)])
    plant_one(rules, tree, state, scratch)
