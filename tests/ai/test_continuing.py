"""Training is never lost or made worse, and keeps to its limits."""

import time
from dataclasses import replace

import numpy as np
import pytest

from ai import hardware
from ai.cancel import NEVER, CancelledError
from ai.methods import METHODS
from ai.models import store
from ai.settings.presets import settings_for
from ai.training import loop
from ai.training.checkpoint import read_checkpoint
from ai.training.checks import FIXED_SETTINGS, check, plan_to_continue
from ai.training.learners import build_learner
from ai.training.plan import Plan
from ai.training.reports import read_history
from ai.training.run import Run
from game.catalog import load_game
from game.errors import UserError
from tests.ai.helpers import SMALL, run, score
from ui import words

GAME, FOX = load_game(SMALL), load_game("fox-hounds")
FOR_ALL = {"threads": 1, "random_opening": 0.2, "keep": "latest", "save_every_games": 10**6}
FOR_NETWORKS = {
    "learning_rate": 0.0005,
    "settling": 10,
    "weight_decay": 0.01,
    "batch_size": 64,
    "averaging": 1000,
}
FOR_Q = {"opponent_slips": 0.1, "opponent_haste": 0.5, "starts": "given", "gamma": 0.95, "epsilon": 0.5}
FOR_Q |= {"epsilon_min": 0.01, "epsilon_decay": 0.9, "epsilon_is": "greedy"}
FOR_Q |= {f"{event}_reward": 0.1 for event in ("draw", "move", "forward", "back")}
RUNS = {
    "q-table": (
        {"games": 30_000, "alpha": 0.3, "side": "first", "epsilon": 0.05},
        {
            **FOR_ALL,
            **FOR_Q,
            "alpha": 0.2,
            "initial_value": 0,
            "min_visits": 2,
            "win_reward": 25,
            "loss_reward": -25,
        },
    ),
    "ddqn": (
        {"games": 4000, "width": 64, "averaging": 0, "target_sync_games": 0},
        {**FOR_ALL, **FOR_Q, **FOR_NETWORKS, "win_reward": 1.1, "loss_reward": -1.1, "precision": "low"}
        | {
            "illegal_moves": "penalty",
            "illegal_reward": -0.9,
            "mirror": False,
            "gamma_start": 0.9,
            "priority": 0,
        }
        | {"gamma_games": 10**6, "updates_per_game": 0.2, "target_sync_games": 10**6, "target_side": "first"},
    ),
    "alphazero": (
        {"games": 4000, "width": 64, "batch_size": 128, "parallel_games": 32, "averaging": 0},
        {**FOR_ALL, **FOR_NETWORKS, "precision": "full", "simulations": 8, "exploration": 2, "softness": 1}
        | {
            "noise": 0,
            "sharpness": 0,
            "revisit": 0.9,
            "resign": 0.2,
            "drill": 0.3,
            "drill_lines": 100,
            "slips": 0.1,
            "value_lambda": 0.5,
            "reuse": 1,
            "batch_growth": 2,
            "search_growth": 2,
            "workers": 3,
        },
    ),
}


@pytest.mark.parametrize("method", RUNS)
def test_no_setting_that_may_change_on_resuming_spoils_the_model(method):
    first, changes = RUNS[method]
    assert changes.keys() == METHODS[method].settings.model_fields.keys() - set(FIXED_SETTINGS)
    run(SMALL, method, **first)
    before = score(GAME, "model:run")
    settings = run(SMALL, method, resume=True, games=500, **changes).learner_settings()
    assert before > 0.9 and score(GAME, "model:run") > before - 0.05
    assert {name: getattr(settings, name) for name in changes} == {
        name: value for name, value in settings_for(GAME, method, None, changes) if name in changes
    }


def test_a_target_network_that_is_turned_on_starts_from_the_trained_one():
    stored = run(SMALL, "ddqn", games=600, width=16, target_sync_games=0) and store.find("run")
    learner = build_learner(
        stored.card.model_copy(update={"settings": stored.card.settings | {"target_sync_games": 9}})
    )
    learner.load_state(read_checkpoint(stored.folder / "checkpoint.npz").learner)
    assert np.array_equal(learner.target.networks[0].weights[0], learner.trainers[0].latest()[0])


def test_the_shipped_hounds_go_on_where_they_ended():
    card = loop.train(
        replace(plan_to_continue(store.find("fox-hounds-ddqn"), 60, "heir"), games=20_000, seed=1)
    )
    history = read_history(store.find("heir").folder)
    assert "loss" in history[-1] and min(row["second_v_rules"] for row in history) >= 0.97
    assert history[0]["exploration"] == pytest.approx(np.mean(card.settings["epsilon_min"]))


