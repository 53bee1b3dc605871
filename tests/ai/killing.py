"""Kills a training process at random moments. The soak test does so many more times."""

import json
import subprocess
import time

import numpy as np

from ai.models import store
from game.catalog import load_game
from game.process import own_command

GAME = "connectx:5x4x4"


def saved_games(folder):
    with np.load(folder / "checkpoint.npz") as arrays:
        return json.loads(arrays["about"].tobytes())["card"]["games"]


def kill_and_resume(method, kills, chance):
    """Returns how many of the kills left a half-written file behind."""
    folder, games, in_a_save = store.runs_folder() / method, 0, 0
    command = own_command("train", GAME, method, "--name", method)
    for number in range(kills):
        options = ["--resume"] if number else ["--set", "save_every_games=1"]
        with subprocess.Popen([*command, "--seconds", "600", *options], stderr=subprocess.DEVNULL) as process:
            while not (folder / "model.json").exists() or saved_games(folder) == games:
                assert process.poll() is None, "it did not resume"
                time.sleep(0.02)
            time.sleep(chance.uniform(0, 0.3))
            process.kill()
        assert saved_games(folder) > games and time.time() - (folder / "checkpoint.npz").stat().st_mtime < 30
        assert store.find(method).load(load_game(GAME))
        games = saved_games(folder)
        in_a_save += any(folder.glob(".*.draft.*"))
    return in_a_save
