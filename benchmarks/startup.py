"""How soon the real program answers, from source or packaged. It needs X11 and xdotool.

xvfb-run -s "-noreset -screen 0 1600x1000x24" uv run python -m benchmarks.startup [dist/foxfour/foxfour]
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from PIL import ImageColor, ImageGrab

from ui.kit.theme import COLOURS

SCREEN = (1600, 1000)
# In the window, at its first size.
PLAY, TRAIN, START_GAME, START_TRAINING, HINT = (130, 290), (182, 488), (780, 696), (60, 696), (789, 652)
COMMANDS = (
    ("models", ""),
    ("move connectx rules", "4453"),
    ("move connectx expert", "4453"),
    ("move connectx:16x16x5 expert", "8,8"),
    ("move connectx model:connect4-q-table", "44"),
    ("match fox-hounds random rules --games 1000", ""),
    ("solve fox-hounds", "a8 b1,d1,f1,h1 f"),
    ("solve connectx", "4453"),
    ("evaluate fox-hounds model:fox-hounds-ddqn", ""),
)


def wait(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.04)
    return found


def on_screen(spot):
    """Without a window manager, windows are centred."""
    return (SCREEN[0] - 1120) // 2 + spot[0], (SCREEN[1] - 760) // 2 + spot[1]


def lit(spot):
    """Whether the main button of a screen is drawn there."""
    return ImageGrab.grab().getpixel(on_screen(spot)) == ImageColor.getrgb(COLOURS["accent"])


def board():
    return ImageGrab.grab((*on_screen((0, 0)), *on_screen((720, 760)))).tobytes()


def click(spot):
    subprocess.run(["xdotool", "mousemove", *map(str, on_screen(spot)), "click", "1"], check=True)


def cpu_seconds(process):
    return sum(map(int, Path(f"/proc/{process.pid}/stat").read_text().split()[13:15])) / 100


@contextmanager
def first_start(program, game):
    """With a new data folder, and so no cache of its own."""
    with tempfile.TemporaryDirectory() as home:
        settings = {"game": game, "side": 1, "opponent": "expert", "animations": False}
        Path(home, "settings.json").write_text(json.dumps(settings))
        with subprocess.Popen(program, cwd=home, env={**os.environ, "FOXFOUR_HOME": home}) as process:
            try:
                yield Path(home), process
            finally:
                process.kill()


def playing(program, game):
    began = time.perf_counter()
    with first_start(program, game) as (home, process):
        wait(lambda: lit(PLAY))
        first_screen = time.perf_counter() - began
        click(PLAY)
        wait(lambda: lit(START_GAME))
        click(START_GAME)
        wait(lambda: list(home.glob("games/[!.]*.json")))
        first_move = time.perf_counter() - began
        time.sleep(0.1)
        before, asked = board(), time.perf_counter()
        click(HINT)
        wait(lambda: board() != before)
        hint = time.perf_counter() - asked
        time.sleep(3)
        used = cpu_seconds(process)
        time.sleep(3)
        idle = (cpu_seconds(process) - used) / 3
    return (
        f"first screen {first_screen:.2f} s, first move {first_move:.1f} s, hint {hint:.2f} s, "
        f"idle {idle:.1%}"
    )


def training(program, game):
    """Start is pressed at once, so Keras has no head start.

    The run's folder is made just before its first step.
    """
    with first_start(program, game) as (home, _):
        wait(lambda: lit(PLAY))
        click(TRAIN)
        wait(lambda: lit(START_TRAINING))
        click(START_TRAINING)
        began = time.perf_counter()
        wait(lambda: list(home.glob("runs/[!.]*")))
        return f"training {time.perf_counter() - began:.1f} s"


def command_seconds(program, command, line):
    began = time.perf_counter()
    subprocess.run([*program, *command.split()], input=line, text=True, capture_output=True, check=True)
    return time.perf_counter() - began


if __name__ == "__main__":
    program = [Path(sys.argv[1]).resolve()] if sys.argv[1:] else [sys.executable, Path("main.py").resolve()]
    with tempfile.TemporaryDirectory() as home:
        os.environ["FOXFOUR_HOME"] = home
        for game in ("fox-hounds", "connectx", "connectx:10x7x5"):
            print(f"{game}: {playing(program, game)}, {training(program, game)}", flush=True)
        for command, line in COMMANDS:
            seconds = statistics.median(command_seconds(program, command, line) for _ in range(3))
            print(f"{command}: {seconds:.2f} s")
