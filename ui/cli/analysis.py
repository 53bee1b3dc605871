"""`solve` and `evaluate`."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from game.errors import UserError
from ui.cli.common import (
    AsJson,
    FirstColumn,
    GameName,
    PlayerName,
    Seed,
    Simulations,
    answer_positions,
    print_table,
    progress_bar,
)

if TYPE_CHECKING:
    from ai.judge.evaluation import Evaluation
    from game.base import Game
    from game.lines import Entry


def solve(
    game_name: GameName,
    no_book: Annotated[bool, typer.Option("--no-book", help="Search even Connect Four's openings.")] = False,
    threads: Annotated[int | None, typer.Option(min=1, max=256, help="If not one for each core.")] = None,
    seconds: Annotated[
        float | None, typer.Option(min=0.001, help="Give up on a position after so long.")
    ] = None,
    every_move: Annotated[
        bool, typer.Option("--all", help="Then each move's score; - for an illegal one.")
    ] = False,
    first_column: FirstColumn = 1,
) -> None:
    """Read a position a line, and print it with its exact score for the side to move."""
    import numpy as np

    from ai.cancel import NEVER, Deadline, OutOfTimeError
    from ai.games.catalog import require_solver
    from game.catalog import load_game

    game = load_game(game_name).counting_from(first_column)
    solver = require_solver(game, not no_book, threads)

    def answer(entries: list["Entry"]) -> Iterator[list[str]]:
        together = len(entries) if solver.tabled else 1
        for first in range(0, len(entries), together):
            part = entries[first : first + together]
            states = np.stack([entry.state for entry in part])
            lines = [[game.format_position(entry.state, list(entry.reading.actions))] for entry in part]
            solver.prepare()
            try:
                limit = Deadline(seconds, NEVER) if seconds else NEVER
                for line, score in zip(lines, solver.scores(states, limit), strict=True):
                    line.append(str(score))
                for line, scores in zip(
                    lines, solver.action_scores(states, limit) if every_move else (), strict=False
                ):
                    line += ["-" if score is None else str(score) for score in scores]
            except OutOfTimeError:
                raise UserError(f"{lines[0][0]} could not be solved in {seconds:g} s") from None
            yield [" ".join(line) for line in lines]

    answer_positions(game, answer, playable=False)


def evaluate(
    game_name: GameName,
    player: PlayerName,
    positions: Annotated[
        Path | None, typer.Option(help="Count mistakes on the positions in this file.")
    ] = None,
    games: Annotated[int, typer.Option(help="Games on each side against each baseline.")] = 200,
    simulations: Simulations = None,
    seed: Seed = None,
    as_json: AsJson = False,
    first_column: FirstColumn = 1,
) -> None:
    """Score a player against the baselines, count its mistakes, and try every fox against its hounds."""
    import numpy as np

    from ai.judge import evaluation
    from ai.judge.mistakes import read_positions
    from game.catalog import load_game

    game = load_game(game_name).counting_from(first_column)
    chosen = read_positions(game, positions) if positions else None
    with progress_bar("Evaluating") as show:
        result = evaluation.evaluate(
            game, player, simulations, games, np.random.default_rng(seed), chosen, show
        )
    if as_json:
        print(json.dumps({"game": game.name, "player": player, **_as_json(result)}))
    else:
        _print(game, result)


def _as_json(result: "Evaluation") -> dict[str, Any]:
    from ai.settings.learners import SIDE_NAMES

    proof, lost = result.proof, result.proof.losing_game if result.proof else None
    return {
        "baselines": [
            {"side": SIDE_NAMES[side], "opponent": name, **tally.as_dict()}
            for (side, name), tally in result.scores.items()
        ],
        "mistakes": result.mistakes and asdict(result.mistakes),
        "wins_kept": {SIDE_NAMES[side]: asdict(share) for side, share in result.wins_kept.items()},
        "proof": proof
        and {
            "unbeatable": proof.holds,
            "ways_through": proof.ways_through,
            "counted_all": proof.counted_all,
            "positions": proof.positions,
            "losing_line": lost and {"game": lost.game.name, "moves": lost.moves()},
        },
    }


def _print(game: "Game", result: "Evaluation") -> None:
    rows = [["As", "Against", "Wins", "Draws", "Losses", "Distinct", "Score", "95% interval"]]
    for (side, name), tally in result.scores.items():
        counts = map(str, (tally.wins, tally.draws, tally.losses, tally.distinct_games))
        rows.append(
            [
                game.sides[side],
                name,
                *counts,
                f"{tally.score:.1%}",
                "{:.1%} to {:.1%}".format(*tally.interval()),
            ]
        )
    print_table(rows)
    if result.mistakes:
        print(f"\nMistakes: {result.mistakes.rate:.2%} of {result.mistakes.positions:,} positions.")
    for side, share in result.wins_kept.items():
        print(f"Won positions kept as {game.sides[side]}: {share.rate:.2%} of {share.positions:,}.")
    if (proof := result.proof) is None:
        return
    if lost := proof.losing_game:
        ways = (
            f"Ways through: {proof.ways_through:,}. One of the shortest:"
            if proof.counted_all
            else "For example:"
        )
        print(f"\nThe hounds can be beaten. {ways}")
        print(f"{lost.game.name}  {' '.join(lost.moves())}")
    elif proof.holds:
        print(f"\nThe hounds are proved unbeatable from every start ({proof.positions:,} positions).")
    else:
        print("\nNo fox got through. That is no proof, since this player may choose otherwise next time.")
