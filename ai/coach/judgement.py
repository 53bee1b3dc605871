"""What a position is worth."""

from typing import NamedTuple

import numpy as np

_CLEAR_LEAD = 0.35
_HALF_SEEN = 11  # a win so many plies away counts half
_DISTANT = 0.35  # how much counts of a win that is known to be more than a few plies away, but not how far
_TRUST_IN_ESTIMATES = 0.4


class Judgement(NamedTuple):
    """As one side sees it."""

    value: float
    """From -1 for a loss to 1 for a win."""
    exact: bool
    plies: int | None = None
    """To the end, with best play."""

    def before_the_move(self) -> "Judgement":
        """As the side that has just moved saw that move."""
        return Judgement(-self.value, self.exact, None if self.plies is None else self.plies + 1)

    @property
    def result(self) -> int:
        return int(np.sign(self.value)) if abs(self.value) > _CLEAR_LEAD else 0

    @property
    def rank(self) -> tuple[float, float]:
        """Higher for the better move."""
        return self.value, -self.value * (999 if self.plies is None else self.plies)

    @property
    def chances(self) -> float:
        """From 0 to 1, for people, who miss distant wins: the nearer the end, the more the result counts."""
        if not self.exact:
            return (1 + _TRUST_IN_ESTIMATES * self.value) / 2
        seen = _DISTANT if self.plies is None else 1 / (1 + (self.plies / _HALF_SEEN) ** 2)
        return (1 + seen * self.value) / 2
