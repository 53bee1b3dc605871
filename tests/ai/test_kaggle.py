"""Exported agents, in Kaggle's own engine."""

import ast
import itertools
import json
import sys

import numpy as np
import pytest
from kaggle_environments import make
from kaggle_environments.agent import get_last_callable

from ai import backend
from ai.judge.mistakes import practice_positions
from ai.kaggle import export as exporting
from ai.kaggle.standalone.any_board import sensible_column
from ai.models import store
from ai.players.catalog import make_player
from game.base import to_move
from game.catalog import load_game
from game.episode import kaggle_board
from game.errors import UserError
from game.saved import read_game
from tests.ai.helpers import SMALL, TINY_NETWORK, run

CONNECT4 = load_game("connectx")


@pytest.fixture
def untried(monkeypatch):
    monkeypatch.setattr(exporting, "_trial_game", lambda *_: "")


@pytest.fixture(scope="module")
def strongest(tmp_path_factory):
    path = tmp_path_factory.mktemp("kaggle") / "submission.py"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(exporting, "_trial_game", lambda *_: "")
        exporting.export(path)
    return path


def load_agent(path):
    return get_last_callable(path.read_text(encoding="utf-8"), path=str(path))


def ask(agent, game, state, seconds=2):
    seen = {"board": kaggle_board(game, state), "mark": 1 + int(to_move(state)), "remainingOverageTime": 60}
    return agent(seen, dict(zip(("columns", "rows", "inarow"), game.rules, strict=True), actTimeout=seconds))


def test_the_file_is_small_credits_the_book_and_needs_only_numpy(strongest):
    text = strongest.read_text(encoding="utf-8")
    modules = [node for node in ast.parse(text).body if isinstance(node, ast.FunctionDef)]
    functions = [node.body for node in modules if "@as_optional_module" not in ast.unparse(node)[:20]]
    imports = [node for node in itertools.chain(*functions) if isinstance(node, ast.Import | ast.ImportFrom)]
    needed = {(getattr(node, "module", None) or node.names[0].name).split(".")[0] for node in imports}
    assert needed - sys.stdlib_module_names == {"numpy"} and "Markus Thill" in text[:600] and len(text) <= 5e6


def test_it_beats_negamax_when_loaded_by_path_and_its_episode_opens(strongest, tmp_path):
    env = make("connectx")
    assert [end.reward for end in env.run(["negamax", str(strongest)])[-1]] == [-1, 1]
    (tmp_path / "episode.json").write_text(json.dumps(env.toJSON()))
    assert read_game(tmp_path / "episode.json")[1].outcome.winner == 1


def test_a_file_loaded_again_keeps_its_agent_unless_it_was_edited(strongest, tmp_path):
    text, edited = strongest.read_text(encoding="utf-8"), tmp_path / strongest.name
    edited.write_text(text.replace("_LEAVES = 4", "_LEAVES = 5"), encoding="utf-8")
    first, again, other = (load_agent(path).__globals__["AGENT"] for path in (strongest, strongest, edited))
    assert first is again and first is not other


def test_its_book_and_its_solver_give_best_moves(strongest):
    agent = load_agent(strongest)
    for state, values in zip(*(array[::10] for array in practice_positions(CONNECT4)), strict=True):
        if not 12 <= len(CONNECT4.pieces(state)) < 16:  # those take longest
            assert values[CONNECT4.moves(state[None])[0] == ask(agent, CONNECT4, state, 60)] == values.max()


def test_it_plays_any_board_without_numba(strongest, monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    agent = load_agent(strongest)
    states, move_values = practice_positions(CONNECT4)
    late = max(range(len(states)), key=lambda row: len(CONNECT4.pieces(states[row])))
    column = ask(agent, CONNECT4, states[late], 60)
    assert move_values[late, CONNECT4.moves(states[late][None])[0] == column] == move_values[late].max()
    for columns, rows, in_a_row in (
        (7, 6, 4),
        (8, 7, 4),
        (4, 4, 3),
        (1, 5, 3),
        (20, 4, 4),
        (3, 3, 9),
        (5, 1, 1),
    ):
        env = make("connectx", {"columns": columns, "rows": rows, "inarow": in_a_row, "actTimeout": 0})
        end = env.run([agent, "random"])[-1][0]
        assert end.status == "DONE" and end.reward == (1 if columns > 1 and in_a_row < 9 else 0)


def test_the_fallback_wins_then_blocks_and_hands_nothing_over():
    def column(*rows):
        return sensible_column(np.array([list(map(int, row)) for row in rows[::-1]]), 1, 3)

    assert (
        column("00000", "22011") == 2
        and column("000000", "220110") in (2, 5)
        and column("00000", "10022") == 2
    )
    assert column("00000", "22000", "12001") != 2


def test_an_exported_network_gives_kerass_outputs(untried, tmp_path):
    exporting.export(tmp_path / "a.py", "model:connectx-alphazero")
    game = load_game("connectx:10x5x4")
    states = game.children(game.children(game.all_starts())[2])[2]
    exported = load_agent(tmp_path / "a.py").__globals__["AGENT"].model_for(game).networks[0]
    boards = game.encoding("full").observe(states)
    from_keras = (
        backend.keras().models.load_model(store.find("connectx-alphazero").file).predict_on_batch(boards)
    )
    assert np.allclose(exported(boards), from_keras, atol=1e-3)


@pytest.mark.parametrize(("method", "changes"), [("q-table", {}), ("ddqn", TINY_NETWORK)])
def test_a_students_model_passes_its_trial_and_plays_as_in_the_app(method, changes, tmp_path, rng):
    name, game = "it's é #1", load_game(SMALL)
    run(SMALL, method, name, games=3000, **changes)
    assert "played itself" in exporting.export(tmp_path / "a.py", f"model:{name}")
    agent, states = load_agent(tmp_path / "a.py"), game.children(game.children(game.all_starts())[2])[2]
    for state, ratings in zip(states, make_player(game, f"model:{name}").rate(states, rng), strict=True):
        assert ratings[ask(agent, game, state)] == pytest.approx(ratings.max(), abs=1e-4)
    assert ask(agent, CONNECT4, CONNECT4.parse_position("121212")) == 0


def test_an_agent_that_fails_its_trial_replaces_nothing(monkeypatch, tmp_path):
    (tmp_path / "a.py").write_text("old")
    monkeypatch.setattr(exporting, "bundled", lambda *_: "def agent(a, b): return None")
    with pytest.raises(UserError, match="failed its trial game: it returned None"):
        exporting.export(tmp_path / "a.py", "model:connect4-q-table", force=True)
    assert (tmp_path / "a.py").read_text() == "old"


def test_only_our_own_unedited_export_is_replaced(untried, tmp_path):
    path, player = tmp_path / "submission.py", "model:connectx-alphazero"
    exporting.export(path, player)
    exporting.export(path, player)
    for text in ("def agent(a, b): return 3", path.read_text("utf-8").replace("_LEAVES = 4", "_LEAVES = 5")):
        path.write_text(text, "utf-8")
        with pytest.raises(UserError, match="--force"):
            exporting.export(path, player)
        assert path.read_text("utf-8") == text
