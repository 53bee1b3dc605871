"""The journeys that a person makes, through the real interface."""

import subprocess
import sys
import time

import pygame

from ai.cancel import CancelledError
from ai.models import store
from game.folders import PROGRAM
from tests.ui.driver import Driver


def play_to_the_end(window):
    record = window.scene.record
    while not record.outcome:
        window.wait(lambda: window.shows("Your move") or record.outcome)
        if not record.outcome:
            for cell in filter(
                None, record.game.move_cells(record.state, record.game.moves(record.state[None])[0, 0])
            ):
                window.click_cell(cell)


def test_the_first_screen_needs_no_slow_library():
    slow = "{'numba', 'keras', 'tensorflow', 'pydantic', 'pygame_gui', 'matplotlib'}"
    script = f"import sys, ui.window; ui.window.draw_unseen(); print({slow} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=PROGRAM, text=True).endswith("set()\n")


def test_two_clicks_to_a_game_with_clicks_drags_takeback_resignation_and_rematch(window):
    window.click("Play", "Start game")
    record = window.scene.record
    for illegal in ((0, 0), (1, 0), (2, 5)):
        window.click_cell(illegal)
    window.drag(window.cell((0, 7)), window.cell((2, 5)))
    assert record.moves() == []
    window.click_cell((1, 6))
    window.wait("Your move")
    window.drag(window.cell((1, 6)), window.cell((2, 5)))
    window.wait("Your move")
    assert record.moves()[::2] == ["a8b7", "b7c6"] and len(record.actions) == 4
    window.click("Take back")
    assert len(record.actions) == 2
    window.click("Resign", "Yes, resign")
    assert window.shows("You lose") and window.shows("Fox resigned.")
    window.click("Rematch")
    assert window.scene.record.moves() == [] and window.shows("Your move")


def test_the_hounds_side_is_played_to_a_result_with_its_reason(window):
    window.click("Play", "e8", "Hounds")
    window.choose("Opponent", "Hard")
    window.click("Start game")
    play_to_the_end(window)
    assert (
        window.scene.record.moves()[0][:2] == "e8" and window.shows("You lose") and window.shows("The fox ")
    )


def test_two_people_on_another_board_and_the_choice_is_remembered(window):
    window.click("Play", "Connect X", "Columns: more", "In a row: fewer")
    window.choose("Opponent", "Another person")
    window.click("Start game")
    for column in (7, 0, 7, 0):
        window.click_cell((column, 3))
    window.press(pygame.K_LEFT, pygame.K_8)
    assert len(window.scene.record.actions) == 4  # no move while looking back
    window.press(pygame.K_END, pygame.K_8)
    assert window.shows("Player 1 wins") and window.shows("Red has 3 in a row.")
    preferences = Driver().app.preferences
    assert (preferences.game, preferences.opponent) == ("connectx:8x6x3", "human")


def test_leaving_a_game_cancels_the_thinking(window, monkeypatch):
    cancelled = []

    def think_forever(_player, _states, _rng, cancel):
        while not cancel.is_set():
            time.sleep(0.01)
        cancelled.append(True)
        raise CancelledError

    monkeypatch.setattr("ai.players.levels.LevelPlayer.rate", think_forever)
    window.click("Play", "Hounds", "Start game")
    window.wait("Thinking…")
    window.click("Back")
    window.wait(lambda: cancelled == [True])


def test_watching_keeps_score_over_different_games_and_pauses_and_steps(window):
    window.click("Watch")
    window.choose("Fox", "fox-hounds-ddqn")
    window.choose("Hounds", "fox-hounds-ddqn")
    window.click("Start watching", "Fastest")
    record, games = window.scene.record, set()
    for number in (1, 2, 3):
        while window.scene.series.results[1] < number:
            time.sleep(0.001)
            window.app.tick(window.surface, [], window.now, forgiving=False)
            window.now += 0.03
        games.add(tuple(record.actions))
    window.send(seconds=0)
    assert len(games) > 1 and min(map(len, games)) > 10 and window.shows("3 wins") and window.shows("0 wins")
    window.wait(lambda: len(record.actions) == 3 or len(record.actions) == 4)
    window.click("Pause")
    plies = len(record.actions)
    window.send(seconds=60)
    assert len(record.actions) == plies
    window.click("Step")
    window.wait(lambda: len(record.actions) == plies + 1)
    window.send(seconds=60)
    assert len(record.actions) == plies + 1


