"""The Connect X solver on large boards.

uv run python -m benchmarks.wide short-wins
uv run python -m benchmarks.wide endgames
uv run python -m benchmarks.wide nodes
uv run python -m benchmarks.wide reviews
"""

import time

import numpy as np
import typer

from ai.coach.review import review_game
from ai.games.catalog import require_solver
from ai.players.catalog import make_player
from ai.solvers.connectx.bitboards import discs_of, win_score
from ai.solvers.connectx.solver import ConnectXSolver
from game.base import is_over
from game.catalog import load_game
from tests.ai.test_review import games_between_levels
from tests.ai.test_solvers import positions_after

RNG = np.random.default_rng(15)
app = typer.Typer()


def emptied(solver):
    solver.prepare()
    for table in (solver.engine.table, *(stack.near for stack in solver.engine._stacks)):
        table.view(np.uint8).fill(0)
    return solver


def milliseconds(solver, states):
    times = []
    for state in states:
        began = time.perf_counter()
        solver.values(state[None])
        times.append(1000 * (time.perf_counter() - began))
    return f"{np.mean(times):.2f} ms on average and at most {max(times):.0f} ms, over {len(times)} positions"


@app.command()
def short_wins(board: str = "10x6x4", each: int = 200):
    """Of games between Easy levels.

    It keeps those that end in 9 to 13 plies, by a search to that depth.
    """
    solver = require_solver(game := load_game(f"connectx:{board}"))
    engine, player = solver.engine, make_player(game, "easy")
    for stage, plies in (("opening", 8), ("middle game", 20), ("late", 32)):
        states, found = game.start()[None].repeat(each * (1 + plies // 2), axis=0), []
        for _ in range(plies):
            states = game.step(states, player.choose(states, RNG))
            states = states[~is_over(states)]
        for state in states[:each]:
            position, columns = (
                discs_of(engine.board, state),
                [c for c in game.moves(state[None])[0].tolist() if c >= 0],
            )

            def reaches(last_ply, sign, position=position, columns=columns):
                score = win_score(engine.board, last_ply)
                verdicts = engine.moves_that_reach(position, columns, score if sign > 0 else 1 - score)
                return any(verdict for _, verdict in verdicts) == (sign > 0)

            if (reaches(plies + 12, 1) and not reaches(plies + 6, 1)) or (
                reaches(plies + 11, -1) and not reaches(plies + 7, -1)
            ):
                found.append(state)
        print(f"{stage}:", milliseconds(emptied(solver), found), flush=True)


@app.command()
def endgames(empty: int = 20):
    """Random games in which nobody wins. Larger boards need longer lines for that."""
    for board in ("10x6x4", "9x7x4", "10x7x4", "12x12x7", "16x16x9"):
        game = load_game(f"connectx:{board}")
        states = positions_after(game, game.max_plies - empty, 400, RNG)
        quiet = [state for state in states if not is_over(game.children(state[None])[2]).any()]
        print(f"{board}:", milliseconds(emptied(require_solver(game)), quiet), flush=True)


@app.command()
def nodes(position: str = "4453"):
    """The same 7 x 6 search on one thread, with bitboards of each width."""
    game = load_game("connectx")
    for words in (1, 2, 3):
        solver = emptied(ConnectXSolver(game, book=False, threads=1, least_words=words))
        began = time.perf_counter()
        solver.values(game.parse_position(position)[None])
        print(f"{64 * words} bits: {solver.engine.nodes / (time.perf_counter() - began):,.0f} nodes a second")


@app.command()
def reviews(games: int = 5):
    for board in ("9x7x4", "10x7x4", "16x16x5"):
        game, seconds, exact = load_game(f"connectx:{board}"), [], []
        require_solver(game).prepare()
        for record in games_between_levels(game, games, RNG):
            began, review = time.perf_counter(), review_game(record)
            seconds.append(round(time.perf_counter() - began, 1))
            exact.append([*(judgement.exact for judgement in review.judgements[-2::-1]), False].index(False))
        print(f"{board}: seconds {seconds}; last plies that are exact {exact}", flush=True)


if __name__ == "__main__":
    app()
