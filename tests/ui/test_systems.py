"""What Windows and macOS do differently, and the kernels that a release carries."""

import contextlib
import json
import os
import platform
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import pygame
import pytest

from ai.models import sharing, store
from ai.training.reports import read_history
from game.errors import UserError
from game.files import read_text, write_text
from game.saved import read_game
from tests.ai.helpers import SMALL, TINY_NETWORK, run
from tests.ui.driver import Driver
from tests.ui.test_survival import python
from ui import system_dialog
from ui.controllers import library
from ui.preferences import Preferences
from ui.scenes import help as help_scenes
from ui.window import in_pixels


@contextlib.contextmanager
def held(*paths):
    """Open in another program. Other systems do not mind that, so there Windows's refusal is acted."""
    real = Path.replace

    def replace(source, target):
        if target in paths and os.name != "nt":
            raise PermissionError(13, "Access is denied")
        return real(source, target)

    with contextlib.ExitStack() as stack, pytest.MonkeyPatch.context() as patch:
        for path in paths:
            stack.enter_context(path.open("rb"))
        patch.setattr(Path, "replace", replace)
        yield


@pytest.mark.parametrize(("method", "changes"), [("q-table", {}), ("ddqn", TINY_NETWORK)])
def test_held_files_neither_end_a_run_nor_lose_its_save(method, changes, tmp_path):
    first = run(SMALL, method, **changes)
    folder = store.find("run").folder
    files = {
        path: path.read_bytes()
        for path in folder.glob("[!.]*")
        if "tfevents" not in path.name and path.is_file()
    }
    with held(*files):
        second = run(SMALL, method, resume=True)
        assert all(path.read_bytes() == content for path, content in files.items()) and len(files) == 4
        assert store.find("run").card.games == read_history(folder)[-1]["games"] == second.games > first.games
        sharing.export_model(store.find("run"), tmp_path / "copy.zip")
        assert sharing.import_model(tmp_path / "copy.zip").card.games == second.games
        assert run(SMALL, method, resume=True).games > second.games + 100
    games = read_history(folder)[-1]["games"]
    assert f",{games:.0f}," in (folder / "metrics.csv").read_text().splitlines()[-1]


def test_held_settings_and_games_are_saved(window):
    window.click("Play", "Connect X")
    window.choose("Opponent", "Another person")
    window.click("Start game")
    window.press(pygame.K_4)
    with held(path := library.game_files()[0], Preferences.path()):
        window.press(pygame.K_5, pygame.K_m)
        assert library.game_files() == [path] and not library.take_failures()
        assert read_game(path)[1].actions == [3, 4] and not Preferences.load()[0].sound


def test_what_the_user_saves_later_wins_over_a_waiting_save(tmp_path):
    (path := tmp_path / "a.txt").write_text("old")
    with held(path):
        write_text(path, "ours", may_wait=True)
    path.write_text("theirs")
    os.utime(path, (later := path.stat().st_mtime + 5, later))
    assert read_text(path) == "theirs"


def test_a_file_from_the_future_is_saved_over(tmp_path):
    for text, holding in (("free", ()), ("held", (tmp_path / "a.txt",))):
        (path := tmp_path / "a.txt").write_text("old")
        os.utime(path, (2**32, 2**32))
        with held(*holding):
            write_text(path, text, may_wait=True)
            assert read_text(path) == text


def test_an_export_over_a_held_file_says_so(tmp_path):
    (path := tmp_path / "a.csv").write_text("old")
    with held(path), pytest.raises(UserError, match="cannot write"):
        write_text(path, "new")
    assert list(tmp_path.iterdir()) == [path] and path.read_text() == "old"


def test_piped_output_is_utf_8(home):
    run(SMALL, "q-table", "Łódź")
    assert "Łódź" in python("import main; main.main()", "models").stdout


@pytest.mark.skipif(platform.machine().lower() not in ("x86_64", "amd64"), reason="the baseline is of x86")
def test_shipped_kernels_spare_the_compiler_but_not_on_an_older_processor(tmp_path):
    (tmp_path / "mine.py").write_text("from game.jit import kernel\n@kernel\ndef twice(x): return 2 * x")
    start = f"import pathlib; from game import kernel_cache as c; c.SHIPPED = pathlib.Path({str(tmp_path)!r})"

    def compiles(first):
        shutil.rmtree(tmp_path / "__pycache__", ignore_errors=True)
        script = f"{start}; {first}; from mine import twice; print(twice(2), len(twice.stats.cache_misses))"
        return {"4 0\n": False, "4 1\n": True}[python(script, PYTHONPATH=str(tmp_path)).stdout]

    assert compiles("from tools import make_kernels; make_kernels.compile_for_the_baseline(c.SHIPPED)")
    assert not compiles("pass")
    assert compiles("c.host_features().remove('avx2')")


def test_on_a_retina_display_the_pointer_is_where_it_seems(monkeypatch):
    monkeypatch.setattr(help_scenes, "ON_A_MAC", True)
    window = Driver((2240, 1520))
    display = SimpleNamespace(size=(1120, 760), get_surface=lambda: window.surface)
    x, y = window.app.ui.pixels(window.app.ui.targets["Settings"]).center
    kinds = pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP
    window.send(*in_pixels([pygame.Event(kind, pos=(x // 2, y // 2), button=1) for kind in kinds], display))
    window.wait("Sound")
    window.send(pygame.Event(pygame.TEXTINPUT, text="?"))
    window.wait("Paste a position")
    assert window.app.ui.scale >= 2 and "S" in window.texts and not window.shows("Ctrl")


@pytest.mark.parametrize("answer", ["chosen", "cancelled", "crashed"])
def test_the_systems_dialog_names_the_file(answer, window, monkeypatch, tmp_path):
    path = tmp_path / "Łódź.json"
    code = {"chosen": f"print({json.dumps([str(path)])!r})", "cancelled": "print([])", "crashed": "1 / 0"}[
        answer
    ]
    monkeypatch.setattr(system_dialog, "is_available", lambda _: True)
    monkeypatch.setattr(system_dialog, "own_command", lambda *_: [sys.executable, "-c", code])
    window.click("Play", "Connect X", "Start game")
    window.press(pygame.K_4)
    playing = window.scene
    window.press(pygame.K_s, mod=pygame.KMOD_LCTRL)
    window.wait("dialog did not open" if answer == "crashed" else lambda: window.scene is playing)
    assert path.exists() == (answer == "chosen")
