import numpy as np
import pytest

from ai.games.catalog import require_solver
from ai.judge import evaluation
from ai.judge.matches import Tally, play_match, sample_game
from ai.judge.mistakes import mistakes_made, positions_from_slips, read_positions
from ai.judge.proof import prove
from ai.players.base import Player
from ai.players.catalog import make_player
from game.base import is_over, payoffs, to_move
from game.catalog import load_game
from game.errors import UserError
from tests.ai.helpers import positions

FOX, CONNECT4 = load_game("fox-hounds"), load_game("connectx")
SOLVER = require_solver(FOX)


def test_the_hounds_win_in_44_plies_from_every_start():
    assert SOLVER.scores(FOX.all_starts()).tolist() == [-44] * 4


def test_after_a8b7_only_f1g2_loses():
    states = positions(FOX, "b7 b1,d1,f1,h1 h")
    moves, values = FOX.moves(states)[0, :7], SOLVER.move_values(states)[0, :7]
    assert [FOX.format_move(move) for move in moves[values < 0]] == ["f1g2"]


def test_the_solver_obeys_the_rules_in_every_reachable_position():
    states = FOX.all_starts()
    while len(states):
        scores, over = SOLVER.scores(states), is_over(states)
        assert not scores[over].any()
        assert np.array_equal(
            np.sign(SOLVER.values(states[over])), payoffs(states[over], to_move(states[over]))
        )
        states = states[~over]
        best = SOLVER.move_values(states).max(axis=1)
        assert np.array_equal(SOLVER.values(states), best - np.sign(best))
        states = FOX.children(states)[2]
        states = states[np.unique(FOX.keys(states), return_index=True)[1]]


def test_perfect_hounds_are_proved_unbeatable(rng):
    proof = prove(make_player(FOX, "perfect"), 1, rng)
    assert proof.holds and proof.ways_through == 0 and proof.losing_game is None and proof.positions > 1000


class OneFlaw(Player):
    """Perfect, but for one move in one position that only a fox from e8 or g8 can reach."""

    fixed_ratings = True

    def rate(self, states, rng, cancel=None):
        ratings = SOLVER.move_values(states)
        flawed = FOX.keys(states) == FOX.keys(positions(FOX, "f7 b1,d1,f1,h1 h"))
        ratings[flawed] = np.where(np.isfinite(ratings[flawed]), -ratings[flawed], -np.inf)
        return ratings


def test_the_proof_finds_a_single_flaw_and_gives_the_game(rng):
    proof = prove(OneFlaw(FOX), 1, rng)
    assert not proof.holds and proof.ways_through > 0
    assert proof.losing_game.outcome.winner == 0 and proof.losing_game.moves()[0] in ("e8f7", "g8f7")


def test_a_player_that_varies_is_never_called_proved(rng):
    player = make_player(FOX, "perfect")
    player.fixed_ratings = False
    assert not prove(player, 1, rng).holds


def test_perfect_makes_no_mistakes_and_random_makes_many(rng):
    met = positions_from_slips(SOLVER, 50, rng)
    assert met.won_by(0).any() and met.won_by(1).any()
    assert not mistakes_made(make_player(FOX, "perfect"), met, rng).any()
    assert mistakes_made(make_player(FOX, "random"), met, rng).mean() > 0.1


def test_a_positions_file_as_windows_saves_it(tmp_path, rng):
    path = tmp_path / "positions.txt"
    path.write_bytes("\ufeff# win in column 1\r\n\r\n 121212  18 18 -3 -18 -18 -18 -18 -18 \r\n".encode())
    read = read_positions(CONNECT4, path)
    assert read.move_values.tolist() == [[18, -3, -18, -18, -18, -18, -18]]
    assert not mistakes_made(make_player(CONNECT4, "rules"), read, rng).any()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no positions"),
        ("44 1 1 1 1", "line 1"),
        ("\n44 0 x 0 0 0 0 0 0", "line 2.*score"),
        ("1212121", "over"),
    ],
)
def test_bad_positions_files(tmp_path, text, cause):
    (tmp_path / "bad").write_text(text)
    with pytest.raises(UserError, match=cause):
        read_positions(CONNECT4, tmp_path / "bad")


def test_a_match_is_scored_as_its_first_player_sees_it(rng):
    perfect = make_player(FOX, "perfect")
    assert play_match(perfect, perfect, 5, rng) == Tally(0, 0, 5, 5)
    assert play_match(perfect, perfect, 5, rng, swap=True) == Tally(2, 0, 3, 5)


def test_the_interval_is_wilsons():
    assert Tally(96, 0, 4, 100).interval() == pytest.approx((0.9016, 0.9843), abs=1e-3)


@pytest.mark.parametrize(("game", "model"), [(FOX, "fox-hounds-ddqn"), (CONNECT4, "connect4-alphazero")])
def test_players_that_never_vary_still_play_different_games(game, model, rng):
    player = make_player(game, f"model:{model}", simulations=0)
    assert len({tuple(sample_game(player, rng).actions) for _ in range(10)}) >= 7


class Stubborn(Player):
    """Says that it varies, and does not."""

    def rate(self, states, rng, cancel=None):
        return self._legal_only(states, -np.arange(self.game.max_moves))


def test_one_game_many_times_is_reported_as_one_game(rng):
    tally = play_match(Stubborn(CONNECT4), Stubborn(CONNECT4), 1000, rng)
    assert (tally.wins, tally.distinct_games) == (1000, 1) and tally.interval()[0] < 0.25


def test_a_perfect_fox_varies_its_traps_and_a_series_with_it_varies(rng):
    fox, hounds = make_player(FOX, "perfect"), make_player(FOX, "model:fox-hounds-ddqn")
    assert play_match(fox, hounds, 300, rng).distinct_games > 270
    hounds.varies = True  # so no opening is drawn at random, as against a person
    assert play_match(fox, hounds, 300, rng).distinct_games > 100


def test_a_random_opening_costs_perfect_nothing(rng):
    game = load_game("connectx:4x4x3")
    tally = play_match(make_player(game, "perfect"), make_player(game, "perfect"), 60, rng)
    assert tally.wins == 60 and tally.distinct_games > 20


def test_evaluate_takes_its_positions_in_parts(rng, monkeypatch):
    sizes = []
    monkeypatch.setattr(evaluation, "_GAMES_AT_ONCE", 10)
    monkeypatch.setattr(
        evaluation,
        "mistakes_made",
        lambda *given: sizes.append(len(given[1].states)) or mistakes_made(*given),
    )
    assert evaluation.evaluate(FOX, "perfect", None, 45, rng).mistakes.positions == sum(sizes)
    assert len(sizes) == 5 and max(sizes) <= 10 * FOX.max_plies


def test_seven_poor_hounds_are_refuted_by_a_whole_game(rng):
    proof = prove(make_player(load_game("fox-hounds:2v7"), "rules"), 1, rng)
    assert not (proof.holds or proof.counted_all) and proof.losing_game.outcome.winner == 0
