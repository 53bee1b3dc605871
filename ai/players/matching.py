"""Match me: an opponent whose strength follows a person's results."""

import math
from collections.abc import Callable
from typing import NamedTuple

from ai.players.base import Player
from ai.players.levels import LEVELS
from ai.players.mixed import MixedPlayer

MATCH_ME = "match-me"
LADDER = ("random", *LEVELS)
"""A strength is a place on this, from 0. Between two rungs, each move is of one or the other."""

_STEEPNESS = 1.3  # log-odds of a win for each rung of advantage
_DRIFT = 0.01  # of a person's strength between games, as a variance
_BOLDNESS = 1.7  # the first guess is often several rungs out, further than the filter expects


class Estimate(NamedTuple):
    """Of the strength that a person holds even, on one side of one game."""

    strength: float = 2.0
    variance: float = 1.5

    @property
    def opponent(self) -> str:
        return f"{MATCH_ME}:{self.strength:.2f}"

    def after(self, score: float) -> "Estimate":
        """One game against that strength. A Kalman filter, so the steps shrink as it grows surer."""
        variance = 1 / (1 / self.variance + _STEEPNESS**2 / 4)
        strength = self.strength + variance * _STEEPNESS * (score - 0.5) * _BOLDNESS
        return Estimate(min(max(strength, 0), len(LADDER) - 1), variance + _DRIFT)


def named_strength(name: str) -> float | None:
    """Of `match-me:2.5`, or of `match-me` for a newcomer."""
    kind, _, number = name.strip().lower().partition(":")
    try:
        strength = float(number or Estimate().strength)
    except ValueError:
        return None
    return strength if kind == MATCH_ME and 0 <= strength <= len(LADDER) - 1 else None


def player_of_strength(strength: float, make: Callable[[str], Player]) -> Player:
    return MixedPlayer(make(LADDER[math.floor(strength)]), make(LADDER[math.ceil(strength)]), strength % 1)
