import csv
import json
import shutil
import time
import zipfile

import h5py
import numpy as np
import pytest

from ai.models import store
from ai.players.catalog import make_player
from ai.training.job import TrainingJob
from ai.training.plan import Plan
from game.catalog import load_game
from game.errors import UserError
from game.files import replacing
from tests.ai.helpers import SMALL, TINY_NETWORK, run


def learned(name):
    with np.load(store.find(name).folder / "checkpoint.npz") as arrays:
        return {key: arrays[key] for key in arrays if key != "about" and key != "env.results"}


def assert_same(first, second):
    assert first.keys() == second.keys()
    assert [key for key in first if not np.array_equal(first[key], second[key])] == []


@pytest.mark.parametrize(
    ("method", "changes"),
    [("q-table", {}), ("alphazero", {**TINY_NETWORK, "simulations": 8, "drill": 0.3, "resign": 0.3})],
)
def test_a_resumed_run_is_exactly_the_run_that_never_stopped(method, changes):
    part = run(SMALL, method, "parts", games=150, **changes)
    parts = run(SMALL, method, "parts", games=150, resume=True)
    run(SMALL, method, "whole", games=parts.games, **changes)
    assert parts.games > part.games and len(parts.recipe) == 2
    assert_same(learned("parts"), learned("whole"))


def test_dqn_repeats_with_its_seed_and_resumes_with_its_optimiser_and_memory():
    for name in ("a", "b"):
        run(SMALL, "ddqn", name, **TINY_NETWORK)
    before = learned("a")
    assert_same(before, learned("b"))
    card = run(SMALL, "ddqn", "a", games=100, resume=True, learning_rate=0.0005)
    after = learned("a")
    for counter in ("trainer.0.updates", "replay.0.added"):
        assert before[counter] < after[counter] < 2 * before[counter]
    with (store.find("a").folder / "metrics.csv").open() as file:
        games = [int(row["games"]) for row in csv.DictReader(file)]
    assert games == sorted(games) and games[0] == 0 and games[-1] == card.games
    assert card.settings["learning_rate"] == 0.0005


def test_one_side_can_start_from_a_saved_model():
    biel = {"preset": "biel-2018", "games": 1, "updates_per_game": 0.001}
    run("fox-hounds", "dqn", "old", **biel)
    run("fox-hounds", "dqn", "new", seed=2, start_from="old", start_side="hounds", **biel)
    old, new = (store.find(name).load(load_game("fox-hounds")).networks for name in ("old", "new"))
    assert [np.array_equal(a.weights[0], b.weights[0]) for a, b in zip(old, new, strict=True)] == [
        False,
        True,
    ]


def test_learning_from_the_solver_is_not_called_self_taught():
    assert not run("fox-hounds", "q-table", "pupil", opponent="perfect").self_taught
    assert not run("fox-hounds", "q-table", "pupil's pupil", opponent="model:pupil").self_taught


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"gama": 0.5}, "no setting 'gama'; did you mean gamma"),
        ({"gamma": 1.5}, "gamma: .* less than or equal to 1"),
        ({"gamma": "nan"}, "gamma"),
        ({"win_reward": "1,2,3"}, "win_reward"),
        ({"networks": "per-side"}, "target"),
        ({"encoding": "biel"}, "encoding"),
        ({"opponent": "nobody"}, "no player 'nobody'"),
        ({"start_from": "connect4-alphazero"}, "plays connectx:7x6x4"),
        ({"preset": "biel-2018"}, "no preset"),
        ({"games": 0}, "games"),
        *(
            ({"name": name}, "name")
            for name in ("", "../up", "a/b", ".hidden", "NUL", "x" * 61, "Fox-Hounds-DDQN")
        ),
    ],
)
def test_a_bad_plan_is_refused_by_name_and_nothing_is_written(arguments, cause, home):
    with pytest.raises(UserError, match=cause):
        run(SMALL, "ddqn", **arguments)
    assert not home.exists()


def test_reusing_a_name_never_overwrites_the_run():
    run(SMALL, "q-table", "Zoë & co")
    folder = store.find("zoë & CO").folder
    before = {path.name: path.read_bytes() for path in folder.glob("*.*")}
    for game, arguments, cause in (
        (SMALL, {}, "exists already"),
        ("connectx", {"resume": True}, "resumes only as that"),
        (SMALL, {"resume": True, "parallel_games": 3}, "parallel_games"),
    ):
        with pytest.raises(UserError, match=cause):
            run(game, "q-table", "ZOË & co", **arguments)
    assert before == {path.name: path.read_bytes() for path in folder.glob("*.*")}


