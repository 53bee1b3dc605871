import numpy as np
import pytest

from ai import backend
from ai.cancel import NEVER
from ai.learners.arena import Arena, discounts
from ai.learners.dqn import DqnLearner
from ai.learners.q_learning import QTableLearner, bellman_update
from ai.learners.replay import PrioritisedBuffer, ReplayBuffer
from ai.models import store
from ai.models.keras_network import KerasNetwork
from ai.models.network_model import PolicyValueNetwork
from ai.players.catalog import make_player
from ai.settings.presets import settings_for
from game.base import is_over, payoffs, to_move
from game.catalog import load_game
from tests.ai.helpers import SMALL, positions, run, score

FOX = load_game("fox-hounds")


def test_the_update_rule_gives_biels_six_room_table():
    """His figure 2.5, which is for gamma = 0.8, scaled so that the highest value is 100."""
    doors = {0: [4], 1: [3, 5], 2: [3], 3: [1, 2, 4], 4: [0, 3, 5], 5: [1, 4, 5]}
    rooms, next_rooms = np.array([(room, to) for room, exits in doors.items() for to in exits]).T.copy()
    table = np.zeros((6, 6), np.float32)
    rewards, gamma = np.float32(100) * (next_rooms == 5), np.full(len(rooms), 0.8, np.float32)
    for _ in range(200):
        bellman_update(table, rooms, next_rooms, rewards, gamma, table[next_rooms].max(axis=1), 0.9)
    assert np.round(100 * table / table.max()).tolist() == [
        [0, 0, 0, 0, 80, 0],
        [0, 0, 0, 64, 0, 100],
        [0, 0, 0, 64, 0, 0],
        [0, 80, 51, 0, 80, 0],
        [64, 0, 0, 64, 0, 100],
        [0, 80, 0, 0, 80, 100],
    ]


def test_hennesseys_first_update(rng):
    game = load_game("connectx")
    settings = settings_for("connectx", "q-table", changes={"parallel_games": 1, "side": "first"})
    learner = QTableLearner(game, settings, make_player(game, "random"), rng)
    learner.step(NEVER)
    assert learner.table.values.tolist() == [[1] * 7] and learner.gauges()["unseen"] == 1
    learner.step(NEVER)
    assert sorted(learner.table.values[0]) == pytest.approx([1 + 0.9 * (-0.1 + 0.9 * 1 - 1), *[1] * 6])


@pytest.mark.parametrize(
    ("method", "games", "changes"),
    [
        ("q-table", 30_000, {"alpha": 0.3, "side": "first"}),
        ("dqn", 4000, {"width": 64}),
        ("ddqn", 4000, {"width": 64}),
        ("ddqn", 4000, {"width": 64, "opponent": "rules", "side": "first", "target": "own-turn"}),
        ("ddqn", 3000, {"network": "cnn", "width": 8, "depth": 1, "learning_rate": 0.005}),
        ("alphazero", 3000, {"width": 64, "batch_size": 128, "simulations": 16, "parallel_games": 64}),
    ],
)
def test_learners_learn(method, games, changes):
    """Random moves score 63% here, moving first."""
    run(SMALL, method, games=games, **changes)
    assert score(load_game(SMALL), "model:run") > 0.93


def test_hounds_pass_biels_45_percent_in_a_fraction_of_his_games():
    run("fox-hounds", "ddqn", games=25_000)
    assert score(FOX, "model:run", side=1) > 0.45


def test_a_q_table_learns_to_be_the_fox():
    run("fox-hounds", "q-table", games=40_000, side="fox", starts="given")
    assert score(FOX, "model:run", games=3000) > 0.92  # random moves win 90.1%


def test_biels_fox_learns_with_his_network():
    card = run(
        "fox-hounds", "dqn", games=1000, preset="biel-2018", opponent="random", side="fox", save_every_games=0
    )
    assert card.sides == (0,) and score(FOX, "model:run", games=2000) > 0.94
    towers = backend.keras().models.load_model(store.find("run").file).layers[1:3]
    for tower, outputs in zip(towers, (4, 8), strict=True):
        assert [weights.shape for weights in tower.get_weights()[::2]] == [*[(64, 64)] * 4, (64, outputs)]
        assert type(tower.layers[-1]).__name__ == "Softmax"


def play_at_random(arena, rng, steps=120):
    parts = [arena.step(lambda states, _: arena.game.random_moves(states, rng), NEVER) for _ in range(steps)]
    return map(np.concatenate, zip(*parts, strict=True))


