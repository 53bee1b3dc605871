import itertools

import numpy as np
import pyspiel
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.base import is_over, payoffs
from game.catalog import load_game
from game.connectx import planes
from game.errors import IllegalMoveError, NotationError, UserError
from game.record import Record

GAME = load_game("connectx")


def test_positions_per_ply_match_the_published_counts():
    """OEIS A212693, with the finished games among them."""
    states, counts = GAME.start()[None], []
    for _ in range(9):
        states = GAME.children(states)[2]
        states = states[np.unique(GAME.keys(states), return_index=True)[1]]
        counts.append((len(states), is_over(states).sum()))
    assert counts == [
        *((7, 0), (49, 0), (238, 0), (1120, 0), (4263, 0), (16422, 0)),
        *((54859, 728), (184275, 1892), (558186, 19412)),
    ]


@pytest.mark.parametrize(
    "size", [(7, 6, 4), (4, 4, 3), (3, 3, 3), (9, 7, 5), (4, 12, 4), (12, 4, 6), (16, 16, 5)]
)
def test_random_games_agree_with_openspiel(size, rng):
    game = load_game("connectx:{}x{}x{}".format(*size))
    peer = pyspiel.load_game("connect_four", dict(zip(("columns", "rows", "x_in_row"), size, strict=True)))
    for _ in range(60):
        states, theirs = game.start()[None], peer.new_initial_state()
        while not theirs.is_terminal():
            assert np.flatnonzero(game.legal(states)[0]).tolist() == theirs.legal_actions()
            actions = game.random_moves(states, rng)
            states = game.step(states, actions)
            theirs.apply_action(int(actions[0]))
        assert is_over(states)[0] and payoffs(states, 0)[0] == theirs.returns()[0]


@given(st.integers(3, 16), st.integers(3, 16), st.integers(2, 7), st.integers(0, 10**6))
def test_line_planes_agree_with_counting_cells(columns, rows, length, seed):
    length = min(length, max(columns, rows))
    game, rng = load_game(f"connectx:{columns}x{rows}x{length}"), np.random.default_rng(seed)
    record = Record(game)
    while not record.outcome:
        record.play(game.random_moves(record.state[None], rng)[0])
    ply = rng.integers(len(record.actions))
    pieces, expected = game.pieces(record.states[ply]), np.zeros((rows, columns, 6))
    for x, y, (east, north), player in itertools.product(
        range(columns), range(rows), planes.DIRECTIONS, (0, 1)
    ):
        line = [(x + east * step, y + north * step) for step in range(length)]
        empty = [cell for cell in line if cell not in pieces]
        fits = line[-1][0] < columns and 0 <= line[-1][1] < rows
        if fits and len(empty) <= 3 and all(pieces[cell] == player for cell in line if cell in pieces):
            for column, row in empty:
                expected[row, column, 2 * (len(empty) - 1) + player] = 1
    observed = game.encoding("full").observe(record.states[ply][None])[0]
    assert np.array_equal(observed[..., planes.SHORT : planes.LANDING], expected)


def test_the_winning_line_is_reported():
    outcome = GAME.outcome(GAME.parse_position("1122334"))
    assert outcome.winner == 0 and sorted(outcome.cells) == [(0, 0), (1, 0), (2, 0), (3, 0)]


def test_wide_boards_use_commas():
    wide = load_game("connectx:12x6x4")
    assert wide.pieces(wide.parse_position("10, 4,4")) == {(9, 0): 0, (3, 0): 1, (3, 1): 0}
    assert wide.pieces(wide.parse_position("11")) == {(10, 0): 0}
    with pytest.raises(NotationError, match="commas"):
        wide.parse_position("4453")


@pytest.mark.parametrize(
    ("position", "error", "cause"),
    [
        ("48", NotationError, "'8' is not a column"),
        ("40", NotationError, "'0' is not a column"),
        ("4 4 5 3", NotationError, "spaces"),
        ("4444444", IllegalMoveError, "full"),
        ("12121212", IllegalMoveError, "over"),
        ("1" * 10**5, NotationError, "more moves"),
    ],
    ids=range(6),
)
def test_bad_positions_name_the_cause(position, error, cause):
    with pytest.raises(error, match=cause):
        GAME.parse_position(position)


@pytest.mark.parametrize(
    "name",
    [
        "chess",
        "connectx:2x6x4",
        "connectx:7x17x4",
        "connectx:7x6x8",
        "connectx:7x6x1",
        "connectx:7x6",
        "fox-hounds:b8",
    ],
)
def test_bad_games_are_refused(name):
    with pytest.raises(NotationError):
        load_game(name)


@given(
    st.sampled_from(["connectx", "connectx:12x6x4", "fox-hounds"]),
    st.text("0123456789abfh,- ²٣\0", max_size=24),
)
def test_any_text_is_a_position_or_a_one_line_error(name, text):
    game = load_game(name)
    try:
        assert game.parse_position(text).shape == game.start().shape
    except UserError as error:
        assert "\n" not in str(error)
