import csv
import json
import os
import signal
import subprocess
import sys
import time

import pytest

from game.catalog import load_game
from game.folders import PROGRAM

MAIN = [sys.executable, str(PROGRAM / "main.py")]


def test_move_reads_lines_as_people_save_them(foxfour):
    assert foxfour("move connectx rules", "\ufeff121212\r\n\r\n  71727 \r\n1,2,1,2,1") == (0, "1\n7\n1\n", "")


def test_move_answers_the_lines_before_a_bad_one(foxfour):
    status, out, err = foxfour("move connectx rules", "121212\n19\n44\n")
    assert (status, out) == (1, "1\n") and "line 2" in err


def test_move_answers_before_its_input_ends_and_never_imports_tensorflow():
    script = "import sys, main\ntry: main.main()\nfinally: print('tensorflow' in sys.modules)"
    command = [sys.executable, "-c", script, "move", "connectx", "expert"]
    with subprocess.Popen(
        command, cwd=PROGRAM, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:
        process.stdin.write("121212\n")
        process.stdin.flush()
        assert process.stdout.readline() == "1\n"
        assert process.communicate()[0] == "False\n"


def test_a_seed_repeats_a_result(foxfour):
    outputs = [foxfour(f"move connectx random --seed {seed}", "-\n" * 30)[1] for seed in (1, 1, 2)]
    assert outputs[0] == outputs[1] != outputs[2]


def test_solve(foxfour):
    lines = "a8 b1,d1,f1,h1 f\nB7 b1, d1, f1, h1 H\na8 b7,d1,f1,h1 f\n"
    assert (
        foxfour("solve fox-hounds", lines)[1]
        == "a8 b1,d1,f1,h1 f -44\nb7 b1,d1,f1,h1 h 43\na8 b7,d1,f1,h1 f 0\n"
    )


def test_solve_reads_solvers_output_and_any_line_ends_and_names_utf16(foxfour):
    lines = "45 2 100 20\r553512364 2 3 4 3 5 5 2\r\n121212\r"
    assert foxfour("solve connectx", lines) == (0, "45 2\n553512364 5\n121212 18\n", "")
    assert "UTF-16" in foxfour("solve connectx", "4453", "utf-16")[2]


def test_solve_all_prints_what_evaluate_reads(foxfour, tmp_path):
    out = foxfour("solve connectx --all --first-column 0", "0000001\n" + json.dumps([0] * 38 + [1, 0, 0, 0]))[
        1
    ]
    assert out.splitlines()[1] == "......./" * 5 + "...x... -1 -4 -2 -2 -1 -2 -2 -4" and out.split()[2] == "-"
    (tmp_path / "scored").write_text(out)
    options = f"--positions {tmp_path / 'scored'} --first-column 0 --games 1 --json"
    assert json.loads(foxfour(f"evaluate connectx rules {options}")[1])["mistakes"]["positions"] == 2


def test_match(foxfour):
    result = json.loads(foxfour("match fox-hounds random model:fox-hounds-ddqn --games 50 --json")[1])
    assert (result["wins"], result["draws"], result["losses"]) == (0, 0, 50)


def test_evaluate_gives_a_proof_or_a_losing_line(foxfour):
    assert "proved unbeatable" in foxfour("evaluate fox-hounds model:fox-hounds-ddqn --games 20")[1]
    result = json.loads(foxfour("evaluate fox-hounds rules --games 20 --json --seed 1")[1])
    assert not result["proof"]["unbeatable"] and result["proof"]["losing_line"]["moves"]
    assert len(result["baselines"]) == 4 and 0 < result["wins_kept"]["second"]["rate"] < 1


def test_train_then_list_then_play(foxfour):
    status, out, err = foxfour(["train", "connectx:4x4x3", "q-table", "--name", "[b]é", "--games", "9000"])
    assert status == 0 and out.startswith("model:[b]é") and "Training 100%" in err
    assert "[b]é" in foxfour("models")[1]
    assert foxfour("move connectx:4x4x3 model:[b]é", "-")[1] in ("1\n", "2\n", "3\n", "4\n")


@pytest.mark.skipif(os.name == "nt", reason="needs signals")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGHUP", "a closed pipe"])
def test_whatever_ends_training_saves_it_first(home, ending):
    command = [*MAIN, "train", "connectx", "q-table", "--name", "run", "--seconds", "600"]

    def heed_signals():
        """A shell's background jobs, and nohup's, inherit that they are ignored."""
        for number in (signal.SIGINT, signal.SIGHUP):
            signal.signal(number, signal.SIG_DFL)

    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, preexec_fn=heed_signals, **pipes) as process:
        while not (home / "runs/run/metrics.csv").exists():
            assert process.poll() is None
            time.sleep(0.1)
        time.sleep(0.3)
        if ending.startswith("SIG"):
            process.send_signal(getattr(signal, ending))
            assert "Stopped early and saved" in process.communicate()[1]
        process.stderr.close()
    assert json.loads((home / "runs/run/model.json").read_text())["games"] > 0


def test_an_experiment_writes_its_table_and_plot(foxfour, tmp_path):
    (tmp_path / "biel-5.3.csv").write_text("earlier")
    assert "not a folder" in foxfour(["experiment", "biel-5.3", "-o", str(tmp_path / "biel-5.3.csv")])[2]
    status, out, _ = foxfour(["experiment", "biel-5.3", "--games", "150", "-o", str(tmp_path)])
    assert (tmp_path / "biel-5.3.csv").read_text() == "earlier"
    with (tmp_path / "biel-5.3-2.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert status == 0 and "a fresh fox" in out and len(rows) == 3
    assert all(int(row["games"]) >= 100 and 0 <= float(row["in_training"]) < 0.5 for row in rows)
    assert (tmp_path / "biel-5.3-2.png").read_bytes().startswith(b"\x89PNG")


def test_every_arm_of_every_experiment_has_valid_settings():
    from ai.settings.presets import settings_for
    from ai.studies.published import EXPERIMENTS

    for experiment in EXPERIMENTS.values():
        settings = [
            (arm.method, settings_for(load_game(experiment.game), arm.method, arm.preset, arm.changes))
            for arm in experiment.arms
        ]
        assert len(set(settings)) == len(experiment.arms)


def test_doctor(foxfour):
    status, out, _ = foxfour("doctor --seed 1")
    assert status == 0 and out.count("\nok ") == 4 and "device: " in out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("dance", "No such command"),
        ("move chess random", "no game 'chess'"),
        ("move connectx:99x6x4 random", "3 to 16 columns"),
        ("move connectx nobody", "no player 'nobody'"),
        ("move connectx model:nothing", "no model 'nothing'"),
        ("move connectx model:fox-hounds-ddqn", "plays fox-hounds"),
        ("move connectx mcts --simulations -1", "simulations"),
        ("move connectx mcts --seconds nan", "seconds"),
        ("move connectx random --fast", "No such option"),
        ("match connectx random", "Missing argument"),
        ("match connectx random random --games 0", "games"),
        ("match connectx random random --seed -1", "--seed"),
        ("train connectx sarsa --name x", "no method 'sarsa'"),
        ("train connectx dqn --name x --set gamma", "such as gamma=0.9"),
        ("train connectx dqn --name x --resume", "no run 'x'"),
        ("evaluate connectx random --positions nowhere.txt", "nowhere.txt"),
        ("experiment biel-9", "no experiment"),
    ],
)
def test_a_mistake_gets_one_line(foxfour, line, cause, home):
    status, out, err = foxfour(line)
    assert status != 0 and out == "" and cause in err and err.count("\n") == 1 and not home.exists()
