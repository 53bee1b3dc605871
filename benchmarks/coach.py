"""How well the coach and the adapting opponent do their work.

uv run python -m benchmarks.coach reviews connectx
uv run python -m benchmarks.coach match-me connectx
"""

import time

import numpy as np
import typer

from ai.coach.analyst import Analyst
from ai.coach.coaching import TOO_DEEP
from ai.coach.review import review_game
from ai.judge.matches import play_against
from ai.players.catalog import make_player
from ai.players.matching import Estimate
from game.catalog import load_game
from tests.ai.test_review import PLAIN, games_between_levels, plain_fault

RNG = np.random.default_rng(1)
app = typer.Typer()


@app.command()
def reviews(name: str, games: int = 1000):
    """Of games between the levels up to Hard. Connect X's plain faults are checked by brute force."""
    game = load_game(name)
    analyst, seconds, explained, faults, wrong = Analyst(game), [], [], 0, 0
    for record in games_between_levels(game, games, RNG):
        began, review = time.perf_counter(), review_game(record, analyst)
        seconds.append(time.perf_counter() - began)
        if record.outcome.winner is not None:
            explained.append(any(move.reason and move.reason.code != TOO_DEEP for move in review.moments))
        for ply, move in enumerate(review.moves if game.family == "connectx" else ()):
            truth, code = plain_fault(record, ply), move.reason and move.reason.code
            faults, wrong = faults + bool(truth), wrong + (truth != (code if code in PLAIN else None))
    print(f"{np.mean(explained):.1%} of {len(explained)} lost games get a concrete reason")
    print(f"{faults} plain faults; {wrong} missed or invented")
    print(f"a review takes {np.median(seconds):.2f} s, and at most {max(seconds[1:]):.2f} s")


@app.command()
def match_me(name: str, people: int = 30):
    """A stand-in's score against the strength that ten games have led to, over so many fresh starts."""
    game = load_game(name)
    for side in (0, 1):
        for level in ("beginner", "easy", "medium", "hard"):
            stand_in, scores = make_player(game, level), []
            for _ in range(people):
                estimate = Estimate()
                for games in [1] * 10 + [20]:
                    [tally] = play_against(stand_in, side, [make_player(game, estimate.opponent)], games, RNG)
                    estimate = estimate.after(tally.score)
                scores.append(tally.score)
            print(
                f"{level} as {game.sides[side]}: {np.mean(scores):.0%}, give or take {np.std(scores):.0%}",
                flush=True,
            )


if __name__ == "__main__":
    app()
