import csv
import json
import shlex

import pygame
import pytest

from ai.methods import METHODS
from ai.models import store
from ai.settings.groups import grouped
from tests.ai.helpers import SMALL, run
from tests.ui.driver import Driver
from ui.controllers.studies import all_studies
from ui.kit.chart import ticks
from ui.panels.budget import whole_number


def rows_of(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))


def test_a_study_finds_a_real_difference_repeats_itself_and_keeps_to_its_folder(foxfour, tmp_path):
    line = (
        f"study {SMALL} q-table --try alpha=0 --try alpha=0.3 --set parallel_games=64 --seeds 3 "
        "--games 3000 -o"
    )
    status, out, _ = foxfour([*line.split(), tmp_path / "a"])
    rows = rows_of(tmp_path / "a/study.csv")
    assert status == 0 and "alpha=0.3 is better than alpha=0" in out
    assert sorted((row["alpha"], row["seed"]) for row in rows) == [
        (a, s) for a in ("0", "0.3") for s in "012"
    ]
    assert "<svg" in (tmp_path / "a/study.svg").read_text() and all(
        model.shipped for model in store.all_models()
    )
    again = shlex.split((tmp_path / "a/study.txt").read_text().splitlines()[-1])
    foxfour([*again[1:-1], tmp_path / "b"])
    assert [row["first_v_rules"] for row in rows_of(tmp_path / "b/study.csv")] == [
        row["first_v_rules"] for row in rows
    ]
    assert "holds another study" in foxfour([*line.replace("3000", "99").split(), tmp_path / "a"])[2]


def test_a_study_in_the_window_survives_quitting_and_is_exported(window, tmp_path):
    window.click("Train", "Studies", "New study", "DQN", "Double DQN", "Q-table", "Try a setting")
    window.type_into("Values 1", "0.1, 0.5")
    window.click("Seeds: fewer", "Seeds: fewer", "Seeds: fewer")
    assert window.shows("4 runs, of alpha=0.1, alpha=0.5")
    window.click("Start the study")
    window.send(pygame.Event(pygame.QUIT))
    window.wait(lambda: window.app.finished)
    assert all_studies()[0].state != "Finished"
    again = Driver()
    again.click("Models", "Studies", all_studies()[0].folder.name, "Resume", "OK")
    again.wait("seeds support")
    again.click("Export")
    again.type_into("File name", str(tmp_path / "mine"))
    again.click("Save", "OK", "Delete", "Delete")
    assert len(rows_of(tmp_path / "mine.csv")) == 4 and not all_studies()


def test_train_takes_a_seed_and_games_and_details_shows_what_differs(window):
    window.click("Train", "Q-table", "Advanced")
    window.type_into("alpha", "0.25")
    assert window.shows("1 changed") and window.shows("usually 0.9")
    window.choose("Duration", "So many games")
    window.type_into("Games", "2,000")
    window.type_into("Seed", "12")
    window.click("Start training", "Details", "Settings")
    card = window.scene.card
    assert card.seed == 12 and 2000 <= card.games == window.scene.history[-1]["games"] < 4000
    assert window.shows("Seed 12") and window.shows("alpha 0.25 0.9")


def test_every_setting_is_in_one_group():
    for method in METHODS.values():
        names = [name for names in grouped(method.settings).values() for name in names]
        assert sorted(names) == sorted(method.settings.model_fields)


def test_ticks_are_round_and_numbers_are_read_as_typed():
    assert ticks(1, 2) == [0, 0.5, 1] and ticks(8700, 5) == [0, 2000, 4000, 6000, 8000, 10000]
    assert whole_number(" 20 000", "games") == 20000
    with pytest.raises(Exception, match="whole number"):
        whole_number("2,5", "games")


def test_a_run_writes_tensorboard_events(home):
    from tensorboardX.proto.event_pb2 import Event

    run(SMALL, "q-table")
    data = next((home / "runs/run").rglob("events.out.*")).read_bytes()
    tags, place = set(), 0
    while place < len(data):
        size = int.from_bytes(data[place : place + 8], "little")
        tags |= {value.tag for value in Event.FromString(data[place + 12 : place + 12 + size]).summary.value}
        place += size + 16
    assert "first_v_random" in tags and json.loads((home / "runs/run/model.json").read_text())["games"]
