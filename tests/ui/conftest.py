import io
import sys

import pytest

from tests.ui.driver import Driver
from ui.cli.app import run


@pytest.fixture
def window():
    driver = Driver()
    yield driver
    driver.close()


@pytest.fixture
def foxfour(capsys, monkeypatch):
    def call(line, stdin="", encoding="utf-8"):
        monkeypatch.setattr(
            sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin.encode(encoding))))
        )
        status = run(line.split() if isinstance(line, str) else list(map(str, line)))
        return status, *capsys.readouterr()

    return call
