import numpy as np
import pytest

from game.base import is_over, payoffs
from game.catalog import load_game
from game.errors import IllegalMoveError, NotationError

GAME = load_game("fox-hounds")


def test_move_sequences_and_reachable_positions_match_the_known_counts():
    states, paths = GAME.start()[None], np.ones(1)
    sequences, seen = [], [GAME.keys(states)]
    while len(states):
        parents, _, states = GAME.children(states)
        keys, first, which = np.unique(GAME.keys(states), return_index=True, return_inverse=True)
        states, paths = states[first], np.bincount(which, paths[parents])
        sequences.append(paths.sum())
        seen.append(keys)
    assert sequences[:12] == [1, 7, 28, 172, 387, 2349, 9361, 56712, 152954, 924580, 3556683, 21913927]
    assert len(np.unique(np.concatenate(seen))) == 839_347


def test_random_hounds_beat_a_random_fox_one_time_in_ten(rng):
    states, wins = GAME.start()[None].repeat(50_000, axis=0), 0
    while len(states):
        states = GAME.step(states, GAME.random_moves(states, rng))
        wins += (payoffs(states, 1) > 0).sum()
        states = states[~is_over(states)]
    assert wins / 50_000 == pytest.approx(0.0993, abs=0.004)


@pytest.mark.parametrize(
    ("name", "position", "winner", "reason"),
    [
        ("fox-hounds", "d1 b1,f1,h1,c2 h", 0, "far side"),
        ("fox-hounds", "c2 b3,d3,f3,h3 h", 0, "past every hound"),
        ("fox-hounds", "d5 a8,c8,e8,g8 f", 0, "past every hound"),
        ("fox-hounds", "g8 a8,c8,e8,h7 h", 0, "no move left"),
        ("fox-hounds", "a8 b7,d1,f1,h1 f", 1, "trapped"),
        ("fox-hounds:2v7", "a8,g8 b7,f7,h7,b1,d1,f1,h1 f", 1, "Both foxes"),
        ("fox-hounds:2v7", "a8,c2 b7,f7,h7,b3,d3,f3,h3 h", 0, "A fox slipped"),
    ],
)
def test_endings(name, position, winner, reason):
    game = load_game(name)
    outcome = game.outcome(game.parse_position(position))
    assert outcome.winner == winner and reason in outcome.reason


@pytest.mark.parametrize(
    ("name", "position"),
    [
        ("fox-hounds", "b3 d3,f5,h5,d5 f"),
        ("fox-hounds", "a8 b7,d1,f1,h1 h"),
        ("fox-hounds:2v7", "a8,g8 b7,f7,h5,b1,d1,f1,h1 f"),
    ],
)
def test_near_endings_go_on(name, position):
    game = load_game(name)
    assert game.outcome(game.parse_position(position)) is None


def test_positions_are_read_as_people_type_them():
    assert np.array_equal(GAME.parse_position("  A8\tB1, d1 ,F1,h1  F\r"), GAME.start())


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ("a8 b1,d1,f1,h1", "not a position"),
        ("a8 b1,d1,f1 f", "1 against 3"),
        ("a1 b1,d1,f1,h1 f", "dark square"),
        ("z9 b1,d1,f1,h1 f", "not a square"),
        ("b1 b1,d1,f1,h1 f", "two pieces"),
    ],
)
def test_bad_positions_name_the_cause(position, cause):
    with pytest.raises(NotationError, match=cause):
        GAME.parse_position(position)


def test_unreadable_and_illegal_moves_are_different_errors():
    with pytest.raises(NotationError):
        GAME.read_move("a8")
    with pytest.raises(IllegalMoveError):
        GAME.read_move("a8c6")


def test_biel_sees_64_numbers_and_names_each_hound():
    encoding = GAME.encoding("biel")
    states = GAME.step(GAME.start()[None], np.array([GAME.read_move("a8b7")]))
    board = encoding.observe(states).reshape(8, 8)
    assert (
        board[1, 1] == -1 and board[7].tolist() == [0, 1, 0, 2, 0, 3, 0, 4] and np.count_nonzero(board) == 5
    )
    assert (encoding.output_count(0), encoding.output_count(1)) == (4, 8)
    assert encoding.legal(states)[0].tolist() == [True] * 7 + [False]
    assert encoding.outputs(states, np.array([[GAME.read_move("f1g2")]])) == 5
    assert encoding.legal(GAME.start()[None])[0].tolist() == [False, False, False, True, *[False] * 4]


def test_the_relative_view_is_the_same_one_rank_up_and_mirrored():
    encoding = GAME.encoding("relative")
    states = np.stack([GAME.parse_position(text) for text in ("c4 b1,d1,e2,h1 h", "f5 g2,e2,d3,a2 h")])
    low, high = encoding.observe(states)
    assert np.array_equal(low[..., :-1], high[..., :-1]) and not np.array_equal(low, high)
    assert np.array_equal(*encoding.legal(states))
    assert np.array_equal(
        *encoding.outputs(states, np.array([[GAME.read_move("e2d3")], [GAME.read_move("d3e4")]]))
    )
