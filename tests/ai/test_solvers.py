import threading

import numpy as np
import pytest

from ai.cancel import NEVER, Cancel, CancelledError, Deadline, OutOfTimeError
from ai.coach.analyst import Analyst
from ai.coach.judgement import Judgement
from ai.coach.review import review_game
from ai.games.catalog import require_solver
from ai.judge.mistakes import practice_positions
from ai.players.base import best_moves
from ai.players.catalog import make_player
from ai.solvers.connectx import bitboards
from ai.solvers.connectx.solver import ConnectXSolver
from game.base import is_over, payoffs, to_move
from game.catalog import load_game
from game.record import Record
from tests.ai.helpers import positions

FOX, CONNECT4 = load_game("fox-hounds"), load_game("connectx")


def positions_after(game, plies, count, rng):
    """Of random games in which nobody takes a win."""
    states = game.start()[None].repeat(count, axis=0)
    for _ in range(plies):
        parents, _, children = game.children(states)
        order = rng.permutation(np.flatnonzero(~is_over(children)))
        states = children[order[np.unique(parents[order], return_index=True)[1]]]
    return states


def brute_force(game, states):
    """Every position below, with nothing but the rules. Returns Pons's scores and game lengths."""
    if not len(states):
        return np.zeros((2, 0), np.int64)
    over, empty = is_over(states), game.max_plies - len(game.pieces(states[0]))
    parents, _, children = game.children(states)
    _, first, same = np.unique(game.keys(children), return_index=True, return_inverse=True)
    below, lengths = brute_force(game, children[first])[:, same]
    scores = np.where(over, payoffs(states, to_move(states)) * (1 + empty // 2), -99)
    np.maximum.at(scores, parents, -below)
    plies = np.zeros(len(states), np.int64)
    best = -below == scores[parents]
    plies[parents[best]] = lengths[best] + 1
    return np.stack([scores, plies])


@pytest.mark.parametrize(
    ("size", "plies", "words"),
    [
        ("4x4x4", 2, 2),
        ("5x5x4", 14, 2),
        ("3x7x4", 10, 2),
        ("9x7x4", 53, 1),
        ("16x3x16", 40, 1),
        ("16x16x16", 248, 1),
        ("11x6x4", 56, 1),
        ("4x4x4", 2, 1),
        ("5x4x4", 9, 1),
        ("4x5x4", 8, 1),
        ("5x5x4", 14, 1),
        ("3x7x4", 10, 1),
        ("7x6x4", 29, 1),
        ("8x7x4", 43, 1),
        ("4x3x3", 1, 1),
        ("3x3x2", 1, 1),
        ("3x15x5", 36, 1),
    ],
)
def test_connect_x_agrees_with_brute_force(size, plies, words, rng):
    game = load_game(f"connectx:{size}")
    solver = ConnectXSolver(game, book=False, threads=2, megabytes=1, least_words=words)
    for ply in (plies, plies + 1):
        states = positions_after(game, ply, 60, rng)
        states = np.concatenate([states, game.children(positions_after(game, ply - 1, 5, rng))[2]])
        scores, lengths = brute_force(game, states)
        assert len(states) > 10 and solver.scores(states).tolist() == scores.tolist()
        assert solver.plies(states, scores).tolist() == lengths.tolist()


def test_a_short_win_on_a_wide_board_takes_few_nodes():
    for size, position, score in (("9x6x4", "766578", None), ("16x16x4", "8,8,9,9", 125)):
        solver = ConnectXSolver(game := load_game(f"connectx:{size}"), threads=1, megabytes=16)
        values = solver.values(states := positions(game, position))
        assert (
            solver.plies(states, values)[0] <= 12
            and solver.engine.nodes < 500_000
            and score in (None, values[0])
        )


def test_bitboards_hold_the_same_position_as_the_rules(rng):
    game = load_game("connectx:8x7x4")
    board = bitboards.board_of(game.rules)
    for state in game.children(positions_after(game, 31, 20, rng))[2]:
        own, other = bitboards.discs_of(board, state)
        assert bitboards.has_line(board, other) == is_over(state)
        assert np.array_equal(bitboards.states_of(board, own, other)[0, 2:], state[2:])


@pytest.mark.parametrize(
    ("book", "threads", "rows"), [(True, 1, slice(0, 1200, 40)), (False, 3, slice(1200, None, 8))]
)
def test_connect_four_agrees_with_bitbullys_scores(book, threads, rows):
    states, move_values = (array[rows] for array in practice_positions(CONNECT4))
    assert require_solver(CONNECT4, book, threads).scores(states).tolist() == move_values.max(axis=1).tolist()


def test_the_first_player_wins_connect_four_only_in_the_centre():
    assert require_solver(CONNECT4).move_values(CONNECT4.start()[None]).tolist() == [
        [-2, -1, 0, 1, 0, -1, -2]
    ]


def test_a_hard_position_can_be_given_up_or_cancelled_and_perfect_then_estimates(rng):
    game = load_game("connectx:9x6x4")
    solver, cancel, start = require_solver(game), Cancel(), game.start()[None]
    with pytest.raises(OutOfTimeError):
        solver.values(start, Deadline(0.05, NEVER))
    threading.Timer(0.05, cancel.set).start()
    with pytest.raises(CancelledError):
        solver.values(start, cancel)
    perfect = make_player(game, "perfect", seconds=0.05)
    assert perfect.choose(positions(game, "-", "121212"), rng)[1] == 0 and perfect.estimates == 1
    assert "the score is from -" in solver.progress()


def test_perfect_plays_a_best_move_and_varies_among_equals(rng):
    states, move_values = (array[1200::16] for array in practice_positions(CONNECT4))
    perfect = make_player(CONNECT4, "perfect", seconds=30)
    chosen = perfect.rate(states, rng).argmax(axis=1)
    assert np.array_equal(move_values[np.arange(len(states)), chosen], move_values.max(axis=1))
    assert set(perfect.choose(positions(CONNECT4, *["4433"] * 20), rng)) == {1, 4}


def test_a_lost_fox_sets_traps(rng):
    """The hounds play a random winning move, but one time in twenty any move. Lasting longest wins 46.8%."""
    fox, solver, states, wins = (
        make_player(FOX, "perfect"),
        require_solver(FOX),
        FOX.start()[None].repeat(20_000, 0),
        0,
    )
    while len(states):
        slipping = rng.random((len(states), 1)) < 0.05
        ratings = (
            np.where(slipping, 0, np.sign(solver.move_values(states)))
            if states[0, 0]
            else fox.rate(states, rng)
        )
        states = FOX.step(states, best_moves(FOX, states, ratings, rng))
        wins, states = wins + (payoffs(states, 0) > 0).sum(), states[~is_over(states)]
    assert 0.55 < wins / 20_000 < 0.58


def test_two_foxes_obey_the_rules_and_the_start_is_settled(rng):
    game = load_game("fox-hounds:2v7")
    solver, states = require_solver(game), game.start()[None].repeat(300, axis=0)
    assert solver.scores(states[:1]).tolist() == [-1]
    while len(states):
        values = solver.move_values(states)
        assert np.array_equal(solver.values(states), values.max(axis=1))
        careless = rng.random((len(states), 1)) < 0.1
        states = game.step(states, best_moves(game, states, np.where(careless, 0, values), rng))
        over = states[is_over(states)]
        assert np.array_equal(solver.values(over), payoffs(over, to_move(over)))
        states = states[~is_over(states)]


def test_the_analyst_finds_the_moves_that_changed_the_result():
    record = Record(FOX, map(FOX.read_move, ["a8b7", "f1g2", "b7c6"]))
    [point] = review_game(record.up_to(2)).turning_points
    assert point.ply == 2 and point.exact and point.better != "f1g2" and point.reason.code == "opened-gap"
    assert Analyst(CONNECT4).judge(CONNECT4.parse_position("4433"))[:3] == Judgement(1, True, 3)[:3]
    large = load_game("connectx:12x12x4")
    assert not Analyst(large).judge(large.start()).exact
    assert Analyst(large).judge(large.parse_position("6,6,7,7")).value == 1


def test_with_two_foxes_perfect_takes_the_quickest_short_win(rng):
    game = load_game("fox-hounds:2v7")
    solver, states, met = require_solver(game), game.start()[None].repeat(60, axis=0), []
    while len(states):
        met.append(states)
        careless = rng.random((len(states), 1)) < 0.03
        states = game.step(
            states, best_moves(game, states, np.where(careless, 0, solver.move_values(states)), rng)
        )
        states = states[~is_over(states)]

    def wins_within(states, plies, side):
        """By the rules alone."""
        won = payoffs(states, side) > 0
        if plies and len(states):
            parents, _, children = game.children(states)
            below = np.bincount(parents, wins_within(children, plies - 1, side), len(states))
            moves = np.bincount(parents, minlength=len(states))
            won |= (below > 0) & ((to_move(states) == side) | (below == moves))
        return won

    for side in (0, 1):
        states = np.concatenate(met[side::2])
        after = game.step(states, make_player(game, "perfect").choose(states, rng))
        for plies in (1, 3):
            short = wins_within(states, plies, side)
            assert short.sum() > 5 and wins_within(after[short], plies - 1, side).all()


def test_a_deadline_says_that_it_has_passed():
    cancel = Cancel()
    passed, far = Deadline(-1, NEVER), Deadline(60, cancel)
    assert passed.is_set() and not far.is_set()
    cancel.set()
    assert far.is_set()
