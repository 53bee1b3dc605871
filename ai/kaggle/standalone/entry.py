"""The top level of the exported file. The other modules take the place of the first import below."""

import inspect
import time
from collections.abc import Mapping
from typing import Any

BEGAN = time.perf_counter()

from ai.kaggle.standalone.agent import agent_of  # noqa: E402

DATA = ""

AGENT = agent_of(inspect.currentframe(), DATA, BEGAN)


def agent(observation: Mapping[str, Any], configuration: Mapping[str, Any]) -> int:
    """Kaggle calls the last callable that the file binds."""
    return AGENT.move(observation, configuration)
