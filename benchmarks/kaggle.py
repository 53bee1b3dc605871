"""An exported agent in Kaggle's own engine.

uv run foxfour export kaggle -o submission.py
uv run --group peers python -m benchmarks.kaggle matches submission.py
uv run python -m benchmarks.kaggle boards submission.py [--no-numba]
uv run python -m benchmarks.kaggle positions submission.py CNUDDE_JSONL [--no-numba]
"""

import json
import random
import sys
from collections import Counter
from pathlib import Path

import typer
from kaggle_environments import make
from kaggle_environments.agent import get_last_callable

BOARDS = [
    *(
        (7, 6, 4),
        (1, 1, 1),
        (1, 6, 4),
        (9, 1, 3),
        (2, 2, 2),
        (3, 3, 3),
        (4, 4, 9),
        (5, 4, 1),
        (5, 4, 3),
        (6, 5, 2),
    ),
    *(
        (8, 7, 4),
        (9, 6, 4),
        (10, 7, 5),
        (3, 16, 4),
        (16, 3, 4),
        (16, 16, 4),
        (20, 6, 4),
        (7, 20, 5),
        (30, 30, 6),
        (6, 6, 6),
    ),
]
app = typer.Typer(pretty_exceptions_enable=False)


def loaded(file):
    return get_last_callable(file.read_text(), path=str(file))


def play(first, second, **configuration):
    """The last step. Kaggle loads a path anew for each game, on the first move's clock."""
    return make("connectx", configuration).run([first, second])[-1]


@app.command()
def matches(file: Path, games: int = 50, against_bitbully: int = 20, numba: bool = True):
    import bitbully

    if not numba:
        sys.modules["numba"] = None
    peer, ours = bitbully.BitBully(), str(file)

    def perfect(observation, _configuration):
        columns = [[observation.board[7 * row + column] for row in range(5, -1, -1)] for column in range(7)]
        scores = peer.score_all_moves(bitbully.Board(columns))
        return random.choice([column for column, score in scores.items() if score == max(scores.values())])

    for name, rival, seat, count in (
        *((name, name, seat, games) for name in ("random", "negamax") for seat in (0, 1)),
        ("BitBully", perfect, 0, against_bitbully),
    ):
        if not count:
            continue
        ends = [play(*((rival, ours) if seat else (ours, rival)))[seat] for _ in range(count)]
        bank = min(end.observation.remainingOverageTime for end in ends)
        print(
            f"seat {seat + 1} against {name}:",
            Counter(end.reward for end in ends),
            f"least bank {bank:.0f} s",
            flush=True,
        )


@app.command()
def boards(file: Path, numba: bool = True, act_timeout: int = 2):
    if not numba:
        sys.modules["numba"] = None
    for index, (columns, rows, in_a_row) in enumerate(BOARDS):
        seat, size = index % 2, {"columns": columns, "rows": rows, "inarow": in_a_row}
        end = play(
            *(("random", str(file)) if seat else (str(file), "random")), **size, actTimeout=act_timeout
        )[seat]
        print(
            size,
            end.status,
            "reward",
            end.reward,
            f"bank {end.observation.remainingOverageTime:.0f} s",
            flush=True,
        )


@app.command()
def positions(file: Path, labelled: Path, numba: bool = True, every: int = 1):
    """At 2 s a move. Only the first position may draw on the bank, to compile."""
    if not numba:
        sys.modules["numba"] = None
    agent, configuration = loaded(file), {"columns": 7, "rows": 6, "inarow": 4, "actTimeout": 2}
    cases, good, perfect = [json.loads(line) for line in labelled.read_text().splitlines()][::every], 0, 0
    agent(
        {"board": [0] * 28 + [1, 2] * 2 + [2, 1, 1, 2] + [1, 2] * 3, "mark": 1, "remainingOverageTime": 60},
        configuration,
    )
    for case in cases:
        seen = {
            "board": case["board"],
            "mark": 1 + sum(map(bool, case["board"])) % 2,
            "remainingOverageTime": 0,
        }
        score, best = case["move score"][agent(seen, configuration)], max(case["move score"])
        good += (score > 0, score < 0) == (best > 0, best < 0)
        perfect += score == best
    print(f"{len(cases)} positions: {good / len(cases):.1%} good, {perfect / len(cases):.1%} perfect")


if __name__ == "__main__":
    app()