def test_the_shipped_table_keeps_its_rows():
    parent = store.find("connect4-q-table")
    loop.train(replace(plan_to_continue(parent, 60, "heir"), games=1000))
    assert store.find("heir").load(load_game("connectx")).size >= parent.load(load_game("connectx")).size


def test_a_copy_of_any_shipped_model_has_its_settings():
    for stored in store.all_models():
        settings = check(plan_to_continue(stored, 60)).learner_settings()
        own = {"start_from": stored.name, "threads": 0, "workers": 0}
        assert dict(settings) == {
            name: own.get(name, value) for name, value in stored.card.learner_settings()
        }


def test_a_copy_goes_on_from_the_checkpoint_and_leaves_the_run_alone():
    games, folder = run(SMALL, "q-table").games, store.find("run").folder
    before = {path.name: path.read_bytes() for path in folder.glob("[!.]*.*")}
    assert loop.train(plan_to_continue(store.find("run"), 0.1, "copy")).games > games
    assert before == {path.name: path.read_bytes() for path in folder.glob("[!.]*.*")}
    assert score(GAME, "model:copy") > 0.7


@pytest.mark.parametrize(("keep", "kept_games"), [("best", 10), ("latest", 30)])
def test_proved_hounds_give_way_only_to_proved_ones_and_are_not_credited_with_later_games(
    keep, kept_games, home
):
    trained = Run(
        home, check(Plan("fox-hounds", "q-table", "run", changes={"keep": keep, "max_states": "99"})), None
    )
    sizes = {}
    for games, proved in ((0, 0), (10, 1), (20, 0), (30, None)):
        trained.learner.step(NEVER)
        trained.record(
            {"games": games} | ({} if proved is None else {"proved": proved}), trained.learner.model()
        )
        sizes[games] = trained.learner.model().size
    trained.card.games = 30
    assert (trained.card.kept_games, trained.kept.size) == (kept_games, sizes[kept_games])
    assert ("kept as at 10" in words.effort(trained.card)) == (keep == "best")


def test_min_visits_prunes_the_saved_table_but_not_the_run():
    run(SMALL, "q-table", games=3000, min_visits=5)
    visits = read_checkpoint(store.find("run").folder / "checkpoint.npz").learner["table.visits"]
    assert 0 < store.find("run").load(GAME).size == (visits >= 5).sum() < len(visits)


def test_a_folder_left_by_a_kill_before_the_first_save_does_not_hold_the_name():
    (folder := store.runs_folder() / "run").mkdir(parents=True)
    (folder / ".lock").touch()
    assert run(SMALL, "q-table").games and not store.find("run").problem()


def test_a_run_whose_reports_cannot_be_shown_stops_and_is_saved():
    def closed_pipe(progress):
        if progress.games:
            raise BrokenPipeError

    with pytest.raises(BrokenPipeError):
        loop.train(Plan(SMALL, "q-table", "run", 600), report=closed_pipe)
    assert store.find("run").card.games > 0


def test_a_failed_save_is_tried_again_and_does_not_end_the_run(monkeypatch):
    real, failures = Run.save, iter([True, True])

    def save(self):
        if next(failures, False):
            raise UserError("cannot write: Access denied")
        real(self)

    monkeypatch.setattr(Run, "save", save)
    assert (
        run(SMALL, "q-table", games=20_000, save_every_games=2000).games
        == store.find("run").card.games
        >= 20_000
    )


def test_a_slow_opponent_cannot_hold_a_run_past_its_time_or_keep_it_silent():
    plan, seen = (
        Plan("connectx:8x7x4", "q-table", "run", 1, changes={"opponent": "perfect", "opponent_haste": "0"}),
        [],
    )
    card = loop.train(plan, report=lambda progress: seen.append(progress.seconds))
    assert card.seconds < 3 and len(set(seen)) > 4


def test_a_run_that_is_stopped_while_it_loads_ends_at_once_and_leaves_nothing(monkeypatch, home):
    controls = loop.Controls()
    monkeypatch.setattr("ai.training.run.build_learner", lambda _card: controls.stop() or time.sleep(30))
    with pytest.raises(CancelledError):
        loop.train(Plan(SMALL, "q-table", "run"), controls)
    assert not home.exists()


def test_settings_that_need_more_memory_than_is_free_are_refused_with_the_estimate(monkeypatch, home):
    monkeypatch.setattr(hardware, "free_bytes", lambda: 8 * 10**9)
    with pytest.raises(UserError, match=r"need about \d+\.\d GB of memory, and 8.0 GB is free"):
        run("connectx:16x16x5", "alphazero", network="cnn", width=128, depth=6, batch_size=8192)
    assert not home.exists() and all(check(Plan("connectx:16x16x5", method, "run")) for method in METHODS)
