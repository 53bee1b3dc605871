import os

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as in the program

import numpy as np
import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a data folder of its own, with a name that is awkward but legal."""
    folder = tmp_path / "Zoë's <b>home"[: 5 if os.name == "nt" else None]
    monkeypatch.setenv("FOXFOUR_HOME", str(folder))
    return folder


@pytest.fixture
def rng():
    return np.random.default_rng(7)
