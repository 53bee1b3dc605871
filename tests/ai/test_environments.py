import pytest
from pettingzoo.test import api_test

from ai.environments import env
from game.errors import IllegalMoveError


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("game", ["fox-hounds", "fox-hounds:2v7", "connectx", "connectx:10x5x5"])
def test_pettingzoos_own_checks_pass(game, capsys):
    api_test(env(game), num_cycles=300)
    assert "Passed API test" in capsys.readouterr().out


def test_rewards_masks_and_illegal_moves():
    game = env("connectx:3x3x3", render_mode="ansi")
    game.reset()
    for column in (0, 0, 0):
        game.step(column)
    assert game.observe("player_1")["action_mask"].tolist() == [0, 1, 1]
    assert not game.observe("player_0")["action_mask"].any()
    with pytest.raises(IllegalMoveError):
        game.step(0)
    for column in (1, 1, 2, 2, 1, 2):
        game.step(column)
    assert game.render() == "111223323" and game.rewards == {"player_0": 1, "player_1": -1}
