"""How quick the window is: frames while it trains and thinks, and screens with many games and runs.

uv run python -m benchmarks.window        (on a real display, or under xvfb-run)
"""

import os
import shutil
import sys
import tempfile
import time

import numpy as np
import pygame

from ai.models import store
from ai.training.plan import Plan
from game.catalog import load_game
from game.files import write_document
from game.folders import games_folder
from game.record import Record
from game.saved import SavedGame
from tests.ui.driver import Driver
from ui.scenes.review import ReviewScene
from ui.scenes.watch import WatchScene
from ui.window import LOCK_TURN_SECONDS


def frames(window, seconds):
    """Milliseconds for each, at 60 a second."""
    times, clock, end = [], pygame.time.Clock(), time.perf_counter() + seconds
    while (began := time.perf_counter()) < end:
        window.now += clock.get_time() / 1000
        window.app.tick(window.surface, pygame.event.get(), window.now, forgiving=False)
        pygame.display.flip()
        times.append(1000 * (time.perf_counter() - began))
        clock.tick(60)
    return np.array(times)


def while_training(window):
    for game, method, watched in (
        ("fox-hounds", "ddqn", "fox-hounds"),
        ("connectx", "alphazero", "connectx:16x16x5"),
    ):
        job = window.app.jobs.start_training(Plan(game, method, method, 600))
        window.wait(lambda job=job: job.progress.games)
        window.app.push(scene := WatchScene(window.app, Record(load_game(watched)), ("expert", "expert")))
        scene.board.speed = scene.series.speed = 30.0
        window.wait(lambda scene=scene: scene.record.actions)
        times = frames(window, 22)
        print(
            f"{method} training, experts on {watched}: 99% of frames within {np.percentile(times, 99):.0f} ms"
        )
        window.app.pop()
        job.cancel()
        job.wait()


def reviews(window):
    from ai.judge.matches import sample_game
    from ai.players.catalog import make_player

    for name, count in (("connectx", 10), ("fox-hounds", 2), ("connectx:3x3x3", 2), ("connectx:16x16x5", 1)):
        seconds, rng = [], np.random.default_rng(0)
        for level in (["medium", "hard"] * 5)[:count]:
            record = sample_game(make_player(load_game(name), level), rng)
            began = time.perf_counter()
            window.app.push(scene := ReviewScene(window.app, record, (level, level)))
            window.wait(lambda scene=scene: scene.finished)
            seconds.append(time.perf_counter() - began)
            window.app.pop()
        print(f"{name}: a game is reviewed in {np.median(seconds):.1f} s, and at most {max(seconds):.1f} s")


def crowded(window):
    saved = SavedGame.of(Record.at(load_game("connectx"), "1212121"), ("human", "easy"))
    for number in range(1000):
        write_document(games_folder() / f"{number}.json", saved)
    for number in range(100):
        shutil.copytree(store.SHIPPED / "fox-hounds-ddqn", store.runs_folder() / f"run-{number}")
    for screen in ("Games", "Models", "Play", "Train"):
        began = time.perf_counter()
        window.click(screen)
        window.wait(lambda: "Back" in window.app.ui.targets)
        opened = time.perf_counter() - began
        print(
            f"{screen} with 1,000 games and 100 runs: opens in {opened:.2f} s,",
            f"{np.median(frames(window, 0.5)):.0f} ms a frame",
        )
        window.click("Back")


if __name__ == "__main__":
    sys.setswitchinterval(LOCK_TURN_SECONDS)
    with tempfile.TemporaryDirectory() as home:
        os.environ["FOXFOUR_HOME"] = home
        driver = Driver(strict_screen=False)
        driver.click("Settings", "Back")
        for measure in (reviews, crowded, while_training):
            measure(driver)
        driver.close()
