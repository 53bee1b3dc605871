"""Positions as people have them."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.catalog import load_game
from game.episode import kaggle_board
from game.errors import UserError
from game.lines import PositionReader
from game.record import Record

GAME = load_game("connectx")
STATE = GAME.parse_position("4453")
CELLS = kaggle_board(GAME, STATE)


def read(text, game=GAME):
    reader = PositionReader(game)
    return [entry.state.tolist() for entry in [*reader.read(text.splitlines()), *reader.finish()]]


def drawn(marks=".XO", between="", edge="", cells=CELLS):
    return "\n".join(
        edge + between.join(marks[c] for c in cells[row : row + 7]) + edge for row in range(0, 42, 7)
    )


@pytest.mark.parametrize(
    "text",
    [
        *("4453", "4,4, 5,3", "4453 -2", "4453 -2 1500 320", "4453 -5 -5 -2 -3 -4 -2 -2", "4453 # a note"),
        *("4453 -2 -5 -5 -2 -3 -4 -2 -2", "d1 d2 e1 c1", "D1, D2, E1, C1", "d d e c", "ddec"),
        *("https://example.org/en/?pos=4453", "example.org/?a=1&pos=4453#top"),
        *(
            json.dumps(CELLS),
            json.dumps({"step": 4, "board": CELLS, "mark": 1}),
            repr({"mark": 1, "board": CELLS}),
        ),
        *(" ".join(map(str, CELLS)), json.dumps([CELLS[row : row + 7] for row in range(0, 42, 7)])),
        *(
            drawn(),
            drawn("-ry", " "),
            drawn("012"),
            drawn("012", " "),
            drawn(" XO", " | ", "|"),
            drawn("⚪🔴🟡"),
        ),
        *(drawn().replace("\n", "/"), "1 2 3 4 5 6 7\n" + drawn(".XO", " ") + "\n+-------------+"),
        ",".join("bxo"[CELLS[7 * (5 - row) + column]] for column in range(7) for row in range(6)) + ",loss",
    ],
)
def test_every_notation_gives_the_same_position(text):
    assert read(text) == [STATE.tolist()] and read(f"{text}\n\n{text}\n{text}") == [STATE.tolist()] * 3
    assert (GAME.parse_position(text) == STATE).all()


def test_columns_can_count_from_0():
    game = GAME.counting_from(0)
    assert read("3342\nd1 d2 e1 c1\n?pos=4453\n" + drawn("012"), game) == [STATE.tolist()] * 4
    assert game.format_move(0) == "0" and GAME.format_move(0) == "1"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("4 5", "could be moves, or one move and its score"),
        ("1 2 1 2 1 2 7 7 6", "could be moves"),
        ("44 53", "spaces between its moves"),
        ("4453 hello", "is no score"),
        ("3302", "--first-column 0"),
        ("d1 d1", "would land on d2"),
        ("d1 k1", "not a column from a to g"),
        ("https://example.org/", "lacks"),
        ("[0, 1, 2]", "has 3 cells"),
        (json.dumps({"board": CELLS, "mark": 2}), "player 1's turn"),
        ("\n".join(reversed(drawn().split())), "nothing under it; the top row comes first"),
        ("\n".join(drawn().split()[1:]), "7 columns and 5 rows"),
        (drawn(".ab"), "whether 'b' or 'a' began"),
        ("......./" * 5 + "xxx...o", "Red has 3 discs and Yellow 1"),
        ("......./" * 4 + "x....../o......", "no order of moves"),
        ("......./" * 4 + "oooo.../xxxx...", "both sides have 4"),
        ("......./" * 4 + "ooo..../xxxx..o", "Red has 4 in a row"),
        ("......./x....../x....../x....../x....../o.o.o..", "no order"),
    ],
)
def test_what_is_impossible_or_ambiguous_is_refused_with_its_cause(text, cause):
    with pytest.raises(UserError, match=f"line 1: .*{cause}"):
        read(text)


def test_a_fox_at_the_bottom_is_refused():
    for side in "fh":
        with pytest.raises(UserError, match="no game reaches"):
            read(f"d1 a8,c8,e8,g8 {side}", load_game("fox-hounds"))


@given(st.integers(3, 9), st.integers(3, 8), st.lists(st.integers(0, 99), max_size=72))
def test_any_position_of_a_game_is_read_back_from_its_grid_and_played_on(columns, rows, choices):
    record = Record(game := load_game(f"connectx:{columns}x{rows}x3"))
    for choice in choices:
        if not record.outcome:
            legal = game.legal(record.state[None])[0].nonzero()[0]
            record.play(legal[choice % len(legal)])
    again = Record.typed(game, json.dumps(kaggle_board(game, record.state)))
    assert again.state.tolist() == record.state.tolist() == game.parse_position(again.position(0)).tolist()
