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
from ai.games.catalog import require_solver
from ai.players.catalog import make_player
from benchmarks.wide import emptied
from game.catalog import load_game

CONNECT4 = load_game("connectx")
app = typer.Typer()


def read(path):
    return [(moves, int(score)) for moves, score, *_ in map(str.split, path.read_text().splitlines())]


@app.command()
def race(folder: Path):
    """Each solver starts a set with an empty table, and keeps it within the set."""
    import bitbully

    for name, count in (("L2_R2", 1000), ("L1_R2", 200), ("L1_R3", 20)):
        cases = read(folder / f"Test_{name}")[:count]
        boards = [bitbully.Board([int(column) - 1 for column in moves]) for moves, _ in cases]
        states = np.stack([CONNECT4.parse_position(moves) for moves, _ in cases])
        peer, began = bitbully.BitBully(opening_book=None), time.perf_counter()
        assert [peer.mtdf(board) for board in boards] == [score for _, score in cases]
        print(f"{name} ({count}): BitBully {(theirs := time.perf_counter() - began):.2f} s")
        for threads, batch in ((1, 1), (2, 1), (2, count)):
            solver = emptied(require_solver(CONNECT4, book=False, threads=threads))
            began = time.perf_counter()
            ours = np.concatenate([solver.scores(states[i : i + batch]) for i in range(0, count, batch)])
            seconds = time.perf_counter() - began
            assert ours.tolist() == [score for _, score in cases]
            print(f"  {threads} threads, {batch} at a time: {seconds:.2f} s, {theirs / seconds:.1f} times")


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
def boards(file: Path, seconds: float = 60, least_cells: int = 0, most_cells: int = 50):
    with file.open() as lines:
        for row in csv.DictReader(lines):
            game = load_game(f"connectx:{row['columns']}x{row['rows']}x4")
            if not least_cells <= game.max_plies <= most_cells:
                continue
            solver = emptied(require_solver(game, book=False))
            began = time.perf_counter()
            try:
                value = "-=+"[1 + np.sign(solver.values(game.start()[None], Deadline(seconds, NEVER))[0])]
                verdict = "right" if value == row["value"] else "WRONG"
            except OutOfTimeError:
                verdict = "not solved"
            print(f"{game.name}: {verdict}, {time.perf_counter() - began:.1f} s", flush=True)


if __name__ == "__main__":
    app()
