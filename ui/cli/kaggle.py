"""`export`."""

from pathlib import Path
from typing import Annotated

import typer

from game.errors import UserError, quoted
from ui.cli.common import progress_bar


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
