"""Long tests of what must survive. Each uses a data folder of its own.

uv run python -m benchmarks.soak kills
uv run python -m benchmarks.soak events
uv run python -m benchmarks.soak watching
"""

import os
import random
import tempfile
import time
from pathlib import Path

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"

import typer

from tests.ai.killing import kill_and_resume
from tests.ui.driver import Driver
from tests.ui.monkey import misuse

app = typer.Typer()


def megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


@app.command()
def kills(count: int = 100):
    """The runs save after every game, so most kills land in a save."""
    chance = random.Random(0)
    for method, share in (("q-table", 0.8), ("ddqn", 0.1), ("alphazero", 0.1)):
        in_a_save = kill_and_resume(method, round(share * count), chance)
        print(f"{method}: {round(share * count)} kills, {in_a_save} while writing a file; it always resumed")


@app.command()
def events(count: int = 100_000):
    from ai.training.plan import Plan

    window = Driver((800, 600), strict_screen=False)
    job = window.app.jobs.start_training(
        Plan("connectx:5x4x3", "ddqn", "busy", 36_000, changes={"width": 32})
    )
    seen = misuse(window, count, Path(os.environ["FOXFOUR_HOME"]), keep_training=True)
    print(
        f"{window.sent:,} events on {len(seen)} screens: no exception.",
        f"Trained {job.progress.games:,} games.",
    )
    window.close()


@app.command()
def watching(hours: float = 1):
    """The screen's clock runs fast, so an hour at normal speed passes in minutes."""
    window = Driver((800, 600), strict_screen=False)
    window.click("Watch", "Connect X", "Start watching", "Thinking")
    for quarter in range(1, 5):
        while window.now < quarter * hours * 900:
            window.send(seconds=0.8)
            while window.scene.seats.thinking:
                time.sleep(0.001)
        print(f"after {sum(window.scene.series.results.values())} games: {megabytes():.0f} MB", flush=True)
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["FOXFOUR_HOME"] = home
        app()
