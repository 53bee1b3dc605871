"""A game that no generic file knows of."""

import pytest

from ai.games.catalog import profile_of, require_solver
from game.catalog import load_game, register_game
from game.errors import UserError
from game.foxhounds.game import VARIANTS, Variant
from tests.ai.helpers import run, score
from tests.pawns import Pawns, registered
from tests.ui.driver import Driver
from tests.ui.test_window import play_to_the_end


@pytest.fixture
def pawns():
    with registered() as game:
        yield game


@pytest.mark.parametrize(
    ("method", "changes"),
    [
        ("q-table", {"games": 20_000}),
        ("alphazero", {"games": 2000, "width": 32, "batch_size": 128, "parallel_games": 32}),
    ],
)
def test_it_is_learned(pawns, method, changes):
    run("pawns", method, **changes)
    assert score(pawns, "model:run") > 0.9 > score(pawns, "random") + 0.2


def test_it_is_played_reviewed_and_counted_in_the_window(pawns):
    window = Driver()
    window.click("Play", "Pawns", "How to play", "Back", "Start game")
    play_to_the_end(window)
    assert window.shows("got through") and len(window.scene.record.actions) > 2
    window.click("Review the game")
    window.wait(lambda: getattr(window.scene, "finished", False))
    window.click("Back", "Back", "Back", "Games")
    window.wait("Your record")
    assert (
        sum(
            window.scene.results.tally[key]
            for key in window.scene.results.tally
            if key[:2] == ("pawns", "easy")
        )
        == 1
    )
    assert window.cut_short == []


def test_an_unknown_variant_gets_its_own_start_and_no_solver(monkeypatch):
    monkeypatch.setitem(VARIANTS, "1v5", Variant("a8 b1,d1,f1,h1,c2 f", "1v5", "five hounds"))
    game = load_game.__wrapped__("fox-hounds:1v5")
    assert game.all_starts().tolist() == [game.start().tolist()] and profile_of(game).provable_side() is None
    with pytest.raises(UserError, match="has no solver"):
        require_solver(game)


def test_limits_are_checked_where_a_game_registers_and_a_false_claim_overflows_nothing():
    with pytest.raises(ValueError, match="num_actions"):
        register_game(type("Wide", (Pawns,), {"num_actions": 10**5}))
    narrow = type("Narrow", (Pawns,), {"max_moves": 2})()
    with pytest.raises(ValueError, match="max_moves"):
        narrow.moves(narrow.start()[None])
