"""`train` and `settings`."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from ui import words
from ui.cli.common import Changes, GameName, Seed, print_table, progress_bar, stopped_by_signals

if TYPE_CHECKING:
    from ai.training.reports import Progress

Method = Annotated[
    str, typer.Argument(help="How it learns, such as ddqn or alphazero. A wrong name lists them all.")
]
Preset = Annotated[str | None, typer.Option(help="A named group of settings, such as biel-2018.")]


def train(
    game_name: GameName,
    method: Method,
    name: Annotated[str, typer.Option(help="The result is the player model:NAME.")],
    seconds: Annotated[float | None, typer.Option(help="How long. Without this or --games, 60.")] = None,
    games: Annotated[int | None, typer.Option(help="How many games.")] = None,
    preset: Preset = None,
    changes: Changes = None,
    resume: Annotated[bool, typer.Option("--resume", help="Go on with the run of this name.")] = False,
    copy_of: Annotated[str | None, typer.Option(help="Go on from that run, and leave it as it is.")] = None,
    seed: Seed = None,
) -> None:
    """Train a new opponent. Ctrl-C stops early and keeps what it has learned."""
    from ai.settings.presets import parse_changes
    from ai.training import loop
    from ai.training.plan import Plan
    from game.catalog import load_game

    plan = Plan(
        game_name, method, name, seconds, games, preset, parse_changes(changes or ()), seed, resume, copy_of
    )
    controls = loop.Controls()
    with stopped_by_signals(controls.stop), progress_bar("Training") as show:
        card = loop.train(plan, controls, lambda progress: show(progress.fraction, _note(progress)))
    if controls.stopping.is_set():
        print("Stopped early and saved. Add --resume to go on.", file=sys.stderr)
    print(f"model:{name}  {words.effort(card)} ({card.device})")
    print(words.strength(load_game(card.game), card.figures))


def _note(progress: "Progress") -> str:
    if not progress.device:
        return "getting ready"
    parts = [f"{progress.games:,} games", f"{progress.games_per_second:,.0f}/s", progress.device]
    if (ways := progress.latest("ways_through")) is not None:
        parts.append(f"ways through: {ways:,.0f}")
    elif (mistakes := progress.latest("mistakes")) is not None:
        parts.append(f"mistakes: {mistakes:.1%}")
    if progress.seconds_left is not None:
        parts.append(f"{words.duration(progress.seconds_left)} left")
    return ", ".join(parts + [f"not saved yet: {progress.unsaved}"] * bool(progress.unsaved))


def settings(game_name: GameName, method: Method, preset: Preset = None) -> None:
    """List what `train --set` can change, with its usual value."""
    from ai.settings.presets import as_text, settings_for
    from game.catalog import load_game

    chosen = settings_for(load_game(game_name), method, preset)
    fields = type(chosen).model_fields
    print_table([[f"{name}={as_text(value)}", fields[name].description or ""] for name, value in chosen])
