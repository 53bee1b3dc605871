import zipfile

import numpy as np
import pytest

from ai.judge.tournament import elo_ratings, round_robin
from ai.models import sharing, store
from ai.models.dependents import dependents_of
from game.catalog import load_game
from game.errors import UserError
from game.files import write_document
from game.folders import games_folder
from game.record import Record
from game.saved import SavedGame, read_game
from tests.ai.helpers import SMALL, run
from ui import words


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


def test_renaming_a_model_takes_its_runs_and_games_along_and_deleting_names_them():
    run(SMALL, "q-table", "rival")
    run(SMALL, "q-table", "pupil", opponent="model:RIVAL")
    game = games_folder() / "game.json"
    write_document(game, SavedGame.of(Record.at(load_game(SMALL), "12"), ("human", "model:rival")))
    played_at = game.stat().st_mtime_ns
    with (
        sharing.training_lock(store.find("pupil").folder),
        pytest.raises(UserError, match="'pupil' is being trained"),
    ):
        sharing.rename(store.find("rival"), "other")
    found = dependents_of(sharing.rename(store.find("rival"), "other"))
    assert (
        "train against it, and could not be trained more: pupil. It plays in 1 saved game"
        in words.dependents(found)
    )
    assert read_game(game)[0].players == ("human", "model:other") and game.stat().st_mtime_ns == played_at
    assert run(SMALL, "q-table", "pupil", resume=True).settings["opponent"] == "model:other"


def test_ratings_follow_the_scores(rng):
    ratings, margins = elo_ratings(np.array([[0, 7597], [2403, 0]]))
    assert ratings == pytest.approx([1600, 1400], abs=0.5) and margins == pytest.approx([4, 4], abs=0.1)
    standings = round_robin(load_game("connectx"), ["random", "hard", "rules"], 30, rng).standings
    assert [standing.name for standing in standings] == ["hard", "rules", "random"]
    assert standings[0].tallies["rules"].score + standings[1].tallies["hard"].score == 1


@pytest.mark.parametrize(("simulations", "efforts"), [(None, {600, None}), (8, {8}), (0, {None})])
def test_a_tournament_says_how_much_each_model_searched(simulations, efforts, rng):
    names = ["model:fox-hounds-alphazero", "model:fox-hounds-ddqn"]
    standings = round_robin(load_game("fox-hounds"), names, 2, rng, simulations=simulations).standings
    assert {standing.simulations for standing in standings} == efforts
