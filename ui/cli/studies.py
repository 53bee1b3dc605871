"""`study` and `experiment`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ui.cli.common import Changes, GameName, Seed, print_table, progress_bar, stopped_by_signals

if TYPE_CHECKING:
    from ai.studies.results import Results
    from ai.studies.study import Study

Games = Annotated[int | None, typer.Option(help="Training games in each run.")]
Threads = Annotated[int, typer.Option(min=0, max=256, help="Runs at a time. 0: one for each core.")]


def study(
    game_name: GameName,
    methods: Annotated[list[str], typer.Argument(metavar="METHOD...", help="Such as dqn ddqn.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", help="Its folder. The same command goes on there.")
    ],
    tries: Annotated[
        list[str] | None,
        typer.Option("--try", metavar="KEY=VALUE", help="Give it once for each value to try."),
    ] = None,
    changes: Changes = None,
    seeds: Annotated[int, typer.Option(min=1, help="Runs of each arm.")] = 5,
    games: Games = None,
    seconds: Annotated[float | None, typer.Option(help="Or the training time of each run.")] = None,
    seed: Seed = 0,
    threads: Threads = 0,
) -> None:
    """Train every method with every combination of the tried values, on each seed, and compare them."""
    from ai.settings.presets import parse_changes
    from ai.studies.export import export_study
    from ai.studies.study import design
    from game.catalog import load_game

    tried = [pair for text in tries or () for pair in parse_changes([text]).items()]
    chosen = design(
        load_game(game_name), methods, tried, parse_changes(changes or ()), seeds, games, seconds, seed or 0
    )
    _name_files(export_study(_run(chosen, output, threads), output, replace=True))


def experiment(
    name: Annotated[str, typer.Argument(help="biel-5.1 to biel-5.4, hennessey or ablation.")],
    games: Games = None,
    seeds: Annotated[
        int | None, typer.Option(min=1, max=100, help="Runs of each kind, if not the usual.")
    ] = None,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="The folder for its tables and plots.")
    ] = Path(),
    seed: Seed = 0,
    threads: Threads = 0,
) -> None:
    """Rerun a published experiment, which is a ready-made study."""
    from ai.studies.export import export_study
    from ai.studies.published import find_experiment
    from game.files import check_writable

    chosen, name = find_experiment(name, games, seeds, seed or 0), name.strip().lower()
    chosen.check()
    check_writable(output)
    results = _run(
        chosen, output / f"{name}-runs-{chosen.games}x{chosen.seeds}-from-{chosen.first_seed}", threads
    )
    _name_files(export_study(results, output, name))


def _run(chosen: "Study", folder: Path, threads: int) -> "Results":
    from ai.studies.export import METHOD
    from ai.studies.results import Results
    from ai.studies.runner import run_study
    from ai.training.loop import Controls

    controls = Controls()
    with stopped_by_signals(controls.stop), progress_bar("Studying") as show:
        if not run_study(chosen, folder, controls, show, threads):
            print("Stopped early and saved. The same command goes on from there.", file=sys.stderr)
            raise typer.Exit(130)
    results = Results(chosen, folder)
    print_table(results.table())
    print(METHOD, *results.verdicts(), sep="\n")
    return results


def _name_files(paths: list[Path]) -> None:
    print("Wrote " + ", ".join(map(str, paths)), file=sys.stderr)
