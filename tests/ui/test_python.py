"""The Python interface, as its manual shows it."""

import doctest
import subprocess
import sys

from game.folders import PROGRAM
from ui import python


def test_the_manuals_examples(monkeypatch):
    monkeypatch.setitem(sys.modules, "foxfour", python)
    failed, tried = doctest.testfile(str(PROGRAM / "docs/python.md"), module_relative=False, encoding="utf-8")
    assert tried > 15 and not failed


def test_it_loads_little_and_changes_nothing_outside():
    code = """
import os, sys
before = dict(os.environ)
import ui.python as foxfour
assert "numpy" not in sys.modules
foxfour.match("connectx", "easy", "random", games=2)
assert not {"tensorflow", "pygame"} & sys.modules.keys() and dict(os.environ) == before
"""
    subprocess.run([sys.executable, "-c", code], cwd=PROGRAM, check=True)