def test_a_loss_that_is_not_a_number_stops_training_and_the_last_save_opens(monkeypatch):
    monkeypatch.setattr("ai.learners.dqn.discounts", lambda states, *_: np.full(len(states), 0, np.float32))
    monkeypatch.setattr("ai.learners.vector_env.VectorEnv._event_rewards", lambda *_: np.inf)
    with pytest.raises(UserError, match="no longer a number"):
        run(SMALL, "ddqn", **TINY_NETWORK, priority=0)
    assert make_player(load_game(SMALL), "model:run")


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_a_job_pauses_resumes_and_keeps_its_work_when_stopped():
    job = TrainingJob(Plan(SMALL, "q-table", "job", seconds=600))
    wait_for(lambda: job.progress.games)
    job.pause()
    wait_for(lambda: store.find("job").card.games)
    with pytest.raises(UserError, match="being trained already"):
        run(SMALL, "q-table", "job", resume=True, seed=None)
    paused_at = store.find("job").card.games
    wait_for(lambda: job.progress.games == paused_at)
    time.sleep(0.3)
    assert job.progress.games == paused_at
    job.resume()
    wait_for(lambda: job.progress.games > paused_at)
    job.cancel()
    job.wait()
    assert job.failure is None and store.find("job").card.games == job.result.games > paused_at


def test_a_failed_write_leaves_the_old_file(tmp_path):
    path = tmp_path / "file"
    path.write_text("old")
    with pytest.raises(UserError, match="No space"), replacing(path) as draft:
        draft.write_text("half")
        raise OSError(28, "No space left on device")
    assert path.read_text() == "old" and list(tmp_path.iterdir()) == [path]


@pytest.fixture
def copy():
    return shutil.copytree(store.SHIPPED / "fox-hounds-ddqn", store.runs_folder() / "copy")


def edit_card(folder, **changes):
    card = json.loads((folder / "model.json").read_text())
    (folder / "model.json").write_text(
        json.dumps({**card, **changes, "settings": card["settings"] | changes.get("settings", {})})
    )


def edit_weights(folder, edit):
    with zipfile.ZipFile(folder / "model.keras") as archive:
        path = archive.extract("model.weights.h5", folder)
    with h5py.File(path, "r+") as weights:
        layer = weights["layers/dense/vars"]
        shape = layer["0"].shape
        del layer["0"]
        edit(layer, shape)
    with zipfile.ZipFile(folder / "model.keras", "w") as archive:
        archive.write(path, "model.weights.h5")


DAMAGE = {
    "no file": lambda folder: (folder / "model.keras").unlink(),
    "cut off": lambda folder: (folder / "model.keras").write_bytes(
        (folder / "model.keras").read_bytes()[:999]
    ),
    "no card": lambda folder: (folder / "model.json").unlink(),
    "bad card": lambda folder: (folder / "model.json").write_text("{"),
    "later release": lambda folder: edit_card(folder, version=99),
    "other size": lambda folder: edit_card(folder, settings={"width": 512}),
    "huge size": lambda folder: edit_card(folder, settings={"width": 10**9}),
    "huge array": lambda folder: edit_weights(
        folder, lambda layer, _: layer.create_dataset("0", (10**6, 10**6), "f4", chunks=True)
    ),
    "not numbers": lambda folder: edit_weights(
        folder, lambda layer, shape: layer.create_dataset("0", data=np.full(shape, np.nan, "f4"))
    ),
    "link": lambda folder: edit_weights(
        folder, lambda layer, _: layer.__setitem__("0", h5py.ExternalLink("other.h5", "/"))
    ),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_model_is_named_and_the_others_work(copy, damage):
    DAMAGE[damage](copy)
    game = load_game("fox-hounds")
    with pytest.raises(store.ModelError, match="'copy'"):
        make_player(game, "model:copy")
    assert make_player(game, "model:fox-hounds-ddqn")


def test_a_model_opens_by_path_and_its_files_layers_are_never_made(copy, tmp_path):
    folder = shutil.move(copy, tmp_path / "elsewhere")
    with zipfile.ZipFile(folder / "model.keras") as archive:
        weights = archive.read("model.weights.h5")
    with zipfile.ZipFile(folder / "model.keras", "w") as archive:
        archive.writestr("model.weights.h5", weights)
        archive.writestr("config.json", "not even JSON")
    (folder / "model.json").write_bytes(
        b"\xef\xbb\xbf" + (folder / "model.json").read_bytes().replace(b"\n", b"\r\n")
    )
    game = load_game("fox-hounds")
    ratings = [
        make_player(game, f"model:{name}").rate(game.all_starts(), None)
        for name in ("fox-hounds-ddqn", folder, folder / "model.keras")
    ]
    assert np.array_equal(ratings[0], ratings[1]) and np.array_equal(ratings[0], ratings[2])
