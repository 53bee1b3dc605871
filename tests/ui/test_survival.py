"""What goes wrong around the program."""

import errno
import os
import random
import subprocess
import sys
import threading
import time
from pathlib import Path

import pygame
import pytest

from ai import backend
from ai.models import sharing, store
from game.errors import UserError
from game.folders import PROGRAM
from tests.ai.helpers import SMALL, run
from tests.ai.killing import kill_and_resume, saved_games
from tests.ui.driver import Driver
from tests.ui.monkey import misuse
from ui import log, sounds
from ui.controllers import library


def python(script, *arguments, **environment):
    settings = {name: value for name, value in (os.environ | environment).items() if value is not None}
    return subprocess.run(
        [sys.executable, "-c", script, *arguments],
        cwd=PROGRAM,
        env=settings,
        capture_output=True,
        encoding="utf-8",
    )


def test_a_killed_run_resumes():
    kill_and_resume("q-table", 3, random.Random(0))


def test_a_full_disk_is_named_and_the_last_save_stays(window, home, monkeypatch):
    games = run(SMALL, "q-table").games

    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(UserError, match="No space left"):
        run(SMALL, "q-table", resume=True)
    assert saved_games(home / "runs" / "run") == games
    window.click("Play", "Start game", "OK")
    window.click_cell((1, 6))
    window.wait(lambda: window.shows("This game is not saved") and window.shows("Your move"))
    window.send(pygame.Event(pygame.QUIT))
    window.wait("Saving a game failed")


def test_a_data_folder_that_cannot_be_made_still_lets_one_play(home):
    home.write_text("a file, where the folder should be")
    window = Driver()
    window.click("Games", "Back", "Models", "Back", "Play", "Start game", "OK")
    window.click_cell((1, 6))
    window.wait("Your move")
    window.close()
    with pytest.raises(UserError, match="cannot make"):
        run(SMALL, "q-table")


def test_two_copies_of_the_program_lose_no_game():
    first = Driver()
    first.click("Play", "Connect X")
    first.choose("Opponent", "Another person")
    first.click("Start game")
    first.press(pygame.K_4)
    second = Driver()
    second.click("Continue")
    second.wait("To move")
    second.press(pygame.K_1)
    first.press(pygame.K_7)
    assert sorted(path.read_text().count('"7"') for path in library.game_files()) == [0, 1]


def test_quitting_waits_only_for_a_job_that_must_finish():
    script = """import time; from ai.jobs import Job
Job(lambda _: (time.sleep(0.2), print("written")), must_finish=True)
Job(lambda _: (time.sleep(60), print("thought")))"""
    assert python(script).stdout == "written\n"


def test_without_an_audio_device_there_is_silence():
    script = "from ui import sounds; sounds.play('move'); print(len(sounds.load()))"
    assert python(script, SDL_AUDIODRIVER="none-such").stdout.endswith("0\n")
    assert python(script, SDL_AUDIODRIVER="dummy").stdout.endswith("3\n")
    assert all(2000 < abs(sounds.samples(name)).max() < 2**15 - 1 for name in ("move", "win", "end"))


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_without_a_display_the_message_is_clear():
    ended = python("import main; main.main()", SDL_VIDEODRIVER=None, DISPLAY=None, WAYLAND_DISPLAY=None)
    assert (
        ended.returncode == 1 and "cannot open a window" in ended.stderr and "Traceback" not in ended.stderr
    )


def test_training_needs_no_standard_output_and_no_gpu_that_works(home):
    script = "import sys, main; sys.stdout = sys.stderr = sys.stdin = None; main.main()"
    ended = python(
        script, "train", SMALL, "dqn", "--name", "quiet", "--games", "50", CUDA_VISIBLE_DEVICES="99"
    )
    assert ended.returncode == 0 and saved_games(home / "runs" / "quiet") >= 50


def test_a_gpu_that_fails_to_start_gives_way_to_the_cpu(monkeypatch):
    def fail(*_):
        raise RuntimeError("no kernel image is available")

    monkeypatch.setattr(backend, "_try_the_gpu", fail)
    backend._start.cache_clear()
    assert run(SMALL, "dqn", games=50).device == "CPU"
    backend._start.cache_clear()


def test_without_tensorflow_training_says_so_and_games_go_on(window, monkeypatch):
    backend.keras()
    monkeypatch.setitem(sys.modules, "keras", None)
    backend._start.cache_clear()
    window.click("Train", "Start training")
    window.wait("Keras could not start")
    window.click("Back", "Play", "Hounds", "Start game")
    window.wait("Your move")


