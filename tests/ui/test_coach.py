"""The coach, saved games and the Models screens, through the real interface."""

import csv
import threading

import pygame
import pytest

from ai.learners.placement import devices_in_words
from ai.models import store
from ai.training.reports import Progress
from game.catalog import load_game
from game.files import write_document
from game.folders import games_folder
from game.record import Record
from game.saved import SavedGame
from tests.ai.helpers import SMALL, run
from tests.ui.driver import Driver


def paste(window, text):
    pygame.scrap.put_text(text)
    window.press(pygame.K_v, mod=pygame.KMOD_LCTRL)


def test_a_pasted_position_gets_values_and_a_hint_and_can_be_played_on(window):
    paste(window, " 4433\r\n")
    window.wait(lambda: window.shows("Red wins in 2") and "…" not in window.texts)
    assert window.texts.count("in 2") == 2 and window.shows("wins")
    window.click("Play on from here", "Start game")
    window.press(pygame.K_h)
    scene = window.scene
    window.wait(lambda: scene.coach.best_move(scene.record.state) in (1, 4))
    window.press(pygame.K_DOWN, pygame.K_DOWN, pygame.K_RETURN)
    window.wait("Your move")
    window.click("Copy the position")
    assert pygame.scrap.get_text()[:5] == "44335"


def test_a_pasted_fox_position_can_have_the_hounds_to_move(window):
    paste(window, "nonsense")
    window.wait("is not a position")
    window.click("OK")
    paste(window, "B7 b1, d1, f1, h1 H")
    window.wait(lambda: window.shows("Hounds win in 22") and "…" not in window.texts)
    assert sum(text.startswith("L") and text[1:].isdigit() for text in window.texts) == 1
    window.click("Play on from here", "Start game")
    window.drag(window.cell((1, 0)), window.cell((2, 1)))
    window.wait("Your move")
    window.click("Take back")
    assert window.scene.record.position(0) == "b7 b1,d1,f1,h1 h" and not window.scene.record.actions


def test_a_dropped_game_is_reviewed_and_tried_again(window, tmp_path):
    write_document(
        tmp_path / "g.json", SavedGame.of(Record.at(load_game("connectx"), "4433552"), ("<b>A", "B"))
    )
    window.send(pygame.Event(pygame.DROPFILE, file=str(tmp_path / "g.json")))
    window.wait(lambda: getattr(window.scene, "finished", False))
    assert window.shows("<b>A") and window.shows("Accuracy")
    window.click("Move 2: Yellow played 3")
    assert window.shows("two threats at once") and window.shows("Blunder")
    window.click("Show me")
    window.wait("Red wins")
    window.wait(lambda: window.scene.record.outcome)
    window.click("Back", "Try again")
    assert window.scene.record.moves() == ["4", "4", "3"] and window.shows("Your move")
    window.click_cell((6, 0))
    window.wait("Not that")
    window.wait("Your move")
    window.click_cell((4, 0))
    window.wait("That is it")


def test_a_game_is_continued_finished_counted_reviewed_and_saved(window, tmp_path):
    window.click("Play", "Start game")
    window.press(pygame.K_DOWN, pygame.K_RETURN)
    window.wait("Your move")
    moves, again = window.scene.record.moves(), Driver()
    again.click("Continue", "Resign", "Yes, resign")
    assert again.scene.record.moves() == moves and len(moves) == 2
    again.click("Save the game")
    again.type_into("File name", str(tmp_path / "mine"))
    again.click("Save", "Review the game", "Back", "Back")
    assert "Continue" not in again.app.ui.targets
    (games_folder() / "broken.json").write_text("{")
    again.click("Games")
    again.wait("broken.json cannot be read")
    assert (
        again.scene.results.tally["fox-hounds", "easy", "Lost", False] == 1
        and len(again.scene.results.games) == 2
    )
    again.click("Open games or episodes")
    again.type_into("File name", str(tmp_path))
    again.click("Open", "mine.json")
    assert again.scene.record.moves() == moves and again.scene.record.outcome.reason == "Fox resigned."


def test_watching_shows_each_players_thoughts_beside_the_truth(window):
    window.click("Watch")
    window.choose("Hounds", "fox-hounds-ddqn")
    window.click(
        "Start watching", "Pause", "To the start" if window.scene.board.ply else "Thinking", "Thinking"
    )
    window.wait(lambda: window.shows("Visits") and window.shows("loses in 22"))
    window.click("Step")
    window.wait(lambda: window.shows("Q-value") and window.shows("wins in 22"))


