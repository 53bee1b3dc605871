"""`models` and `doctor`."""

import platform
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import typer

from ai.jobs import explain
from game.errors import UserError
from ui import words
from ui.cli.common import Seed, print_table


def models() -> None:
    """List the shipped models and your own."""
    from ai.models import store
    from game.catalog import load_game

    rows, problems = [["Name", "From", "Game", "Method", "Encoding", "Training", "Strength"]], []
    for stored in store.all_models():
        if problem := stored.problem():
            problems.append(problem)
            continue
        card = stored.card
        game = f"{load_game(card.game).family} (any board)" if card.any_board else card.game
        strength = words.strength(load_game(card.game), card.figures)
        rows.append(
            [
                stored.name,
                "shipped" if stored.shipped else "yours",
                game,
                card.method,
                card.encoding or "-",
                words.effort(card),
                strength,
            ]
        )
    print_table(rows)
    for problem in problems:
        print(problem)


def doctor(seed: Seed = None) -> None:
    """Check the installation by really drawing, playing and training a little."""
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    checks: dict[str, Callable[[], str]] = {
        "data folder": _write,
        "window": _draw,
        "models": lambda: _play(seed),
        "training": lambda: _train(seed),
    }
    healthy = True
    for name, check in checks.items():
        started = time.perf_counter()
        try:
            print(f"ok      {name}: {check()} ({time.perf_counter() - started:.1f} s)", flush=True)
        except Exception as error:
            print(f"FAILED  {name}: {explain(error)}", flush=True)
            healthy = False
    if not healthy:
        raise typer.Exit(1)


def _write() -> str:
    from game.files import write_text
    from game.folders import data_folder
    from game.held_files import discard

    probe = data_folder() / ".doctor"
    write_text(probe, "")
    discard(probe)
    return f"{data_folder()} can be written to"


def _draw() -> str:
    from ui import wrong_pygame

    if wrong_pygame.is_installed():
        raise UserError("; ".join(wrong_pygame.ADVICE[:3]).replace(":;", ":"))
    from ui.window import draw_unseen

    return "drew the first screen at {} × {}".format(*draw_unseen())


def _play(seed: int | None) -> str:
    import numpy as np

    from ai.games.catalog import PROFILES
    from ai.judge.matches import play_match
    from ai.models import store
    from ai.players.catalog import make_player
    from game.catalog import load_game

    names = sorted(
        {stored.name for stored in store.all_models() if stored.shipped}
        | {name for profile in PROFILES.values() for name in profile.models.values()}
    )
    for name in names:
        game = load_game(store.find(name).card.game)
        players = make_player(game, f"model:{name}", simulations=32), make_player(game, "random")
        if play_match(*players, 20, np.random.default_rng(seed), swap=True).score < 0.5:
            raise UserError(f"{name} lost a match to random moves")
    return f"all {len(names)} shipped models beat random moves"


def _train(seed: int | None) -> str:
    from ai import backend
    from ai.models.store import Stored
    from ai.training.loop import train
    from ai.training.plan import Plan
    from game.catalog import load_game

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        plan = Plan("connectx:4x4x3", "ddqn", "doctor", games=1500, seed=seed, parent=Path(folder))
        card = train(plan)
        Stored(Path(folder) / plan.name).load(load_game(plan.game))
    keras = backend.keras()
    report = (
        f"{card.games:,} games with Keras {keras.__version__} on {keras.backend.backend()}; "
        f"device: {card.device}; loss {card.figures['loss']:.3f}. {backend.gpu_advice() or ''}"
    )
    return report.rstrip()
