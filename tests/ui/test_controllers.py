"""What goes on behind the screens, without them."""

import time

import pytest

from game.catalog import load_game
from game.errors import UserError
from game.record import Record
from game.saved import read_game
from ui.controllers import library
from ui.controllers.pasting import read_pasted
from ui.controllers.play import Pairing, Play
from ui.controllers.results import Results
from ui.controllers.watch import Series

GAME = load_game("connectx")


def until(condition, update):
    for now in range(1, 20_000):
        if condition():
            return
        update(now)
        time.sleep(0.002)
    raise AssertionError("it never came about")


def test_the_computer_answers_and_every_change_is_saved():
    play = Play(Record(GAME), Pairing(("human", "rules")), 0)
    play.move(3, 0)
    until(lambda: play.persons_turn, play.update)
    assert len(read_game(library.game_files()[0])[0].moves) == 2
    play.take_back(0)
    [path] = library.game_files()
    assert (read_game(path)[0].moves, read_game(path)[0].takebacks) == ([], 1) and library.is_unfinished(path)


def test_the_record_counts_games_from_the_start_and_keeps_help_apart():
    for position, helped in (("-", False), ("-", True), ("121212", False)):
        play = Play(Record.at(GAME, position), Pairing(("human", "expert")), 0)
        if helped:
            play.note_help()
        for column in [0, 1, 0, 1, 0, 1, 0][len(play.record.actions) :]:
            play.move(column, 0)
    results = Results()
    assert len(results.games) == 3
    assert [results.tally["connectx", "expert", "Won", helped] for helped in (False, True)] == [1, 1]


def test_a_series_keeps_score_and_counts_its_different_games():
    series = Series(Record(GAME), ("rules", "random"), 0)
    until(lambda: series.game_number == 4, series.update)
    assert sum(series.results.values()) == len(series.courses) == 3


@pytest.mark.parametrize(
    ("text", "game"),
    [
        ("d1 d2 e1", "connectx:7x6x4"),
        ("https://example.org/?pos=4453", "connectx:7x6x4"),
        (".....\r\n.....\r\n.....\r\n..x..\r\n", "connectx:5x4x4"),
        ("connectx:9x7x5 5546", "connectx:9x7x5"),
        ("a8,g8 b1,d1,f1,h1,c2,e2,g2 f", "fox-hounds:2v7"),
    ],
)
def test_a_paste_finds_its_game(text, game):
    assert read_pasted(text, "fox-hounds").game.name == game


@pytest.mark.parametrize(("text", "cause"), [("d1 d1", "would land on d2"), ("a8 b1,d1 f", "1 against 2")])
def test_a_bad_paste_gets_the_error_of_its_own_game(text, cause):
    for beside in ("fox-hounds", "connectx"):
        with pytest.raises(UserError, match=cause):
            read_pasted(text, beside)
