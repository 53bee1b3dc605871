import numpy as np
import pytest
from foxfour import env
from pettingzoo.test import api_test

from ai.models import store
from game.errors import IllegalMoveError, UserError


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


def test_an_action_may_be_an_array_and_a_picture_is_a_picture():
    game = env("connectx", render_mode="rgb_array")
    game.reset()
    empty = game.render()
    game.step(np.array([3]))
    changed = np.argwhere((game.render() != empty).any(axis=2)).mean(axis=0) / empty.shape[:2]
    assert empty.dtype == np.uint8 and changed == pytest.approx([11 / 12, 0.5], abs=0.01)
    for action in (np.array([1, 2]), 2.5, None, "3"):
        with pytest.raises(IllegalMoveError):
            game.step(action)
    with pytest.raises(UserError, match="render_mode"):
        env("connectx", render_mode="human")


def test_a_models_environment_fits_its_network(rng):
    game = env("fox-hounds", for_model="fox-hounds-ddqn")
    network = store.find("fox-hounds-ddqn").load(game.unwrapped.game).networks[0]
    for _ in range(5):
        game.reset()
        while not any(game.terminations.values()):
            seen = game.last()[0]
            values = (
                network(seen["observation"][None])[0]
                if game.agent_selection == "player_1"
                else rng.random(128)
            )
            game.step(np.where(seen["action_mask"], values, -np.inf).argmax())
        assert game.rewards["player_1"] == 1
