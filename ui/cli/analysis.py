"""`solve` and `evaluate`."""

import functools
import json
import math
import sys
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
    print_faults,
    print_forfeit,
    print_table,
    progress_bar,
)

if TYPE_CHECKING:
    from ai.judge.evaluation import Evaluation
    from ai.judge.report import Report
    from ai.solvers.base import Solver
    from game.base import Game
    from game.lines import Entry

_ANTICIPATED = 128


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

    from ai.cancel import OutOfTimeError, Watched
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
            if first % _ANTICIPATED == 0 and not every_move:
                solver.anticipate(np.stack([entry.state for entry in entries[first : first + _ANTICIPATED]]))
            try:
                limit = Watched(seconds or math.inf, functools.partial(_tell_progress, lines[0][0], solver))
                for line, score in zip(lines, solver.scores(states, limit), strict=True):
                    line.append(str(score))
                for line, scores in zip(
                    lines, solver.action_scores(states, limit) if every_move else (), strict=False
                ):
                    line += ["-" if score is None else str(score) for score in scores]
            except OutOfTimeError:
                raise UserError(
                    f"{lines[0][0]} could not be solved in {seconds:g} s: {solver.progress()}"
                ) from None
            yield [" ".join(line) for line in lines]

    answer_positions(game, answer, playable=False)


def _tell_progress(position: str, solver: "Solver") -> None:
    print(f"{position}: {solver.progress()}", file=sys.stderr, flush=True)


def evaluate(
    game_name: GameName,
    player: PlayerName,
    positions: Annotated[
        Path | None, typer.Option(help="Count mistakes on the positions in this file.")
    ] = None,
    games: Annotated[
        int | None,
        typer.Option(help="On each side against each opponent: 200, or 20 in a report, if not given."),
    ] = None,
    simulations: Simulations = None,
    seed: Seed = None,
    as_json: AsJson = False,
    first_column: FirstColumn = 1,
    report: Annotated[
        bool | None, typer.Option(help="Also play our levels, and say what to fix. It is usual for an agent.")
    ] = None,
    compare: Annotated[
        str | None, typer.Option(metavar="PLAYER", help="Another version, for the same games.")
    ] = None,
) -> None:
    """Score a player against the baselines, count its mistakes, and try every fox against its hounds."""
    import numpy as np

    from ai.agents.registry import named_file
    from ai.judge import evaluation
    from ai.judge.mistakes import read_positions
    from ai.judge.report import USUAL_ROUNDS, make_report
    from ai.players.catalog import make_player
    from game.catalog import load_game

    game, rng = load_game(game_name).counting_from(first_column), np.random.default_rng(seed)
    chosen, is_agent = read_positions(game, positions) if positions else None, bool(named_file(player))
    evaluation.check_games(1 if games is None else games)
    found = None
    if compare or (is_agent if report is None else report):
        players = [make_player(game, name, simulations) if name else None for name in (player, compare)]
        assert players[0]
        with progress_bar("Reporting") as show:
            found = make_report(players[0], rng, games and min(games, 10 * USUAL_ROUNDS), players[1], show)
        print_forfeit(player, found.last_forfeit)
    usual = found.tallies[0, "easy"].games if found else 200
    with progress_bar("Evaluating") as show:
        result = evaluation.evaluate(game, player, simulations, games or usual, rng, chosen, show)
    if as_json:
        more = {"report": _report_as_json(found)} if found else {}
        print(json.dumps({"game": game.name, "player": player, **_as_json(result), **more}))
        return
    _print(game, result)
    if found:
        _print_report(game, found)


def _report_as_json(report: "Report") -> dict[str, Any]:
    from ai.settings.learners import SIDE_NAMES

    clock, comparison, lost = report.clock, report.comparison, report.shortest_loss
    return {
        "levels": [
            {"side": SIDE_NAMES[side], "opponent": name, **t.as_dict()}
            for (side, name), t in report.tallies.items()
        ],
        "strength": {name: report.strength(side)._asdict() for side, name in enumerate(SIDE_NAMES)},
        "seconds": clock
        and {
            "mean": clock.seconds / max(1, clock.moves),
            "longest": clock.longest,
            "least_bank": clock.least_bank,
        },
        "forfeits": report.forfeits,
        "mistakes": report.faults.as_dict(),
        "shortest_loss": lost and {"moves": lost.moves(), "winner": lost.outcome and lost.outcome.winner},
        "comparison": comparison
        and {**comparison.difference._asdict(), "p_value": comparison.p_value, "games": comparison.games},
    }


def _print_report(game: "Game", report: "Report") -> None:
    from ui import report_words

    print()
    print_table(report_words.score_table(game, report))
    print(*report_words.findings(game, report), sep="\n")
    print_faults(report.faults)
    if (lost := report.shortest_loss) and lost.outcome:
        print(f"\nThe shortest loss that was found: {' '.join(lost.moves())}  {lost.outcome.reason}")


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
