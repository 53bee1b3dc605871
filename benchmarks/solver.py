"""The Connect X solver beside BitBully, with no book, and its answers against published ones.

uv run --group peers python -m benchmarks.solver race PONS_FOLDER
uv run python -m benchmarks.solver scores PONS_FOLDER
uv run python -m benchmarks.solver boards BOARD_VALUES_CSV
"""

import csv
import time
from pathlib import Path

import numpy as np
import typer

from ai.cancel import NEVER, Deadline, OutOfTimeError
from ai.games.catalog import find_solver, require_solver
from ai.players.catalog import make_player
from game.catalog import load_game

CONNECT4 = load_game("connectx")
app = typer.Typer()


def read(path):
    return [(moves, int(score)) for moves, score, *_ in map(str.split, path.read_text().splitlines())]


@app.command()
def race(folder: Path, threads: int = 2):
    """One position at a time. Each solver starts a set with an empty table, and keeps it within the set."""
    import bitbully

    solver = require_solver(CONNECT4, book=False, threads=threads)
    solver.prepare()
    for name, count in (("L2_R2", 1000), ("L1_R2", 200), ("L1_R3", 20)):
        cases = read(folder / f"Test_{name}")[:count]
        boards = [bitbully.Board([int(column) - 1 for column in moves]) for moves, _ in cases]
        states = np.stack([CONNECT4.parse_position(moves) for moves, _ in cases])
        peer = bitbully.BitBully(opening_book=None)
        solver.engine.table.fill(0)
        began = time.perf_counter()
        theirs = [peer.mtdf(board) for board in boards]
        between = time.perf_counter()
        ours = solver.scores(states).tolist()
        seconds = between - began, time.perf_counter() - between
        assert ours == theirs == [score for _, score in cases]
        print(
            f"{name} ({count}): BitBully {seconds[0]:.2f} s, ours {seconds[1]:.2f} s,",
            f"{seconds[0] / seconds[1]:.1f} times",
        )


@app.command()
def scores(folder: Path):
    """With the book: every score, and how long `perfect` takes over the openings."""
    solver, perfect, rng = (
        require_solver(CONNECT4),
        make_player(CONNECT4, "perfect"),
        np.random.default_rng(0),
    )
    solver.prepare()
    for path in sorted(folder.glob("Test_*")):
        cases, seconds = read(path), []
        states = np.stack([CONNECT4.parse_position(moves) for moves, _ in cases])
        for state in states[:300]:
            began = time.perf_counter()
            perfect.choose(state[None], rng)
            seconds.append(time.perf_counter() - began)
        right = (solver.scores(states) == [score for _, score in cases]).sum()
        print(f"{path.name}: {right} of {len(cases)} right; perfect took at most {max(seconds):.2f} s")
    print(f"perfect had to estimate {perfect.estimates} moves")


@app.command()
def boards(file: Path, seconds: float = 60, most_cells: int = 42):
    with file.open() as lines:
        for row in csv.DictReader(lines):
            game = load_game(f"connectx:{row['columns']}x{row['rows']}x4")
            if game.max_plies > most_cells or not (solver := find_solver(game, book=False)):
                continue
            solver.prepare()
            began = time.perf_counter()
            try:
                value = "-=+"[1 + np.sign(solver.values(game.start()[None], Deadline(seconds, NEVER))[0])]
                verdict = "right" if value == row["value"] else "WRONG"
            except OutOfTimeError:
                verdict = "not solved"
            print(f"{game.name}: {verdict}, {time.perf_counter() - began:.1f} s", flush=True)


if __name__ == "__main__":
    app()
