import functools

import numpy as np
import pytest

from ai.cancel import Cancel, CancelledError
from ai.games.catalog import require_solver
from ai.judge.matches import play_match
from ai.judge.mistakes import positions_from_slips
from ai.models import store
from ai.models.network_model import for_mover
from ai.players.catalog import make_player
from ai.search.forest import Forest, new_cache
from ai.search.rollouts import random_rollouts
from ai.search.tree import UNPROVEN, WIN
from game.base import is_over, payoffs, to_move
from game.catalog import load_game
from game.state import HEADER
from tests.ai.helpers import positions

CONNECT4, FOX = load_game("connectx"), load_game("fox-hounds")


class Indifferent:
    """An evaluator that knows nothing, and counts what it is asked."""

    def __init__(self, game):
        self.game, self.asked = game, 0

    def __call__(self, states):
        self.asked += len(states)
        return np.zeros((len(states), self.game.max_moves), np.float32), np.zeros(len(states), np.float32)


def searched(game, states, visits, leaves=1, cache=0):
    forest, evaluator = Forest(game, states, visits), Indifferent(game)
    forest.search(evaluator, new_cache(game, cache), visits, leaves)
    return forest, evaluator


@pytest.mark.parametrize("leaves", [1, 8])
def test_proofs_agree_with_the_solver_for_both_sides(leaves, rng):
    solver = require_solver(FOX)
    states, move_values = positions_from_slips(solver, 30, rng)
    roots = searched(FOX, states, 200, leaves)[0].roots()
    proven = roots.legal & (roots.proofs != UNPROVEN)
    assert np.array_equal(np.sign(roots.proofs[proven]), np.sign(move_values[proven]))
    assert np.array_equal(roots.value[roots.proven], np.sign(solver.values(states[roots.proven])))
    seen = set(zip(to_move(states)[roots.proven], roots.value[roots.proven], strict=True))
    assert seen == {(0, 1), (0, -1), (1, 1), (1, -1)}


def test_a_small_board_is_solved_outright():
    game = load_game("connectx:3x3x3")

    @functools.cache
    def brute_force(key):
        state = np.frombuffer(key, np.uint16)
        if is_over(state):
            return int(payoffs(state, to_move(state)))
        return max(-brute_force(child.tobytes()) for child in game.children(state[None])[2])

    states = positions(game, "-", "1", "2", "12", "21", "22", "112", "2113")
    roots = searched(game, states, 20_000)[0].roots()
    assert roots.proven.all() and roots.value.tolist() == [brute_force(state.tobytes()) for state in states]


def test_a_double_threat_is_proved_with_its_distance():
    roots = searched(CONNECT4, positions(CONNECT4, "4433"), 200)[0].roots()
    assert (
        roots.ratings().argmax() in (1, 4)
        and roots.proofs.max(where=roots.proofs != UNPROVEN, initial=0) == WIN - 3
    )


@pytest.mark.parametrize("leaves", [1, 16])
def test_visits_add_up_and_nothing_stays_pending(leaves):
    forest = searched(CONNECT4, positions(CONNECT4, "-", "44"), 300, leaves)[0]
    assert (forest.roots().visits.sum(axis=1) == 299).all() and not forest.trees.edges["pending"].any()


def test_the_cache_saves_evaluations_and_changes_nothing():
    states = positions(CONNECT4, "-")
    (plain, without), (cached, with_cache) = (
        searched(CONNECT4, states, 1000, cache=size) for size in (0, 2**14)
    )
    assert with_cache.asked < 0.8 * without.asked
    assert np.array_equal(plain.roots().visits, cached.roots().visits)


def test_a_subtree_is_reused():
    forest, evaluator = searched(CONNECT4, positions(CONNECT4, "-"), 700)
    inherited = forest.roots().visits[0, 3]
    forest.move_to(CONNECT4.parse_position("4"))
    assert forest.roots().visits.sum() == inherited - 1 > 50
    evaluator.asked = 0
    forest.search(evaluator, new_cache(CONNECT4, 0), 700)
    assert evaluator.asked <= 700 - inherited and forest.roots().visits.sum() == 699


def test_a_search_can_be_cancelled(rng):
    cancel, rollouts = Cancel(), random_rollouts(CONNECT4, rng)

    def evaluate_then_cancel(states):
        cancel.set()
        return rollouts(states)

    with pytest.raises(CancelledError):
        Forest(CONNECT4, positions(CONNECT4, "-"), 10**5).search(
            evaluate_then_cancel, new_cache(CONNECT4, 0), 10**5, cancel=cancel
        )


@pytest.mark.parametrize("name", ["connectx", "connectx:9x7x5"])
def test_mcts_beats_the_rules_player(name, rng):
    game = load_game(name)
    assert (
        play_match(make_player(game, "mcts", 300), make_player(game, "rules"), 30, rng, swap=True).score
        > 0.85
    )


def test_a_network_rates_a_position_and_its_mirror_image_alike():
    model, states = store.find("connect4-quick").load(CONNECT4), positions(CONNECT4, "4453", "1223", "776")
    (logits, values), (other_logits, other_values) = (
        model.evaluate(CONNECT4, each) for each in (states, CONNECT4.mirror(states))
    )
    assert np.allclose(logits, other_logits[:, ::-1], atol=1e-4) and np.ptp(logits, axis=1).min() > 0.5
    assert np.allclose(values, other_values, atol=1e-4)


def test_moves_tried_only_to_explore_weigh_less_than_their_visits():
    def likes_the_centre(states):
        """For the first side, whoever is to move."""
        value = np.where(states[:, HEADER + 3] & 1, 0.5, -0.5).astype(np.float32)
        return np.zeros((len(states), 7), np.float32), for_mover(states, value)

    forest = Forest(CONNECT4, CONNECT4.start()[None], 100)
    forest.search(likes_the_centre, new_cache(CONNECT4, 0), 100)
    roots = forest.roots()
    assert roots.ratings().argmax() == 3 and roots.visits.min() >= 3
    assert np.average(roots.values, weights=roots.visits) + 0.1 < roots.value[0] < 0.5
