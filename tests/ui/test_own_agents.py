"""Agents and piles of games, in the window and on the command line."""

import html
import json

import psutil
import pygame
from kaggle_environments import make

from ai.agents.registry import Agents
from game.catalog import load_game
from game.files import write_document
from game.record import Record
from game.saved import SavedGame, read_game
from ui.controllers import library
from ui.routes import Continue


def drop(window, *paths):
    window.send(*(pygame.Event(pygame.DROPFILE, file=str(path)) for path in paths))


def test_a_dropped_agent_is_added_after_a_warning_and_its_forfeit_is_explained(window, tmp_path):
    (path := tmp_path / "mine.py").write_text("def agent(o, c):\n    return 1 / 0\n")
    drop(window, path)
    window.wait("no sandbox")
    window.click("Add it", "Watch it", "Keep the games", "See the traceback")
    assert window.shows("ZeroDivisionError") and window.shows("line 2")
    path.write_text("def agent(o, c):\n    return o.board.index(0)\n")
    window.click("Back", "Fastest", "Resume")
    window.wait(lambda: len(library.game_files()) >= 2)
    assert not read_game(library.game_files()[0])[0].conceded
    window.click("Back", "Remove from the list")
    window.wait(lambda: not psutil.Process().children())
    assert Agents.load()[0].files == []


def test_the_starter_gets_a_report_whose_worst_position_opens(window, tmp_path, monkeypatch):
    monkeypatch.setattr("ai.judge.report.USUAL_ROUNDS", 1)
    window.click("Models", "Add an agent", "Write a starter")
    window.type_into("File name", str(tmp_path / "starter"))
    window.click("Save", "Make a report")
    window.wait("its strength is")
    assert window.shows("Kaggle allows 2 s")
    window.press(*[pygame.K_PAGEDOWN] * 3)
    window.click([name for name in window.app.ui.targets if name.startswith("report")][-1])
    window.wait("Analysis")
    assert window.scene.record.actions


def test_a_game_that_names_an_agent_never_starts_it(window, foxfour, tmp_path):
    (path := tmp_path / "a.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    write_document(
        game := tmp_path / "g.json", SavedGame.of(Record(load_game("connectx")), (f"agent:{path}", "human"))
    )
    window.app.open(Continue(game))
    window.wait("runs only if you name it")
    assert foxfour(["replay", game, "--review"])[0] == 0 and not (tmp_path / "ran").exists()


def test_what_competitors_have_is_read_and_a_bad_file_is_named(window, foxfour, tmp_path):
    (env := make("connectx")).run([lambda o: o.board.index(0), lambda o: 6])
    page, folder = env.render(mode="html"), tmp_path / "games"
    folder.mkdir()
    forms = {
        "a.html": page,
        "b.html": f'<iframe srcdoc="{html.escape(page)}">',
        "c.json": json.dumps(env.steps),
    }
    for name, text in (forms | {"bad.json": "{"}).items():
        (folder / name).write_text(text, encoding="utf-8")
    status, out, err = foxfour(["replay", folder, "--review", "--json"])
    games = [json.loads(line) for line in out.splitlines()]
    assert status == 1 and "bad.json" in err and [game["moves"] for game in games] == [list("1717171")] * 3
    assert (
        games[0]["review"][5].items()
        >= {"ply": 6, "grade": "blunder", "reason": "missed-block", "better": "1"}.items()
    )
    drop(window, *folder.iterdir())
    window.wait("3 won, 0 drawn, 0 lost")
    assert window.shows("This file was not read bad.json: it is cut off before its end.")


def test_a_match_keeps_its_games_and_counts_forfeits(foxfour, tmp_path):
    (path := tmp_path / "a.py").write_text("def agent(): return 0")
    out = foxfour(
        ["match", "connectx", f"agent:{path}", "rules", "--games", 6, "--json", "--keep", tmp_path / "k"]
    )[1]
    kept = [read_game(file)[0] for file in (tmp_path / "k").iterdir()]
    assert len(kept) == 6 and json.loads(out)["forfeits"] == [
        sum(bool(game.conceded) for game in kept),
        0,
    ] != [0, 0]
