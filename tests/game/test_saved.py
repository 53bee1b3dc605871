import json

import pytest
from kaggle_environments import make

from game.catalog import load_game
from game.errors import UserError
from game.record import Record
from game.saved import SavedGame, read_game


def episode(first, second, **configuration):
    env = make("connectx", configuration)
    env.run([first, second])
    return env.toJSON()


@pytest.fixture
def opened(tmp_path):
    def write_and_read(content):
        (tmp_path / "game.json").write_text(
            content if isinstance(content, str) else json.dumps(content), encoding="utf-8"
        )
        return read_game(tmp_path / "game.json")

    return write_and_read


def test_a_saved_game_keeps_its_start_and_its_resignation(opened):
    game = load_game("fox-hounds")
    record = Record.at(game, "c6 b1,d1,f1,g2 h")
    record.play(game.read_move("b1c2"))
    record.resign(0)
    saved, again = opened(SavedGame.of(record, ("human", "easy")).model_dump_json())
    assert (again.position(0), again.moves(), again.outcome) == ("c6 b1,d1,f1,g2 h", ["b1c2"], record.outcome)
    assert saved.winner == 1


def test_an_episode_with_old_rewards_as_windows_saves_it(opened):
    played = episode(lambda *_: 9, lambda *_: 0, columns=10, inarow=3)
    for entry in (entry for step in played["steps"] for entry in step):
        entry["reward"] = (entry["reward"] + 1) / 2
    played["info"] = {"TeamNames": ["<b>A", "B"]}
    saved, record = opened("\ufeff" + json.dumps(played, indent=2).replace("\n", "\r\n"))
    assert (saved.game, saved.players, saved.winner) == ("connectx:10x6x3", ("<b>A", "B"), 0)
    assert record.moves() == ["10", "1", "10", "1", "10"]


@pytest.mark.parametrize(
    ("first", "second", "moves", "winner", "reason"),
    [
        (lambda *_: 3, lambda *_: 3, 6, 1, "Red made an illegal move."),
        (lambda *_: 3, lambda *_: 1 // 0, 1, 0, "Yellow failed with an error."),
    ],
)
def test_a_forfeit(opened, first, second, moves, winner, reason):
    played = episode(first, second)
    record = opened(played)[1]
    assert (len(record.actions), record.outcome.winner, record.outcome.reason) == (moves, winner, reason)
    played["steps"][-1][1 - winner]["status"] = "TIMEOUT"
    assert "ran out of time" in opened(played)[1].outcome.reason


def test_what_is_not_a_whole_connectx_episode_is_named(opened):
    played = episode("random", "random")
    tampered = json.loads(json.dumps(played))
    tampered["steps"][3][0]["observation"]["board"][0] = 1
    for content, cause in (
        (json.dumps(played)[:3000], "cut off"),
        ({**played, "name": "halite"}, "episode of 'halite'"),
        (tampered, "board at step 3"),
        ({**played, "configuration": {"columns": 20}}, "3 to 16 columns"),
        (json.dumps(played).replace('"ACTIVE"', '"BUSY"'), "status"),
        ({"hello": 1}, "neither"),
        ("[" * 100_000, "damaged"),
        ({"version": 99, "game": "connectx", "moves": []}, "later release"),
        ({"game": "connectx", "moves": ["1"] * 7}, "column is full"),
    ):
        with pytest.raises(UserError, match=cause):
            opened(content)
