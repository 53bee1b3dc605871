"""Agents' files, beside Kaggle's own engine."""

import psutil
import pytest
from kaggle_environments import make

from ai.agents import player as agent_player
from ai.agents import process
from ai.games.catalog import profile_of
from ai.judge.matches import play_game, play_match
from ai.judge.report import make_report
from ai.players.catalog import make_player
from game.catalog import load_game
from game.record import Record
from tests.ai.helpers import SMALL, run

CONNECT4 = load_game("connectx")
LEFTMOST = "def agent(obs, config):\n    return next(c for c in range(config.columns) if not obs.board[c])\n"


@pytest.fixture
def agent(tmp_path):
    players = []

    def write(text, game=CONNECT4):
        (path := tmp_path / f"é {len(players)}.py").write_text(text, encoding="utf-8")
        players.append(make_player(game, f"agent:{path}"))
        return players[-1]

    yield write
    for player in players:
        player.close()
    assert not psutil.Process().children()


@pytest.mark.parametrize(
    "text",
    [
        LEFTMOST,
        "def agent(obs): return (obs['step'] * 3 + obs['mark']) % 7",
        "n = [0]\ndef agent(obs, config):\n    n[0] += 1\n    return (n[0] * n[0] + config['inarow']) % 7",
        "def agent(o, c): return 1\ndef last(o, c): return 6 - o.step % 5",
        "def agent(o, c): return 2\nfrom math import floor",
        "def agent(o, c): return None",
        "def agent(o, c): return 7",
        "def agent(o, c): return -1",
        "def agent(o, c): return '3'",
        "def agent(o, c): return True",
        "import numpy\ndef agent(o, c): return numpy.int64(3)",
        "def agent(o, c): return 5 // (3 - o.step)",
        "def agent(o, c): return __file__",
        "def agent(:",
    ],
)
def test_an_agent_makes_the_moves_and_the_forfeits_that_it_does_on_kaggle(text, agent, rng):
    players = agent(LEFTMOST.replace("range(config.columns)", "(3, 0, 1, 2, 4, 5, 6)")), agent(text)
    record = play_game(Record(CONNECT4, [3]), players, rng)
    last = make("connectx").run([str(player.path) for player in players])[-1]
    assert (
        last[0].observation.board == profile_of(CONNECT4).agent_protocol().observation(record.state)["board"]
    )
    assert bool(record.conceded) == any(entry.status != "DONE" for entry in last)
    assert record.outcome.winner == max(
        (0, 1), key=lambda side: -9 if last[side].reward is None else last[side].reward
    )


@pytest.mark.parametrize(
    ("body", "cause", "detail"),
    [
        ("raise ValueError('no idea')", "failed with ValueError: no idea", "line 3"),
        ("while True: pass", "ran out of time", ""),
        ("while True: print('x' * 10**5)", "printed too much", "xxx"),
        ("sys.exit(3)", "failed with SystemExit", "line 3"),
        ("print('bye', flush=True); os._exit(0)", "ended its own process", "bye"),
        ("hoard = []\n    while True: hoard.append(b'x' * 10**6); time.sleep(0.001)", "of memory", ""),
        (
            "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(99)']); return 9",
            "returned 9",
            "",
        ),
    ],
)
def test_an_agent_that_goes_wrong_forfeits_that_game_only(body, cause, detail, agent, monkeypatch, rng):
    monkeypatch.setattr(agent_player, "BANK", 0)
    monkeypatch.setattr(agent_player, "ACT_TIMEOUT", 0.3 if "time" in cause else 5)
    monkeypatch.setattr(process, "_MOST_MEMORY", 10**8)
    player, rival = (
        agent(f"import os, subprocess, sys, time\ndef agent():\n    {body}\n"),
        make_player(CONNECT4, "random"),
    )
    assert play_match(player, rival, 1, rng).forfeits == (1, 0)
    assert cause in player.forfeit.cause and detail in player.forfeit.detail
    family = psutil.Process().children(recursive=True)
    player.path.write_text(LEFTMOST)
    assert play_match(player, rival, 2, rng).forfeits == (0, 0)
    player.close()
    lingering = psutil.wait_procs(family, timeout=0.5)[1]
    assert not [member for member in lingering if member.status() != "zombie"]


@pytest.mark.parametrize("name", ["connectx:9x7x5", "fox-hounds"])
def test_the_starter_plays(name, agent, rng):
    game = load_game(name)
    starter = agent(profile_of(game).agent_protocol().starter, game)
    assert play_match(starter, make_player(game, "random"), 10, rng, swap=True).forfeits == (0, 0)


def test_a_table_learns_to_beat_an_agent(agent, rng):
    rival = agent(LEFTMOST, game := load_game(SMALL))
    run(SMALL, "q-table", games=1500, opponent=f"agent:{rival.path}", side="first", parallel_games=32)
    first = (learner := make_player(game, "model:run")).choose(game.start()[None], rng)
    assert play_game(Record(game, first), (learner, rival), rng).outcome.winner == 0


def test_a_report_finds_what_is_wrong_and_tells_two_versions_apart(agent, rng):
    game = load_game("connectx:5x4x4")
    weak = agent(LEFTMOST, game)
    report = make_report(weak, rng, 4, make_player(game, "hard"))
    assert report.strength(0).place < 1 and report.clock.moves > 100
    assert report.faults.by_reason["missed-block"] and report.faults.worst[0].move.grade == "blunder"
    assert len(report.shortest_loss.actions) <= 8 and report.shortest_loss.outcome.winner is not None
    assert report.comparison.difference.value < 0 and report.comparison.p_value < 0.01


def test_negamax_sees_four_plies(rng):
    states = CONNECT4.parse_position("443")[None].repeat(20, axis=0)
    assert set(make_player(CONNECT4, "negamax").choose(states, rng).tolist()) <= {1, 4}
