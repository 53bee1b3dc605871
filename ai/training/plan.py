"""What a user asks of one call to train."""

import math
import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from game.errors import UserError

DEFAULT_SECONDS = 60.0
MAX_SEED = 2**63 - 1


@dataclass(frozen=True)
class Plan:
    game: str
    method: str
    name: str
    seconds: float | None = None
    games: int | None = None
    """Training ends at whichever limit comes first. Both count this call only."""
    preset: str | None = None
    changes: Mapping[str, str] = field(default_factory=dict)
    seed: int | None = None
    resume: bool = False
    copy_of: str | None = None
    """A run to go on from under this new name. That run stays as it is."""
    parent: Path | None = None
    """Where a new run's folder goes, if not among the user's runs."""
    points: int = 0
    """It is measured at least so often, however quick it is."""

    def __post_init__(self) -> None:
        if self.seconds is not None and not 0 < self.seconds < math.inf:
            raise UserError(f"seconds must be more than 0, not {self.seconds:g}")
        if self.games is not None and self.games < 1:
            raise UserError(f"games must be at least 1, not {self.games}")
        if self.resume and self.copy_of:
            raise UserError("a run is either resumed or copied, not both")
        if self.seed is not None and not 0 <= self.seed <= MAX_SEED:
            raise UserError(f"a seed is a whole number from 0 to {MAX_SEED}, not {self.seed}")

    @property
    def time_limit(self) -> float:
        return self.seconds or (math.inf if self.games else DEFAULT_SECONDS)

    def fraction_done(self, seconds: float, games: int) -> float:
        by_games = games / self.games if self.games else 0
        return min(1.0, max(by_games, seconds / self.time_limit))

    def command(self, seed: int) -> str:
        words = ["foxfour", "train", self.game, self.method, "--name", self.name]
        words += (
            ["--resume"]
            if self.resume
            else ["--copy-of", self.copy_of]
            if self.copy_of
            else ["--seed", str(seed)]
        )
        for option, value in (
            ("--seconds", self.seconds),
            ("--games", self.games),
            ("--preset", self.preset),
        ):
            if value is not None:
                words += [option, f"{value:.12g}" if isinstance(value, float) else str(value)]
        for name, text in self.changes.items():
            words += ["--set", f"{name}={text}"]
        return shlex.join(words)