def test_an_unexpected_error_is_logged_and_shown(window, monkeypatch):
    log.to_file()
    window.click("Settings")
    window.wait("Sound")
    monkeypatch.setattr(type(window.scene), "draw", lambda *_: 1 // 0)
    window.app.tick(window.surface, [], window.now)
    window.wait("ZeroDivisionError")
    assert "Traceback" in Path(log.log_file()).read_text()
    window.click("OK", "Play")


def test_random_input_raises_nothing(home):
    window = Driver((800, 600), strict_screen=False)
    assert len(misuse(window, 4000, home)) >= 10
    window.close()


def test_a_new_run_is_not_dropped_by_the_screen_of_the_last_one(window):
    window.click("Train", "Q-table", "Start training")
    window.wait(lambda: window.app.jobs.training.progress.games)
    window.click("Stop and keep", "Details", "Train more", "Go on with this one", "Start training", "Back")
    job = window.app.jobs.training
    window.wait(lambda: job.progress.games)
    assert "Train another" not in window.app.ui.targets and len(window.app.scenes) == 1
    window.send(pygame.Event(pygame.QUIT))
    window.wait(lambda: window.app.finished)
    assert store.find("my-model-1").card.games > job.progress.games > 0


def test_a_save_that_fails_on_quitting_is_shown_and_logged(window, monkeypatch):
    log.to_file()
    window.click("Train", "Q-table", "Start training")
    window.wait(lambda: window.app.jobs.training.progress.games)
    monkeypatch.setattr(os, "fsync", lambda _: os.read(-1, 1))
    window.send(pygame.Event(pygame.QUIT))
    window.wait("Saving my-model-1 failed")
    assert not window.app.finished and "my-model-1 failed: cannot write" in log.log_file().read_text()
    window.send(pygame.Event(pygame.QUIT))
    window.wait(lambda: window.app.finished)


def test_an_import_that_is_left_with_esc_still_says_how_it_ended(window, monkeypatch, tmp_path):
    left, real = threading.Event(), sharing.import_model
    monkeypatch.setattr(sharing, "import_model", lambda path: left.wait(30) and real(path))
    window.send(pygame.Event(pygame.DROPFILE, file=str(tmp_path / "missing.zip")))
    window.wait("Importing")
    window.press(pygame.K_ESCAPE)
    left.set()
    window.wait("The import failed")


def test_a_damaged_kernel_cache_is_made_again(tmp_path):
    (tmp_path / "mine.py").write_text("from game.jit import kernel\n@kernel\ndef twice(x): return 2 * x")
    for _ in range(2):
        assert python("import mine; print(mine.twice(2))", PYTHONPATH=str(tmp_path)).stdout == "4\n"
        [cached] = (tmp_path / "__pycache__").glob("*.kernel")
        assert cached.stat().st_size > 1000
        cached.write_bytes(cached.read_bytes()[:500])


def test_an_import_changes_nothing_else_in_the_process():
    script = """import os, numba, numpy, threadpoolctl
blas = threadpoolctl.ThreadpoolController()
def world():
    return dict(os.environ), {k: v for k, v in vars(numba.config).items() if k.isupper()}, blas.info()
before = world()
import foxfour
foxfour.match("connectx", "easy", "random", games=2)
print(world() == before)"""
    assert python(script, OPENBLAS_NUM_THREADS="2").stdout == "True\n"


def test_a_users_floatx_changes_nothing(tmp_path):
    (tmp_path / "keras.json").write_text('{"floatx": "float64", "image_data_format": "channels_first"}')
    script = f"""import foxfour
foxfour.train("{SMALL}", "alphazero", "run", games=300, network="cnn", width=8, batch_size=32,
              parallel_games=8)
print(foxfour.match("{SMALL}", "model:run", "random", simulations=0).games)"""
    assert python(script, KERAS_HOME=str(tmp_path)).stdout == "100\n"


@pytest.mark.skipif(os.name == "nt", reason="it is sent a signal")
def test_the_real_window_closes_without_waiting_for_another_event():
    code = "from ui import window; print(flush=True); window.run()"
    with subprocess.Popen([sys.executable, "-c", code], cwd=PROGRAM, stdout=subprocess.PIPE) as process:
        try:
            while process.stdout.readline().strip():  # pygame's greeting
                pass
            time.sleep(3)
            process.terminate()
            assert process.wait(30) == 0
        finally:
            process.kill()
