"""`export` and `replay`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from game.errors import UserError, quoted
from ui import words
from ui.cli.common import AsJson, progress_bar


def export(
    target: Annotated[str, typer.Argument(help="kaggle")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The file to write.")],
    player: Annotated[str, typer.Option(help="perfect, our strongest, or model:NAME.")] = "perfect",
    force: Annotated[
        bool, typer.Option("--force", help="Replace a file that is not an export of ours.")
    ] = False,
) -> None:
    """Write a one-file agent for Kaggle's ConnectX, and try it out."""
    if target.strip().lower() != "kaggle":
        raise UserError(f"there is no export to {quoted(target)}: choose kaggle")
    from ai.kaggle import export as exporting

    with progress_bar("Exporting") as show:
        trial = exporting.export(output, player, show, force)
    print(f"Wrote {output} ({output.stat().st_size / 1e6:.1f} MB). {trial}")
    print(f"To enter it: {exporting.upload_command(output)}")


def self_play(agent: Path, game_name: str) -> None:
    """The last step of `export`, which runs it in a process of its own."""
    from ai.kaggle import referee
    from game.catalog import load_game

    print(referee.self_play(agent, load_game(game_name)))


def replay(
    file: Annotated[Path, typer.Argument(help="A saved game or a Kaggle episode.")],
    review: Annotated[
        bool, typer.Option("--review", help="Also name the moves that changed the result.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Print a saved game or a Kaggle episode."""
    from game.saved import read_game

    saved, record = read_game(file)
    game, outcome = record.game, record.outcome
    slips = []
    if review:
        from ai.coach import Analyst

        slips = Analyst(game).turning_points(record)
    if as_json:
        result: dict[str, object] = {
            "game": game.name,
            "moves": record.moves(),
            "winner": outcome and outcome.winner,
        }
        result |= {
            "start": record.position(0),
            "players": saved.players,
            "reason": outcome and outcome.reason,
        }
        errors = [
            {"ply": slip.ply + 1, "better": game.format_move(slip.better), "exact": slip.exact}
            for slip in slips
        ]
        print(json.dumps({**result, "turning_points": errors} if review else result))
        return
    seats = (
        f"{words.printable(name)} ({side})" for name, side in zip(saved.players, game.sides, strict=True)
    )
    print(f"{game.name}: {' against '.join(seats)}")
    print(" ".join(record.moves()))
    print(f"{words.verdict(game, outcome.winner)}. {outcome.reason}" if outcome else "The game is not over.")
    for slip in slips:
        side = game.sides[record.side_at(slip.ply)]
        print(
            f"Ply {slip.ply + 1}: {side} played {record.moves()[slip.ply]}. {words.turning_point(game, slip)}"
        )
