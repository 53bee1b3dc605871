"""How well the models and the levels play.

uv run python -m benchmarks.strength mistakes PONS_FOLDER model:connect4-alphazero
uv run python -m benchmarks.strength curve connect4-alphazero docs/images/learning.png
uv run python -m benchmarks.strength levels
uv run python -m benchmarks.strength boards
uv run python -m benchmarks.strength any-board
uv run --group peers python -m benchmarks.strength bitbully model:connect4-alphazero
"""

import itertools
import time
from collections import Counter
from pathlib import Path

import numpy as np
import typer

from ai.judge.matches import play_against, play_match
from ai.judge.mistakes import mistakes_made, read_positions
from ai.models import store
from ai.players.catalog import make_player
from ai.players.levels import LEVELS
from ai.training.reports import read_history
from game.catalog import load_game
from game.record import Record

CONNECT4, RNG = load_game("connectx"), np.random.default_rng(0)
app = typer.Typer()


@app.command()
def mistakes(folder: Path, player: str, simulations: int = 600):
    rates = {}
    for name in ("L1_R2", "L2_R2", "L1_R3"):
        positions = read_positions(CONNECT4, folder / f"Test_{name}")
        rates[name] = 100 * mistakes_made(make_player(CONNECT4, player, simulations), positions, RNG).mean()
    print(*(f"{name} {rate:.1f}%," for name, rate in rates.items()), f"sum {sum(rates.values()):.1f}")


@app.command()
def curve(model: str, picture: Path):
    from matplotlib.figure import Figure

    rows = [row for row in read_history(store.find(model).folder) if row["seconds"] > 0]
    figure = Figure(figsize=(7, 3.6), layout="constrained")
    axes = figure.subplots()
    axes.semilogx([row["seconds"] for row in rows], [100 * row["mistakes"] for row in rows], color="#d9731a")
    axes.set(
        xlabel="Seconds of training", ylabel="Mistakes, %", ylim=(0, None), title=f"{model}, with no search"
    )
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.grid(alpha=0.3)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(picture, dpi=100)


@app.command()
def levels(games: int = 1000):
    for game in map(load_game, ("fox-hounds", "connectx")):
        for weaker, stronger in itertools.pairwise(["random", *LEVELS]):
            tally = play_match(make_player(game, stronger), make_player(game, weaker), games, RNG, swap=True)
            print(f"{game.name}: {stronger} scores {tally.score:.1%} against {weaker}")
        for side in (0, 1):
            results = play_against(
                make_player(game, "rules"), side, [make_player(game, "beginner")], 1000, RNG
            )
            print(f"{game.name}: rules as {game.sides[side]} beats beginner {results[0].wins / 1000:.0%}")
    for name in (
        "fox-hounds",
        "fox-hounds:2v7",
        "connectx",
        "connectx:3x3x3",
        "connectx:9x7x5",
        "connectx:16x16x6",
    ):
        record, seconds = Record(game := load_game(name)), []
        expert = make_player(game, "expert")
        while not record.outcome and len(seconds) < 30:
            began = time.perf_counter()
            record.play(expert.choose(record.state[None], RNG)[0])
            seconds.append(time.perf_counter() - began)
        print(f"{name}: expert takes at most {max(seconds[1:]):.2f} s")


@app.command()
def bitbully(player: str, games: int = 200, simulations: int = 0):
    """Moving first. BitBully picks at random among its best moves."""
    import bitbully

    peer, ours, results = bitbully.BitBully(), make_player(CONNECT4, player, simulations), Counter()
    for _ in range(games):
        record = Record(CONNECT4)
        while not record.outcome:
            if record.side:
                scores = peer.score_all_moves(bitbully.Board(record.actions))
                record.play(
                    RNG.choice([move for move, score in scores.items() if score == max(scores.values())])
                )
            else:
                record.play(ours.choose(record.state[None], RNG)[0])
        results[{0: "wins", None: "draws", 1: "losses"}[record.outcome.winner]] += 1
    print(dict(results))


def unseen_boards(count, seed):
    """Drawn at random, among those that neither model for any board was trained on."""
    cards = [store.find(name).card for name in ("connectx-alphazero", "connectx-quick")]
    seen = (
        ",".join(f"{card.game},{card.settings['boards']}" for card in cards)
        .replace("connectx:", "")
        .split(",")
    )
    sizes = [f"{c}x{r}x{line}" for c in range(7, 14) for r in range(6, 12) for line in (4, 5)]
    return np.random.default_rng(seed).choice([size for size in sizes if size not in seen], count, False)


@app.command()
def any_board(games: int = 400, boards: int = 6, seed: int = 2027):
    """The two networks alone, against each other."""
    for size in ("8x7x4", *unseen_boards(boards, seed)):
        game = load_game(f"connectx:{size}")
        players = [make_player(game, f"model:connectx-{name}", 0) for name in ("alphazero", "quick")]
        tally = play_match(*players, games, RNG, swap=True)
        print(f"{size}: {tally.score:.0%}, {tally}", flush=True)


@app.command()
def boards(games: int = 20, seconds: float = 0.05, seed: int = 2027):
    """At equal time for each move, seats alternating."""
    matches = [(f"connectx:{size}", "connectx-alphazero") for size in unseen_boards(5, seed)]
    for name, model in (*matches, ("fox-hounds:2v7", "fox-hounds-2v7-alphazero")):
        game = load_game(name)
        players = [make_player(game, player, seconds=seconds) for player in (f"model:{model}", "mcts")]
        for player in players:
            player.choose(game.start()[None], RNG)
        tally = play_match(*players, games, RNG, swap=True)
        print(
            f"{name}: {tally.score:.0%} against mcts, {tally}",
            flush=True,
        )


if __name__ == "__main__":
    app()
