import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest

from ai.judge.tournament import elo_ratings, round_robin
from ai.models import sharing, store
from ai.training.loop import train
from ai.training.run import check, plan_to_continue
from game.catalog import load_game
from game.errors import UserError
from game.saved import read_game
from tests.ai.helpers import SMALL, run
from ui.preferences import load_preferences

FIXTURES = Path(__file__).parent.parent / "fixtures"


def test_a_model_is_exported_imported_renamed_and_deleted(tmp_path):
    run(SMALL, "q-table", "mine")
    sharing.export_model(store.find("mine"), tmp_path / "mine.zip")
    twin = sharing.import_model(tmp_path / "mine.zip")
    assert twin.name == "mine-1" and twin.file.read_bytes() == store.find("mine").file.read_bytes()
    for name in ("MINE", "../up"):
        with pytest.raises(UserError):
            sharing.rename(twin, name)
    sharing.delete(sharing.rename(twin, "Zoë"))
    with sharing.training_lock(store.find("mine").folder), pytest.raises(UserError, match="being trained"):
        sharing.delete(store.find("mine"))
    with pytest.raises(UserError, match="shipped"):
        sharing.delete(store.find("fox-hounds-ddqn"))
    assert [path.name for path in store.runs_folder().iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("members", "method", "cause"),
    [
        ({"../../evil.py": b""}, zipfile.ZIP_DEFLATED, "no model.json"),
        ({"model.json": b" " * 2**24}, zipfile.ZIP_DEFLATED, "limit of 8 MB"),
        ({"model.json": b"[" * 10**5}, zipfile.ZIP_DEFLATED, "damaged"),
        ({"model.json": b"{}"}, zipfile.ZIP_LZMA, "another method"),
        ({f"{number:060}": b"" for number in range(12_000)}, zipfile.ZIP_STORED, "too many files"),
        ({"model.json": None, "model.keras": b"print()"}, zipfile.ZIP_DEFLATED, "damaged"),
    ],
)
def test_a_bad_import_is_refused_and_leaves_nothing(members, method, cause, tmp_path):
    with zipfile.ZipFile(tmp_path / "bad.zip", "w", method) as archive:
        for name, content in members.items():
            archive.writestr(
                name, (store.SHIPPED / "fox-hounds-ddqn" / name).read_bytes() if content is None else content
            )
    with pytest.raises(UserError, match=cause):
        sharing.import_model(tmp_path / "bad.zip")
    assert not any(store.runs_folder().iterdir())


def test_a_table_that_holds_a_pickle_is_not_unpickled():
    run(SMALL, "q-table")
    np.savez(store.find("run").file, keys=np.array([print], object), values=np.zeros(1))
    with pytest.raises(UserError, match="allow_pickle"):
        store.find("run").load(load_game(SMALL))


def test_every_shipped_model_can_be_trained_further_under_another_name():
    for stored in store.all_models():
        card = check(plan_to_continue(stored, 60))
        assert card.settings == stored.card.settings | {"start_from": stored.name}


def test_ratings_follow_the_scores(rng):
    ratings = elo_ratings(np.array([[0, 7597], [2403, 0]]))
    assert ratings.tolist() == pytest.approx([1600, 1400], abs=0.5)
    standings = round_robin(load_game("connectx"), ["random", "hard", "rules"], 30, rng)
    assert [standing.name for standing in standings] == ["hard", "rules", "random"]
    assert standings[0].scores["rules"] + standings[1].scores["hard"] == 1


def test_what_version_1_stored_opens_whole(home):
    shutil.copytree(FIXTURES / "version-1", home)
    preferences, problem = load_preferences()
    assert problem is None and (preferences.game, preferences.sound) == ("connectx:8x6x4", False)
    assert read_game(home / "games" / "game.json")[1].outcome.reason == "Fox resigned."
    for method in ("q-table", "ddqn", "alphazero"):
        stored = store.find(method)
        game = load_game(stored.card.game)
        logits = stored.load(game).evaluate(game, game.children(game.all_starts())[2])[0]
        assert np.allclose(logits, np.loadtxt(home / f"{method}-logits.txt"), atol=1e-3)
        assert train(plan_to_continue(stored, 0.01)).games >= stored.card.games > 0
