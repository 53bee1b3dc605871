import numpy as np
import pytest

from ai import backend
from ai.cancel import NEVER
from ai.games.catalog import require_solver
from ai.judge.mistakes import mistakes_made, positions_from_slips
from ai.learners.alphazero import AlphaZeroLearner
from ai.learners.dqn import DoubleDqnLearner, DqnLearner
from ai.learners.drills import find_drills
from ai.learners.q_learning import QTableLearner, bellman_update
from ai.learners.replay import PrioritisedBuffer, ReplayBuffer
from ai.learners.self_play import SelfPlay
from ai.learners.trainer import Trainer
from ai.learners.vector_env import VectorEnv, discounts
from ai.models import store
from ai.models.int8_network import Int8Runner
from ai.models.keras_network import KerasRunner
from ai.models.network_model import PolicyValueNetwork, sample_positions
from ai.players.catalog import make_player
from ai.settings.presets import settings_for
from ai.training.reports import read_history
from game.base import is_over, payoffs, to_move
from game.catalog import load_game
from tests.ai.helpers import SMALL, positions, run, score

FOX, CONNECT4 = load_game("fox-hounds"), load_game("connectx")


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
    settings = settings_for(CONNECT4, "q-table", changes={"parallel_games": 1, "side": "first"})
    learner = QTableLearner(game, settings, make_player(game, "random"), rng)
    learner.step(NEVER)
    assert learner.table.values.tolist() == [[1] * 7] and learner.metrics()["unseen"] == 1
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


def play_at_random(env, rng, steps=120):
    parts = [env.step(lambda states, _: env.game.random_moves(states, rng), NEVER) for _ in range(steps)]
    return map(np.concatenate, zip(*parts, strict=True))


def test_biels_rewards(rng):
    settings = settings_for(FOX, "dqn", "biel-2018", {"forward_reward": "0.25,-5", "back_reward": "-0.5,5"})
    states, actions, rewards, after = play_at_random(VectorEnv(FOX, settings, None, rng), rng)
    sides, fox = to_move(states), to_move(states) == 0
    assert (to_move(after) == sides)[~is_over(after)].all()
    assert np.array_equal(
        rewards[fox], (10 * payoffs(after, 0) + np.where(actions % 4 >= 2, 0.25, -0.5))[fox]
    )
    assert np.array_equal(rewards[~fox], (100 * payoffs(after, 1) - 5 * FOX.advance(states, after))[~fox])
    assert {-105, -5, 5, 100} <= set(rewards[~fox])


def test_negamax_transitions_span_one_ply_and_turn_the_sign(rng):
    env = VectorEnv(FOX, settings_for(FOX, "ddqn", changes={"parallel_games": 16}), None, rng)
    states, actions, rewards, after = play_at_random(env, rng)
    assert np.array_equal(after, FOX.step(states, actions)) and np.array_equal(
        rewards, payoffs(after, to_move(states))
    )
    assert np.array_equal(discounts(states, after, 0.5), np.where(is_over(after), 0, -0.5))


def test_biels_epsilon_is_the_chance_of_the_greedy_move(rng):
    env = VectorEnv(FOX, settings_for(FOX, "dqn", "biel-2018"), None, rng)
    for env.games, chance in ((0, 0.1), (400, 1 - 0.9 * 0.9995**400), (5000, 0.4)):
        assert env.exploration == pytest.approx([chance, chance])


@pytest.mark.parametrize("double", [False, True])
def test_targets_leave_out_illegal_moves_and_double_dqn_picks_with_the_online_network(double, rng):
    game = load_game(SMALL)
    learner = (DoubleDqnLearner if double else DqnLearner)(
        game, settings_for(game, "ddqn", changes={"width": 8}), None, rng
    )
    learner.online.q_values = lambda _: np.array([[9, 0.1, 0.7, 0.2]])
    learner.target.q_values = lambda _: np.array([[9, 0.5, 0.3, 0.1]])
    assert learner._best_values(0, positions(game, "1111")) == [0.3 if double else 0.5]


def test_a_penalty_teaches_which_moves_are_illegal(rng):
    game = load_game("connectx:3x3x3")
    run(game.name, "dqn", games=3000, illegal_moves="penalty", illegal_reward=-3, width=32)
    q_values = store.find("run").load(game).q_values(positions(game, "111", "222", "333"))
    assert q_values.argmin(axis=1).tolist() == [0, 1, 2] and (q_values.diagonal() < -1).all()


def test_the_replay_buffer_keeps_the_newest(rng):
    buffer = ReplayBuffer(10, numbers=np.int64(0))
    for first in range(0, 24, 4):
        buffer.add(np.arange(first, first + 4))
    assert set(buffer.take(buffer.draw(500, rng))[0]) == set(range(14, 24))
    assert set(buffer.take(buffer.draw(500, rng, newest=3))[0]) == {21, 22, 23}


