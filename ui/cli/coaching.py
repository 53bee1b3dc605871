"""`replay` and `puzzles`."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.errors import UserError
from ui import words
from ui.cli.common import AsJson, GameName, Seed, print_faults, print_table

if TYPE_CHECKING:
    from ai.coach.review import Review
    from game.record import Record
    from game.saved import SavedGame


def replay(
    files: Annotated[list[Path], typer.Argument(help="Saved games, Kaggle episodes, or folders of them.")],
    review: Annotated[bool, typer.Option("--review", help="Also grade every move, and say why.")] = False,
    agent: Annotated[
        str | None, typer.Option(help="Whose mistakes to sum up, if not who played most.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Print saved games and Kaggle episodes. A bad file is named, and the rest are read."""
    from ai.judge.collection import Collection
    from game.saved import game_files_in

    collection, paths, failed = Collection(), game_files_in(files), False
    for opened in collection.read(paths, review):
        if isinstance(opened, UserError):
            print(f"foxfour: {opened}", file=sys.stderr)
            failed = True
        elif as_json:
            print(
                json.dumps(
                    {**_as_json(opened.saved, opened.record, opened.review), "file": str(opened.path)}
                ),
                flush=True,
            )
        else:
            print(f"\n{words.printable(str(opened.path))}\n" * (len(paths) > 1), end="")
            _print(opened.saved, opened.record, opened.review)
    if collection.results and (agent or len(paths) > 1) and not as_json:
        results = collection.results[name := collection.player(agent)]
        print(f"\n{words.printable(name)}: {results[1]} won, {results[0]} drawn, {results[-1]} lost.")
        if review:
            print_faults(collection.faults[name])
    if failed:
        raise typer.Exit(1)


def puzzles(
    game_name: GameName,
    count: Annotated[int, typer.Option(min=1, help="How many, if there are as many.")] = 10,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Print puzzles with their solutions. They are rated by how often our levels solve them."""
    import numpy as np

    from ai.coach.puzzles import puzzles_of
    from game.catalog import load_game

    known = puzzles_of(load_game(game_name))
    chosen = [known[index] for index in np.random.default_rng(seed).permutation(len(known))[:count]]
    if as_json:
        print(json.dumps([puzzle._asdict() for puzzle in chosen]))
    else:
        rows = [[p.position, p.theme, str(p.rating), " ".join(p.solution)] for p in chosen]
        print_table([["Position", "Theme", "Rating", "Solution"], *rows])


def _as_json(saved: "SavedGame", record: "Record", review: "Review | None") -> dict[str, object]:
    outcome = record.outcome
    result: dict[str, object] = {
        "game": record.game.name,
        "moves": record.moves(),
        "winner": outcome and outcome.winner,
    }
    result |= {"start": record.position(0), "players": saved.players, "reason": outcome and outcome.reason}
    if review:
        result |= {"accuracy": review.accuracy, "review": [move.as_dict() for move in review.moves]}
        result["moments"] = [move.ply for move in review.moments]
        result["turning_points"] = [
            {"ply": m.ply, "better": m.better, "exact": m.exact} for m in review.turning_points
        ]
    return result


def _print(saved: "SavedGame", record: "Record", review: "Review | None") -> None:
    game, outcome = record.game, record.outcome
    seats = (
        f"{words.printable(name)} ({side})"
        for name, side in zip(saved.names or saved.players, game.sides, strict=True)
    )
    print(f"{game.name}: {' against '.join(seats)}")
    print(" ".join(record.moves()))
    print(f"{words.verdict(game, outcome.winner)}. {outcome.reason}" if outcome else "The game is not over.")
    if not review:
        return
    print(
        "Accuracy: "
        + ", ".join(f"{side} {share:.0f}" for side, share in zip(game.sides, review.accuracy, strict=True))
    )
    others = [move for move in review.moves if move.better and move not in review.moments]
    for heading, moves in (("What decided it", review.moments), ("Also", others)):
        print(f"{heading}:\n" * bool(moves), end="")
        for move in moves:
            grade = f"{words.grade(move)}. " * bool(move.better)
            print(
                f"  {words.move_title(record, move.ply - 1)} (ply {move.ply}). {grade}{words.comment(move)}"
            )
    if not review.moments:
        print(words.no_fault(record, review))
