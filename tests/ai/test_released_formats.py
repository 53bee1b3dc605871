"""What a released version stored opens whole, plays the same moves and resumes."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from ai.arrays import part
from ai.models import sharing, store
from ai.models.network_model import PolicyValueNetwork
from ai.training.checkpoint import read_checkpoint
from ai.training.checks import plan_to_continue
from ai.training.learners import build_learner
from ai.training.loop import train
from ai.training.plan import Plan
from game.catalog import load_game
from game.errors import UserError
from game.saved import read_game
from tests.ai.helpers import SMALL, run
from ui.preferences import Preferences

VERSION_1 = Path(__file__).parent.parent / "fixtures" / "version-1"


def logits(model, stored):
    game = load_game(stored.card.game)
    model, states = model or stored.load(game), game.children(game.all_starts())[2]
    if isinstance(model, PolicyValueNetwork):  # the stored figures are of one pass, with no mirror image
        return model.through(model.networks[0], game)(states)[0]
    return model.evaluate(game, states)[0]


def test_settings_games_and_an_exported_model_of_version_1(home):
    shutil.copytree(VERSION_1, home)
    preferences, problem = Preferences.load()
    assert problem is None and (preferences.game, preferences.sound) == ("connectx:8x6x4", False)
    assert read_game(home / "games" / "game.json")[1].outcome.reason == "Fox resigned."
    imported = sharing.import_model(home / "exported.zip")
    assert np.allclose(logits(None, imported), np.loadtxt(home / "cnn-logits.txt"), atol=1e-3)


@pytest.mark.parametrize("name", sorted(folder.name for folder in (VERSION_1 / "runs").iterdir()))
def test_a_run_of_version_1(name, home):
    shutil.copytree(VERSION_1, home)
    stored, expected = store.find(name), np.loadtxt(home / f"{name}-logits.txt")
    learner, migrated = build_learner(stored.card), read_checkpoint(stored.folder / "checkpoint.npz").learner
    learner.load_state(migrated)
    assert np.allclose(logits(None, stored), expected, atol=1e-3)
    assert (
        np.allclose(logits(learner.model(), stored), expected, atol=1e-3)
        and learner.games == stored.card.games
    )
    for key, array in part("trainer.0", learner.state()).items():  # each moment has found its own weights
        assert np.array_equal(array.ravel(), migrated[f"trainer.0.{key}"].ravel())
        assert not key.startswith("velocity") or (array >= 0).all()
    card = train(Plan(stored.card.game, stored.card.method, name, games=20, resume=True))
    assert (
        card.games >= stored.card.games + 20
        and json.loads((stored.folder / "model.json").read_text())["version"] == 2
    )


def test_files_of_a_later_release_are_called_that_and_left_alone(home):
    run(SMALL, "q-table")
    later = '{"version": 99, "sound": "loud", "turns": []}'
    for name in ("settings.json", "game.json"):
        (home / name).write_text(later)
    preferences, problem = Preferences.load()
    preferences.save()
    assert "later release" in problem and [path.read_text() for path in home.glob("settings*")] == [later]
    with pytest.raises(UserError, match="it is from a later release"):
        read_game(home / "game.json")
    np.savez(home / "runs/run/checkpoint.npz", about=np.frombuffer(later.encode(), np.uint8))
    with pytest.raises(UserError, match="later release"):
        train(plan_to_continue(store.find("run"), 1))
    (home / "runs/run/model.json").write_text(later)
    assert "later release" in store.find("run").problem() and "damaged" not in store.find("run").problem()