def test_large_errors_are_replayed_more_often(rng):
    buffer = PrioritisedBuffer(1000, numbers=np.int64(0))
    buffer.add(np.arange(1000))
    buffer.set_errors(np.arange(1000), np.float32(np.arange(1000) < 200))
    assert np.mean(buffer.draw_by_error(500, rng, 1) < 200) > 0.8
    assert np.mean(buffer.draw_by_error(500, rng, 0) < 200) < 0.3


@pytest.mark.parametrize("name", ["connectx:5x4x3", "fox-hounds"])
@pytest.mark.parametrize("network", ["dense", "cnn"])
def test_numpy_keras_and_onnx_runtime_run_the_same_network(name, network, rng):
    game = load_game(name)
    settings = settings_for(game, "alphazero", changes={"network": network, "width": 8})
    ours = PolicyValueNetwork(game, settings, rng).networks[0]
    ours.set_weights([weights + rng.normal(0, 0.05, weights.shape) for weights in ours.weights])
    boards = game.encoding(settings.encoding).compact(sample_positions(game))
    exact, in_8_bits = ours(boards), Int8Runner(ours, boards)
    assert np.allclose(KerasRunner(ours, "float32", "CPU")(boards), exact, atol=1e-4) and exact.std() > 0.01
    assert np.abs(in_8_bits(boards) - exact).mean() < 0.05 * exact.std()
    assert np.allclose(in_8_bits(boards[:1]), in_8_bits(boards)[:1], atol=1e-5)  # whatever the batch


def self_play(game, rng, evaluate, **changes):
    """Whole games, each as its states and their value targets."""
    settings = settings_for(game, "alphazero", changes={"random_opening": 0, "revisit": 0, **changes})
    worker = SelfPlay(game, 16, settings, rng)
    states, policies, values = map(
        np.concatenate, zip(*(worker.play(evaluate)[0] for _ in range(40)), strict=True)
    )
    assert np.allclose(policies.sum(axis=1), 1) and not policies[game.moves(states) < 0].any()
    return states, values


def test_value_targets_are_for_the_side_to_move_in_a_game_of_unequal_sides(rng):
    solver = require_solver(FOX)

    def truth(states):
        return np.zeros((len(states), FOX.max_moves), np.float32), np.sign(solver.values(states)).astype(
            np.float32
        )

    states, values = self_play(FOX, rng, truth, slips=0.1, simulations=64, sharpness=100)
    right = np.sign(values) == np.sign(solver.values(states))
    for side, sign in np.ndindex(2, 2):
        rows = (to_move(states) == side) & ((values > 0) == sign)
        assert rows.sum() >= 5 and right[rows].mean() > 0.85


@pytest.mark.parametrize(("value_lambda", "share"), [(0, 0), (1, 0.7)])
def test_lambda_carries_the_result_back_to_early_positions(value_lambda, share, rng):
    def indifferent(states):
        return np.zeros((len(states), 7), np.float32), np.zeros(len(states), np.float32)

    states, values = self_play(CONNECT4, rng, indifferent, value_lambda=value_lambda, slips=0, simulations=4)
    decided = np.abs(values[~states[:, 2:].any(axis=1)]) == 1
    assert len(decided) > 20 and (decided.mean() > share if share else not decided.any())


def test_decided_games_are_cut_short_and_keep_their_values(rng):
    def red_wins(states):
        return np.zeros((len(states), 7), np.float32), np.float32(1 - 2 * (to_move(states) == 1))

    states, values = self_play(CONNECT4, rng, red_wins, resign=0.5, slips=0, simulations=4)
    games = (states == CONNECT4.start()).all(axis=1).sum()
    assert 1.5 < len(states) / games < 2.5 and np.mean(values == red_wins(states)[1]) > 0.95


def test_drills_find_the_one_position_in_which_the_network_goes_wrong(rng):
    solver, line = require_solver(FOX), FOX.start()[None]
    for _ in range(9):
        line = FOX.step(line, FOX.moves(line)[:, np.sign(solver.move_values(line)).argmax()])
    assert (np.sign(solver.move_values(line)) == -1)[FOX.moves(line) >= 0].any()

    def nearly_perfect(states):
        logits = 20 * np.sign(solver.move_values(states)).astype(np.float32)
        logits[FOX.keys(states) == FOX.keys(line)] *= -1
        return logits / 4, np.sign(solver.values(states)).astype(np.float32)

    drills = find_drills(FOX, nearly_perfect, nearly_perfect, 10_000, rng, NEVER).states
    keys, counts = np.unique(FOX.keys(drills), return_counts=True)
    assert (to_move(drills) == 1).all() and len(keys) > 50
    assert keys[counts.argmax()] == FOX.keys(line)[0] and counts.max() > 0.1 * len(drills)