def test_biels_rewards(rng):
    settings = settings_for(
        "fox-hounds", "dqn", "biel-2018", {"forward_reward": "0.25,-5", "back_reward": "-0.5,5"}
    )
    states, actions, rewards, after = play_at_random(Arena(FOX, settings, None, rng), rng)
    sides, fox = to_move(states), to_move(states) == 0
    assert (to_move(after) == sides)[~is_over(after)].all()
    assert np.array_equal(
        rewards[fox], (10 * payoffs(after, 0) + np.where(actions % 4 >= 2, 0.25, -0.5))[fox]
    )
    assert np.array_equal(rewards[~fox], (100 * payoffs(after, 1) - 5 * FOX.advance(states, after))[~fox])
    assert {-105, -5, 5, 100} <= set(rewards[~fox])


def test_negamax_transitions_span_one_ply_and_turn_the_sign(rng):
    arena = Arena(FOX, settings_for("fox-hounds", "ddqn", changes={"parallel_games": 16}), None, rng)
    states, actions, rewards, after = play_at_random(arena, rng)
    assert np.array_equal(after, FOX.step(states, actions)) and np.array_equal(
        rewards, payoffs(after, to_move(states))
    )
    assert np.array_equal(discounts(states, after, 0.5), np.where(is_over(after), 0, -0.5))


def test_biels_epsilon_is_the_chance_of_the_greedy_move(rng):
    arena = Arena(FOX, settings_for("fox-hounds", "dqn", "biel-2018"), None, rng)
    for arena.games, chance in ((0, 0.1), (400, 1 - 0.9 * 0.9995**400), (5000, 0.4)):
        assert arena.exploration == pytest.approx([chance, chance])


@pytest.mark.parametrize("double", [False, True])
def test_targets_leave_out_illegal_moves_and_double_dqn_picks_with_the_online_network(double, rng):
    game = load_game(SMALL)
    learner = DqnLearner(game, settings_for("connectx", "ddqn", changes={"width": 8}), double, None, rng)
    learner.online.q_values = lambda _: np.array([[9, 0.1, 0.7, 0.2]])
    learner.target.q_values = lambda _: np.array([[9, 0.5, 0.3, 0.1]])
    assert learner._best_values(0, positions(game, "1111")) == [0.3 if double else 0.5]


def test_a_penalty_teaches_which_moves_are_illegal(rng):
    game = load_game("connectx:3x3x3")
    run(game.name, "dqn", games=3000, illegal_moves="penalty", illegal_reward=-3, width=32)
    q_values = store.find("run").load(game).q_values(positions(game, "111", "222", "333"))
    assert q_values.argmin(axis=1).tolist() == [0, 1, 2] and (q_values.diagonal() < -1).all()


def test_the_replay_buffer_keeps_the_newest(rng):
    buffer = ReplayBuffer(10, np.int64(0))
    for first in range(0, 24, 4):
        buffer.add(np.arange(first, first + 4))
    assert set(buffer.take(buffer.draw(500, rng))[0]) == set(range(14, 24))
    assert set(buffer.take(buffer.draw(500, rng, newest=3))[0]) == {21, 22, 23}


def test_large_errors_are_replayed_more_often(rng):
    buffer = PrioritisedBuffer(1000, np.int64(0))
    buffer.add(np.arange(1000))
    buffer.set_errors(np.arange(1000), np.float32(np.arange(1000) < 200))
    assert np.mean(buffer.draw_by_error(500, rng, 1) < 200) > 0.8
    assert np.mean(buffer.draw_by_error(500, rng, 0) < 200) < 0.3


@pytest.mark.parametrize("name", ["connectx:5x4x3", "fox-hounds"])
@pytest.mark.parametrize("network", ["dense", "cnn"])
def test_numpy_and_keras_run_the_same_network(name, network, rng):
    game = load_game(name)
    settings = settings_for(game.family, "alphazero", changes={"network": network, "width": 8})
    ours = PolicyValueNetwork(game, settings, rng).networks[0]
    ours.set_weights([weights + rng.normal(0, 0.05, weights.shape) for weights in ours.weights])
    boards = game.encoding(settings.encoding).observe(game.children(game.all_starts())[2])
    on_the_processor = ours(boards)
    ours.accelerator = KerasNetwork(ours.shape).accelerate
    assert np.allclose(ours(boards), on_the_processor, atol=1e-4) and on_the_processor.std() > 0.01
