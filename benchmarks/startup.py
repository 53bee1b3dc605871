"""How soon the real program answers, from source or packaged. It needs X11 and xdotool.

xvfb-run -s "-screen 0 1600x1000x24" uv run python -m benchmarks.startup [dist/foxfour/foxfour]
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import ImageColor, ImageGrab

from ui.kit.theme import COLOURS

PLAY, START_GAME = (130, 290), (780, 696)  # in the window, at its first size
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
        time.sleep(0.02)
    return found


def lit(spot):
    """Whether the main button of a screen is drawn there. Without a window manager, windows are centred."""
    screen = ImageGrab.grab()
    at = (screen.width - 1120) // 2 + spot[0], (screen.height - 760) // 2 + spot[1]
    return at if screen.getpixel(at) == ImageColor.getrgb(COLOURS["accent"]) else None


def click(at):
    subprocess.run(["xdotool", "mousemove", *map(str, at), "click", "1"], check=True)


def cpu_seconds(process):
    return sum(map(int, Path(f"/proc/{process.pid}/stat").read_text().split()[13:15])) / 100


def one_start(program, home):
    """Seconds to the first screen and to the computer's first move, and the share of a core when idle."""
    shutil.rmtree(home / "games", ignore_errors=True)
    (home / "settings.json").write_text('{"version": 1, "side": 1, "opponent": "expert"}')
    began, process = time.perf_counter(), subprocess.Popen(program, cwd=home)
    try:
        play = wait(lambda: lit(PLAY))
        first_screen = time.perf_counter() - began
        click(play)
        click(wait(lambda: lit(START_GAME)))
        wait(lambda: list(home.glob("games/[!.]*.json")))
        first_move = time.perf_counter() - began
        time.sleep(3)
        used = cpu_seconds(process)
        time.sleep(5)
        return first_screen, first_move, (cpu_seconds(process) - used) / 5
    finally:
        process.kill()
        process.wait()


def command_seconds(program, command, line):
    began = time.perf_counter()
    subprocess.run([*program, *command.split()], input=line, text=True, capture_output=True, check=True)
    return time.perf_counter() - began


if __name__ == "__main__":
    program = [Path(sys.argv[1]).resolve()] if sys.argv[1:] else [sys.executable, Path("main.py").resolve()]
    with tempfile.TemporaryDirectory() as home:
        os.environ["FOXFOUR_HOME"] = home
        for start in range(1, 4):
            figures = one_start(program, Path(home))
            print("start {}: first screen {:.2f} s, first move {:.1f} s, idle {:.1%}".format(start, *figures))
        for command, line in COMMANDS:
            seconds = statistics.median(command_seconds(program, command, line) for _ in range(3))
            print(f"{command}: {seconds:.2f} s")