def test_alphazero_learns_both_sides_of_fox_and_hounds(rng):
    """Random hounds win 10% against a random fox, and a random fox 10% against `rules`."""
    run("fox-hounds", "alphazero", games=6000, width=64, batch_size=256, parallel_games=64)
    met = positions_from_slips(require_solver(FOX), 100, rng)
    erred, at_random = (
        mistakes_made(make_player(FOX, name, 0), met, rng) for name in ("model:run", "random")
    )
    assert all(erred[met.won_by(side)].mean() < at_random[met.won_by(side)].mean() / 2 for side in (0, 1))
    assert score(FOX, "model:run", side=1) > 0.7 and score(FOX, "model:run", rival="rules") > 0.95


def test_a_deep_network_does_not_blow_up():
    sizes = {"network": "cnn", "depth": 10, "batch_size": 64, "parallel_games": 16, "reuse": 20, "threads": 1}
    run(SMALL, "alphazero", games=200, **sizes)
    assert max(row.get("loss", 0) for row in read_history(store.find("run").folder)[-2:]) < 5


def test_a_parent_brings_its_shape():
    run(SMALL, "alphazero", "parent", games=20, width=8, depth=1)
    assert run(SMALL, "alphazero", games=20, start_from="parent").settings["width"] == 8


def test_the_first_short_games_do_not_pass_for_a_win_rate():
    run(
        "fox-hounds",
        "dqn",
        games=600,
        preset="biel-2018",
        opponent="random",
        side="hounds",
        save_every_games=0,
    )
    rates = [
        row["second_in_training"]
        for row in read_history(store.find("run").folder)
        if "second_in_training" in row
    ]
    assert rates and max(rates) < 0.35


def test_shards_of_a_batch_give_the_same_step_as_the_whole(rng):
    settings = settings_for(CONNECT4, "alphazero", changes={"precision": "full", "optimizer": "adam"})
    network = PolicyValueNetwork(CONNECT4, settings, rng).networks[0]
    batch = (
        rng.integers(2, size=(500, *network.shape.board), dtype=np.uint8),
        rng.random((500, 8), np.float32),
    )

    def losses(targets, outputs):
        return {"loss": backend.keras().ops.sum((targets - outputs) ** 2, axis=1)}

    whole, sharded = (Trainer(network, settings, losses, threads, [batch]) for threads in (1, 3))
    assert (whole.shards, sharded.shards) == (1, 3)
    assert whole.train([batch] * 3)["loss"] == pytest.approx(sharded.train([batch] * 3)["loss"], rel=1e-3)


def test_batches_grow_with_age_and_each_position_is_reused_as_often(rng, monkeypatch):
    monkeypatch.setattr("ai.learners.alphazero._DOUBLING", 5)
    changes = {"width": 16, "batch_size": 64, "parallel_games": 64, "threads": 1, "search_growth": 1}
    learner, sizes = AlphaZeroLearner(CONNECT4, settings_for(CONNECT4, "alphazero", changes=changes), rng), []
    train = learner.trainer.train
    monkeypatch.setattr(
        learner.trainer, "train", lambda batches: train(sizes.append(len(b[0])) or b for b in batches)
    )
    while sizes.count(256) < 5:
        added = learner.replay_buffers[0].added
        learner.step(NEVER)
    assert sizes == sorted(sizes) and (sizes[0], sizes[-1]) == (64, 256)
    assert 0 <= learner.settings.reuse * added - sum(sizes) < 256


def test_an_older_network_searches_deeper(rng):
    changes = {"width": 16, "parallel_games": 64, "threads": 1, "reuse": 0.1}
    learner, gained = (
        AlphaZeroLearner(CONNECT4, settings_for(CONNECT4, "alphazero", changes=changes), rng),
        [],
    )
    for learner.trainer.updates in (0, 15_000):
        before = learner.replay_buffers[0].added
        for _ in range(30):
            learner.step(NEVER)
        gained.append(learner.replay_buffers[0].added - before)
    assert 2.5 < gained[0] / gained[1] < 6  # from as many evaluations


def test_self_play_asks_the_network_in_one_shape(rng):
    learner = AlphaZeroLearner(CONNECT4, settings_for(CONNECT4, "alphazero", changes={"width": 16}), rng)
    worker, shapes = learner.workers[0][0], set()

    def evaluate(states):
        shapes.add(states.shape)
        return learner.model().evaluate(CONNECT4, states)

    assert sum(worker.play(evaluate)[1] for _ in range(20)) and shapes == {worker.leaves.shape}
