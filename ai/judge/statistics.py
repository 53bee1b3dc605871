"""Intervals and tests for small samples. Every interval is at 95%."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

LEVEL = 0.05


class Mean(NamedTuple):
    value: float
    margin: float
    """Half of its interval. NaN for a single sample."""

    @classmethod
    def of(cls, samples: Sequence[float]) -> "Mean":
        if len(samples) < 2:
            return cls(float(np.mean(samples)), math.nan)
        error = float(np.std(samples, ddof=1)) / math.sqrt(len(samples))
        return cls(float(np.mean(samples)), t_quantile(len(samples) - 1) * error)


def _t_distribution(freedom: float) -> tuple[np.ndarray, np.ndarray]:
    """Values of |t|, and the chance of a larger one.

    With t = sqrt(freedom) tan(angle), the density is a cosine's power.
    """
    edges = np.linspace(0, np.pi / 2, 4001)
    mass = np.cumsum(np.cos((edges[1:] + edges[:-1]) / 2) ** (freedom - 1))
    return math.sqrt(freedom) * np.tan(edges), np.r_[1, 1 - mass / mass[-1]]


def t_quantile(freedom: float) -> float:
    values, tails = _t_distribution(freedom)
    return float(np.interp(-LEVEL, -tails, values))


def _p_value(difference: float, error: float, freedom: float) -> float:
    return (
        float(np.interp(abs(difference) / error, *_t_distribution(freedom)))
        if error
        else float(difference == 0)
    )


def paired_p(differences: Sequence[float]) -> float:
    if len(differences) < 2:
        return 1.0
    error = float(np.std(differences, ddof=1)) / math.sqrt(len(differences))
    return _p_value(float(np.mean(differences)), error, len(differences) - 1)


def welch_p(first: Sequence[float], second: Sequence[float]) -> float:
    if min(len(first), len(second)) < 2:
        return 1.0
    a, b = (float(np.var(samples, ddof=1)) / len(samples) for samples in (first, second))
    freedom = (a + b) ** 2 / (a**2 / (len(first) - 1) + b**2 / (len(second) - 1)) if a + b else 1
    return _p_value(float(np.mean(first) - np.mean(second)), math.sqrt(a + b), freedom)


def holm(p_values: Sequence[float]) -> list[float]:
    """Each made larger for there being several, so that any false finding at all has a chance of `LEVEL`."""
    order, adjusted = np.argsort(p_values), np.ones(len(p_values))
    adjusted[order] = np.maximum.accumulate(np.sort(p_values) * np.arange(len(p_values), 0, -1)).clip(max=1)
    return adjusted.tolist()
