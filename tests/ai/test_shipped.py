"""The shipped models are as strong as the docs say, and the levels are in order."""

import itertools

import numpy as np
import pytest

from ai import backend
from ai.cancel import NEVER
from ai.games.catalog import require_solver
from ai.judge.matches import play_against, play_match
from ai.judge.mistakes import mistakes_made, positions_from_slips, practice_positions
from ai.judge.proof import prove
from ai.models import store
from ai.players.catalog import make_player
from ai.players.levels import LEVELS
from ai.training.monitor import Monitor
from game.catalog import load_game
from game.errors import UserError
from tests.ai.helpers import positions, score

FOX, CONNECT4 = load_game("fox-hounds"), load_game("connectx")
SHIPPED = [store.Stored(folder) for folder in sorted(store.SHIPPED.iterdir()) if folder.is_dir()]


@pytest.mark.parametrize("stored", SHIPPED, ids=lambda stored: stored.name)
def test_each_has_its_recipe_and_is_small(stored):
    card = stored.card
    assert (
        card.recipe[0].startswith("foxfour train") and card.self_taught and card.seconds > 0 and card.figures
    )
    assert stored.file.stat().st_size <= (5e6 if card.method == "q-table" else 3e6)


@pytest.mark.parametrize(
    "stored", [s for s in SHIPPED if s.card.method != "q-table"], ids=lambda stored: stored.name
)
def test_plain_keras_opens_each_and_gives_the_outputs_that_we_play_by(stored):
    game = load_game(stored.card.game)
    boards = game.encoding(stored.card.settings["encoding"]).observe(game.children(game.all_starts())[2])
    from_keras = backend.keras().models.load_model(stored.file).predict_on_batch(boards)
    assert np.allclose(from_keras, stored.load(game).networks[0](boards), atol=1e-3)


@pytest.mark.parametrize("name", ["model:fox-hounds-ddqn", "model:fox-hounds-alphazero"])
def test_the_hounds_are_proved_unbeatable(name, rng):
    assert prove(make_player(FOX, name, 0), 1, rng).holds
    assert score(FOX, name, side=1, games=1000) == 1


def test_seven_hounds_are_proved_unbeatable_by_two_foxes(rng):
    game = load_game("fox-hounds:2v7")
    assert Monitor(game).proof(store.find("fox-hounds-2v7-alphazero").load(game), rng, NEVER) == {"proved": 1}


def test_no_fox_gets_past_the_experts_hounds(rng):
    assert prove(make_player(FOX, "expert"), 1, rng).ways_through == 0


@pytest.mark.parametrize(
    ("name", "model"),
    [
        ("connectx:12x5x4", "connectx-alphazero"),
        ("connectx:10x8x5", "connectx-alphazero"),
        ("fox-hounds:2v7", "fox-hounds-2v7-alphazero"),
    ],
)
def test_a_little_search_with_a_network_beats_much_search_without(name, model, rng):
    players = make_player(game := load_game(name), f"model:{model}", 30), make_player(game, "mcts", 500)
    assert play_match(*players, 20, rng, swap=True).score >= 0.75


def test_it_keeps_won_positions_on_both_sides(rng):
    met = positions_from_slips(require_solver(FOX), 2000, rng)
    erred = mistakes_made(make_player(FOX, "model:fox-hounds-ddqn"), met, rng)
    assert erred[met.won_by(0)].mean() <= 0.01 and erred[met.won_by(1)].mean() <= 0.01


def test_the_q_table_matches_hennesseys_results_and_can_take_the_second_seat(rng):
    rivals = [make_player(CONNECT4, name) for name in ("random", "rules")]
    results = play_against(make_player(CONNECT4, "model:connect4-q-table"), 0, rivals, 1000, rng)
    assert results[0].wins >= 960 and results[1].wins >= 580
    results = play_against(make_player(CONNECT4, "model:connect4-q-table"), 1, rivals, 1000, rng)
    assert results[0].wins >= 900 and results[1].wins >= 480


def test_the_q_table_is_refused_on_another_board():
    with pytest.raises(UserError, match="7x6x4, not connectx:8x6x4: a Q-table knows only"):
        make_player(load_game("connectx:8x6x4"), "model:connect4-q-table")


def test_search_improves_on_the_connect_four_network(rng):
    met = practice_positions(CONNECT4)
    alone, searching = (make_player(CONNECT4, "model:connect4-alphazero", effort) for effort in (0, 100))
    assert mistakes_made(searching, met, rng).mean() < mistakes_made(alone, met, rng).mean() < 0.06


@pytest.mark.parametrize("game", [FOX, CONNECT4], ids=lambda game: game.name)
def test_each_level_beats_the_one_below(game, rng):
    for weaker, stronger in itertools.pairwise(["random", *LEVELS]):
        games = 60 if stronger == "expert" else 300
        tally = play_match(make_player(game, stronger), make_player(game, weaker), games, rng, swap=True)
        assert tally.score > 0.6, (stronger, tally)


@pytest.mark.parametrize("level", list(LEVELS)[1:])
@pytest.mark.parametrize("name", ["connectx", "connectx:8x8x4"])
def test_from_easy_up_a_level_takes_a_win_in_one(name, level, rng):
    game = load_game(name)
    assert (make_player(game, level).choose(positions(game, *["121212"] * 20), rng) == 0).all()
