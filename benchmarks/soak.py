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


def deep_screens(shell, home):
    """Those that random input would seldom find."""
    from ai.agents.registry import add_agent
    from ai.games.catalog import profile_of
    from ai.models import store
    from ai.studies.runner import run_study
    from ai.studies.study import design
    from ai.training.loop import Controls
    from game.catalog import load_game
    from game.files import write_document
    from game.record import Record
    from game.saved import SavedGame
    from ui.controllers.exercise import Exercise
    from ui.controllers.studies import new_folder
    from ui.scenes import (
        agent,
        collection,
        compare,
        editor,
        exercises,
        learn,
        notices,
        play_on,
        report,
        review,
        study,
        study_setup,
        train_more,
        train_setup,
        training,
    )

    game, players = load_game("connectx"), ("human", "easy")
    lost = Record.at(game, "4433221")
    write_document(home / "kept" / "lost.json", SavedGame.of(lost, players))
    (starter := home / "starter.py").write_text(profile_of(game).agent_protocol().starter)
    small, folder = design(load_game("connectx:4x4x3"), ["q-table"], [], {}, 2, 500, None), new_folder()
    return [
        lambda: agent.AgentScene(shell, add_agent(starter)),
        lambda: agent.AddAgentScene(shell),
        lambda: collection.CollectionScene(shell, (home / "kept",)),
        lambda: compare.CompareScene(shell, store.all_models()),
        lambda: editor.EditorScene(shell, lost.up_to(4), lambda _: None),
        lambda: exercises.RetryScene(shell, Exercise(lost.up_to(3), 1, strict=False), "3"),
        lambda: learn.LearnScene(shell),
        lambda: notices.TracebackScene(shell, "raised an exception", "line 2\nZeroDivisionError"),
        lambda: play_on.PlayOnScene(shell, lost.up_to(4), players),
        lambda: report.ReportScene(shell, "model:connect4-q-table", game),
        lambda: review.ReviewScene(shell, lost, players),
        lambda: (
            run_study(small, folder, Controls(), lambda *_: None) and study.StudyScene(shell, small, folder)
        ),
        lambda: study_setup.StudySetupScene(shell),
        lambda: study_setup.PublishedScene(shell),
        lambda: train_more.TrainMoreScene(shell, store.find("fox-hounds-ddqn")),
        lambda: train_setup.TrainSetupScene(shell),
        lambda: training.TrainingScene(shell, shell.jobs.training),
    ]


def screens(kind):
    return {
        name for each in kind.__subclasses__() for name in {each.__name__, *screens(each)} if name[0] != "_"
    }


@app.command()
def events(count: int = 100_000):
    from ai.training.plan import Plan
    from ui.scenes.scene import Scene

    window, home = Driver((800, 600), strict_screen=False), Path(os.environ["FOXFOUR_HOME"])
    detours = deep_screens(window.app, home)
    job = window.app.jobs.start_training(
        Plan("connectx:5x4x3", "ddqn", "busy", 36_000, changes={"width": 32, "threads": 1})
    )
    seen = misuse(window, count, home, True, detours)
    print(
        f"{window.sent:,} events on {len(seen)} screens: no exception. Trained {job.progress.games:,} games."
    )
    print("Not reached:", *screens(Scene) - seen - {"GameScene"})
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