def test_training_goes_on_during_a_game_and_its_result_can_be_played(window):
    window.click("Train")
    window.type_into("Name", "<b>Zoë")
    assert window.shows("<b>Zoë")
    window.click("Start training")
    assert window.shows("cannot be a name") and window.app.jobs.training is None
    window.type_into("Name", "Zoë & co")
    window.click("Advanced")
    window.type_into("width", "64")
    window.click("Start training")
    job = window.app.jobs.training
    window.wait(lambda: job.progress.games and window.shows("Exploration"))
    for text in ("Wins against random", "Loss", "Games a second", "Ways through", "left"):
        window.wait(text)

    window.click("See a fox get through")
    assert window.shows("A way through") and window.scene.record.outcome.winner == 0
    window.click("Back", "Pause")
    assert job.paused and window.shows("Paused")
    window.click("Resume", "Back", "Play", "Start game")
    games = job.progress.games
    window.click_cell((1, 6))
    window.wait(lambda: window.shows("Your move") and job.progress.games > games)

    window.click("Show training", "Stop and keep", "Play against it")
    play_to_the_end(window)
    assert window.shows("Zoë & co") and store.find("Zoë & co").card.settings["width"] == 64


def test_unbeatable_hounds_are_celebrated(window):
    from ai.training.plan import Plan

    settings = store.find("fox-hounds-ddqn").card.settings
    changes = {"start_from": "fox-hounds-ddqn", "width": settings["width"], "depth": settings["depth"]}
    window.app.jobs.start_training(Plan("fox-hounds", "ddqn", "heir", games=1, changes=changes))
    window.click("Train")
    window.wait("Finished")
    assert window.shows("Unbeatable!")


def test_a_failure_in_the_thread_is_shown_with_its_cause(window, monkeypatch):
    def fail(*_):
        raise MemoryError("the table is too large")

    monkeypatch.setattr("ai.learners.q_learning.QTableLearner.step", fail)
    window.click("Train", "Q-table", "Start training")
    window.wait("Training failed")
    assert window.shows("the table is too large")


def test_closing_the_window_saves_training_first(window):
    window.click("Train", "Q-table", "Start training")
    window.wait(lambda: window.app.jobs.training.progress.games)
    window.send(pygame.Event(pygame.QUIT))
    window.wait(lambda: window.app.finished)
    assert store.find("my-model-1").card.games >= window.app.jobs.training.progress.games


def test_damaged_files_are_named_and_the_rest_works(window, home):
    (home / "runs" / "broken").mkdir(parents=True)
    (home / "runs" / "broken" / "model.json").touch()
    (home / "settings.json").write_text("{oops")
    window.click("Play")
    window.wait("settings could not be read")
    assert (home / "settings.damaged-1.json").read_text() == "{oops"
    window.click("OK", "Back", "Models")
    window.wait("Model 'broken' cannot be opened")
    window.click("Play connect4-q-table")
    play_to_the_end(window)
    assert window.shows("Rematch")


def test_a_missing_shipped_model_is_named(window, monkeypatch, tmp_path):
    monkeypatch.setattr(store, "SHIPPED", tmp_path)
    window.click("Play", "Hounds", "Start game")
    window.wait("'fox-hounds-alphazero' cannot be opened")
    window.click("Back")
    window.choose("Opponent", "Tree search")
    window.click("Start game")
    window.wait("Your move")


def test_the_keyboard_reaches_the_controls(window):
    window.press(*[pygame.K_TAB] * 8, pygame.K_RETURN)
    window.wait("Animations")
    window.press(pygame.K_TAB, pygame.K_TAB, pygame.K_TAB, pygame.K_SPACE)
    assert not window.app.preferences.animations
    window.press(pygame.K_ESCAPE)
    assert window.shows("Fox & Four")