def test_a_models_files_are_exported_and_it_is_renamed_deleted_and_imported(window, tmp_path):
    run(SMALL, "q-table", "mine")
    window.click("Models", "Details of mine")
    for label in ("Model", "Metrics", "Charts", "Model"):
        window.click(label)
        window.type_into("File name", str(tmp_path / "out"))
        window.click("Save")
    window.click("Replace")
    assert pygame.image.load(tmp_path / "out.png").get_width() > 1000
    assert int(list(csv.DictReader((tmp_path / "out.csv").read_text().splitlines()))[-1]["games"]) >= 200
    window.type_into("Name", "Zoë")
    window.click("Rename", "Delete", "Cancel")
    assert store.find_by_name("Zoë") and not store.find_by_name("mine")
    window.click("Delete", "Delete", "Import")
    assert not store.find_by_name("Zoë")
    window.type_into("File name", str(tmp_path / "out.zip"))
    window.click("Open", "Train more", "Start training")
    window.wait(lambda: window.app.jobs.training.progress.games)
    window.click("Stop and keep", "Details")
    window.wait("out-1")
    assert store.find("out-1").card.settings["start_from"] == "out"


def test_the_kaggle_button_writes_an_agent_and_shows_the_command(window, tmp_path):
    window.click("Models", "Details of connect4-q-table", "Kaggle")
    window.type_into("File name", str(tmp_path / "agent.py"))
    window.click("Save")
    window.wait("kaggle competitions submit")
    assert (tmp_path / "agent.py").stat().st_size > 10**5


def test_runs_are_compared_and_a_tournament_is_played(window, tmp_path):
    window.click("Models", "Compare runs")
    window.click(*(name for name in window.scene.models if name not in window.scene.names))
    assert (
        len(window.scene.names) == len(store.all_models())
        and window.shows("Mistakes")
        and not window.shows("0.1%")
    )
    window.click("Log scale: Mistakes")
    assert window.shows("0.1%") and window.shows("10%")
    window.click("Back", "Tournament", "10 games", "Medium", "Keep the games", "Start")
    window.wait("Rating")
    window.click("Back", "Tournament")
    assert window.shows("1. Hard") and window.shows("± ") and not window.shows(". Medium")
    window.click("Export the table")
    window.type_into("File name", str(tmp_path / "t"))
    window.click("Save", "Review its games")
    window.wait("What to fix")
    assert len(list(csv.DictReader((tmp_path / "t.csv").read_text().splitlines()))) == 12
    assert len(window.scene.reading.lines) == 60


@pytest.mark.parametrize("size", [(800, 600), (1920, 1080), (3840, 2160)])
def test_no_text_is_cut_short_and_no_control_is_off_screen(size):
    window = Driver(size)
    journeys = (
        "Play|How to play|Back|Start game|Resign|Yes, resign|Review the game|Back|Back",
        "Connect X|How to play|Back|Back",
        "Watch|Start watching|Thinking|Back|Back|Games|Back|Settings|Keys|Back|Back",
        "Models|Details of connect4-alphazero|Back|Tournament|Back|Back",
        "Train|Q-table|Start training|Stop and keep|Train another|Back",
        "Models|Details of connect4-q-table|Train more|Cancel|Settings|Report|Back|Back|Add an "
        "agent|Cancel|Back",
        "Train|Advanced|Settings: Exploration|Studies|New study|Try a setting|Back|Published "
        "experiments|Back|Back|Back",
        "Learn|Solve puzzles|Back|Back|Analyse|Show threats|Set up|Back|Play on from here|Cancel|Back",
    )
    for step in "|".join(journeys[: 1 if size[0] > 2000 else None]).split("|"):
        window.click(step)
        window.wait(lambda: window.app.ui.targets)
        assert window.cut_short == [], step
        assert all(map(window.app.ui.area.contains, window.app.ui.targets.values())), step
    window.close()


def test_each_state_of_a_run_fits_the_smallest_window(monkeypatch):
    """The journeys above meet only those states that the machine's pace brings about."""
    saved = threading.Event()
    monkeypatch.setattr("ai.training.job.train", lambda *_: saved.wait(60) and None)
    window = Driver((800, 600))

    def fits(text):
        window.wait(text)
        return window.cut_short == []

    window.click("Train", "Q-table", "Start training")
    assert fits("Getting ready")
    window.app.jobs.training.progress = Progress(0.1, 5000, 123_456_789, devices_in_words("GPU"))
    assert fits("12 h 30 min left")
    window.click("Pause")
    assert fits("Paused")
    window.click("Stop and keep")
    assert fits("Saving")
    saved.set()
    assert fits("Nothing to keep")
    window.close()
