"""Puzzles, lessons, the analysis board and the opponents that adapt, through the real interface."""

import json

import pygame
import pytest

from ai.games.catalog import profile_of, require_solver
from game.catalog import load_game
from game.files import write_document
from game.folders import games_folder
from game.record import Record
from game.saved import SavedGame
from ui.controllers.exercise import Stage
from ui.controllers.play import Pairing
from ui.controllers.progress import Blunder, Progress
from ui.scenes.play import PlayScene

CONNECT4 = load_game("connectx")


def make_move(window, action):
    source, target = window.scene.game.move_cells(window.scene.record.state, action)
    window.drag(window.cell(source or target), window.cell(target))


def solve(window):
    scene, game = window.scene, window.scene.game
    while True:
        window.wait(lambda: scene.exercise.stage is not Stage.CHECKING and scene.board.at_rest(window.app.ui))
        if scene.exercise.stage is Stage.SOLVED:
            return
        state = scene.record.state[None]
        make_move(window, int(game.moves(state)[0, require_solver(game).move_values(state)[0].argmax()]))


@pytest.mark.parametrize("name", ["connectx", "fox-hounds"])
def test_the_course_is_played_on_the_board_and_remembered(window, name):
    game = load_game(name)
    window.click("Learn", game.title)
    for lesson in (lessons := [lesson for lesson in profile_of(game).coaching().course if lesson.moves]):
        window.click(lesson.title)
        solve(window)
        window.click("Done")
    assert sorted(Progress.load()[0].standing(name).lessons) == sorted(lesson.title for lesson in lessons)


def test_puzzles_move_the_rating_and_a_blunder_comes_back_until_it_is_put_right(window):
    write_document(
        games_folder() / "lost.json", SavedGame.of(Record.at(CONNECT4, "1212137"), ("easy", "human"))
    )
    window.click("Learn", "Connect X")
    window.wait("of your own")
    window.click("Solve puzzles", "Show the move")
    met, ratings = [window.scene.source], []
    for _ in range(7):
        solve(window)
        window.click("Next")
        met.append(window.scene.source)
        ratings.append(Progress.load()[0].standing("connectx").rating)
    positions = [source.position for source in met if isinstance(source, Blunder)]
    assert positions.count(met[0].position) == 2 and not Progress.load()[0].standing("connectx").blunders
    assert ratings == sorted(ratings) and ratings[-1] > 1000


def test_the_editor_says_what_is_wrong_and_analysis_keeps_variations(window):
    window.click("Analyse", "Set up", "Connect X")
    cell = window.scene.view.cell_area
    window.drag(cell((3, 2)), cell((3, 2)))
    assert "Analyse" not in window.app.ui.targets and window.shows("column 4")
    for place in ((3, 2), (3, 0)):
        window.drag(cell(place), cell(place))
    window.click("Analyse")
    window.wait("Red wins in")
    for column in (3, 2):
        window.click_cell((column, 5))
        window.press(pygame.K_LEFT)
    window.click("Follow 4")
    assert window.scene.record.moves()[-1] == "4"
    window.click("A model's view")
    window.wait("Prior")


def test_teaching_stops_at_a_blunder(window):
    window.click("Settings", "Back")
    window.app.preferences.teaching = True
    window.app.push(PlayScene(window.app, Record.at(CONNECT4, "12121"), Pairing(("easy", "human"))))
    window.wait("Your move")
    window.click_cell((6, 0))
    window.wait("That is a blunder")
    window.click("Take back")
    assert len(window.scene.record.actions) == 5 and window.shows("Your move")


def test_match_me_eases_after_a_loss_and_two_people_swap_sides(window):
    window.click("Play", "Connect X")
    window.choose("Opponent", "Match me")
    window.click("Start game")
    before = window.scene.players
    window.wait("Your move")
    window.click_cell((0, 0))
    window.click("Resign", "Yes, resign", "Rematch")
    assert set(window.scene.players) - {"human"} != set(before) - {"human"} and max(
        window.scene.players
    ) < max(before)
    window.app.replace(PlayScene(window.app, Record(CONNECT4), Pairing(("human", "human"), ("Ada", "Bo"))))
    window.send()
    for column in (0, 1, 0, 1, 0, 1, 0):
        window.click_cell((column, 5))
    window.wait("Ada wins")
    window.click("Rematch")
    assert window.scene.play.pairing.names == ("Bo", "Ada") and window.shows("Ada · 1")


def test_the_puzzles_command(foxfour):
    puzzles = json.loads(foxfour("puzzles fox-hounds --count 3 --seed 1 --json")[1])
    assert len(puzzles) == 3 and list(puzzles[0]) == ["position", "solution", "theme", "rating"]
