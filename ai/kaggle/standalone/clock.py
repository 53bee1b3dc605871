"""How long to think about one move."""

import time
from collections.abc import Mapping
from typing import Any

_USED = 0.7  # of a move's own time; a search notices its deadline late on a slow host
_RESERVE = 10.0  # seconds of the bank that are never planned for


class Clock:
    def __init__(
        self, observation: Mapping[str, Any], configuration: Mapping[str, Any], began: float
    ) -> None:
        self._began = began
        plies = min(configuration["rows"] * configuration["columns"], configuration.get("episodeSteps", 1000))
        self._own_time = _USED * min(
            configuration.get("actTimeout", 2), configuration.get("runTimeout", 1200) / plies
        )
        self._bank = max(0.0, observation.get("remainingOverageTime", 0) - _RESERVE)

    def left(self, of_own_time: float = 1.0, of_bank: float = 0.0) -> float:
        """Seconds until these shares are spent, counted from the start of the move."""
        return self._began + of_own_time * self._own_time + of_bank * self._bank - time.perf_counter()
