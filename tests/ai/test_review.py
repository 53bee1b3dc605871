"""The coach's claims, against the rules and the solver."""

import numpy as np
import pytest

from ai.coach.analyst import Analyst
from ai.coach.coaching import TOO_DEEP
from ai.coach.puzzles import puzzles_of
from ai.coach.review import review_game
from ai.games.catalog import profile_of, require_solver
from ai.judge.matches import play_game, play_match
from ai.players.catalog import make_player
from ai.players.matching import Estimate
from game.base import is_over
from game.catalog import load_game
from game.record import Record
from game.state import NO_MOVE
from tools.make_puzzles import mirror_key

CONNECT4, FOX = load_game("connectx"), load_game("fox-hounds")
PLAIN = ("missed-win", "missed-block", "played-under")


def games_between_levels(game, count, rng):
    players = [make_player(game, name) for name in ("beginner", "easy", "medium", "hard")]
    return [play_game(Record(game), [players[i] for i in rng.integers(4, size=2)], rng) for _ in range(count)]


def plain_fault(record, ply):
    """By trying every move and every reply."""
    game, state, action = record.game, record.states[ply], record.actions[ply]

    def after(state):
        moves = [move for move in game.moves(state[None])[0].tolist() if move != NO_MOVE]
        return {move: Record(game, [move], state) for move in moves}

    def wins(state):
        return [m for m, line in after(state).items() if line.outcome and line.outcome.winner is not None]

    replies = {move: wins(line.state) for move, line in after(state).items()}
    if wins(state):
        return None if action in wins(state) else "missed-win"
    if not replies[action] or all(replies.values()):
        return None
    return "played-under" if replies[action] == [action] else "missed-block"


@pytest.mark.parametrize(
    ("name", "count"), [("connectx", 30), ("connectx:5x4x3", 20), ("connectx:10x7x4", 2)]
)
def test_every_missed_win_and_block_is_named_and_none_is_invented(name, count, rng):
    game = load_game(name)
    analyst, named = Analyst(game), 0
    for record in games_between_levels(game, count, rng):
        for ply, move in enumerate(review_game(record, analyst).moves):
            code = move.reason and move.reason.code
            assert (code if code in PLAIN else None) == plain_fault(record, ply)
            named += bool(plain_fault(record, ply))
    assert named or count < 10


@pytest.mark.parametrize("game", [CONNECT4, FOX], ids=lambda game: game.family)
def test_most_lost_games_get_a_concrete_reason(game, rng):
    analyst = Analyst(game)
    lost = [record for record in games_between_levels(game, 20, rng) if record.outcome.winner is not None]
    moments = [review_game(record, analyst).moments for record in lost]
    assert np.mean([any(m.reason and m.reason.code != TOO_DEEP for m in some) for some in moments]) >= 0.9


def test_a_game_that_was_lost_in_theory_still_has_a_story():
    review = review_game(Record.at(CONNECT4, "4433552"))
    blunder = review.moves[3]
    assert (blunder.grade, blunder.reason.code, blunder.exact) == ("blunder", "allowed-double-threat", True)
    assert blunder in review.moments and review.accuracy[0] > review.accuracy[1]
    review = review_game(Record.at(CONNECT4, "4141414"))
    assert review.moments[-1].reason.code == "missed-block" and not review.turning_points


def test_a_guess_says_so():
    review = review_game(Record.at(load_game("connectx:12x12x4"), "1,6,1,7,12,8,12,9"))
    assert not review.moves[0].exact and review.moves[6].exact


@pytest.mark.parametrize("game", [CONNECT4, FOX], ids=lambda game: game.family)
def test_each_puzzle_has_one_first_move_and_a_sound_solution(game):
    puzzles, solver = puzzles_of(game), require_solver(game)
    states = np.stack([game.parse_position(puzzle.position) for puzzle in puzzles])
    assert len({mirror_key(game, state) for state in states}) == len(puzzles) >= 1000
    results = np.sign(solver.move_values(states))
    keeps = (results == results.max(axis=1, keepdims=True)) & (game.moves(states) != NO_MOVE)
    assert game.moves(states)[keeps].tolist() == [game.read_move(puzzle.solution[0]) for puzzle in puzzles]
    for puzzle, state in zip(puzzles[::20], states[::20], strict=True):
        line = Record(game, map(game.read_move, puzzle.solution), state)
        before = np.stack(line.states[:-1])
        values = solver.move_values(before)
        assert (values[game.moves(before) == np.c_[line.actions]] == values.max(axis=1)).all()
    ratings = {
        theme: np.mean([p.rating for p in puzzles if p.theme == theme])
        for theme in {p.theme for p in puzzles}
    }
    assert len(ratings) >= 4 and min(ratings, key=ratings.get) == "win-in-one"


@pytest.mark.parametrize("game", [CONNECT4, FOX], ids=lambda game: game.family)
def test_each_lesson_can_be_won_and_can_be_spoiled(game):
    for lesson in profile_of(game).coaching().course:
        record = Record.at(game, lesson.position)
        if lesson.opponent and record.side != lesson.side:
            assert require_solver(game).values(record.state[None])[0] < 0
            continue
        values = require_solver(game).move_values(record.state[None])[0]
        legal = values[game.moves(record.state[None])[0] != NO_MOVE]
        assert legal.max() > 0 and legal.min() < legal.max(), lesson.title


@pytest.mark.parametrize("name", ["easy", "medium", "hard", "expert", "perfect"])
def test_facing_two_threats_a_level_blocks_one(name, rng):
    states = CONNECT4.parse_position("44335")[None].repeat(20, axis=0)
    assert set(make_player(CONNECT4, name).choose(states, rng).tolist()) <= {1, 5}


@pytest.mark.parametrize("name", ["easy", "medium", "hard", "expert"])
def test_the_fox_comes_forward(name, rng):
    players = make_player(FOX, name), make_player(FOX, "medium")
    states, reached = FOX.start()[None].repeat(10 if name == "expert" else 100, axis=0), 0
    for ply in range(11):
        states = FOX.step(states, players[ply % 2].choose(states, rng))
        there = np.array(
            [max(r for (_, r), side in FOX.pieces(state).items() if not side) <= 4 for state in states]
        )
        reached, states = reached + there.sum(), states[~there & ~is_over(states)]
        if not len(states):
            break
    assert reached >= 9 * len(states)


def test_a_beginner_overlooks_slanting_lines_more_than_straight_ones(rng):
    def blocks(position, column):
        states = CONNECT4.parse_position(position)[None].repeat(300, axis=0)
        return (make_player(CONNECT4, "beginner").choose(states, rng) == column).mean()

    assert blocks("4142473", 3) > 0.8 and blocks("12234334476", 3) < 0.6


def test_match_me_settles_near_an_even_score(rng):
    stand_in, scores = make_player(CONNECT4, "medium"), []
    for _ in range(8):
        estimate = Estimate()
        for _ in range(10):
            estimate = estimate.after(
                play_match(stand_in, make_player(CONNECT4, estimate.opponent), 1, rng).score
            )
        scores.append(play_match(stand_in, make_player(CONNECT4, estimate.opponent), 40, rng).score)
    assert 0.35 < np.mean(scores) < 0.65
