import numpy as np
import pytest

from ai.judge.statistics import Mean, holm, paired_p, welch_p


def test_the_figures_are_those_of_the_tables():
    assert tuple(Mean.of([1, 2, 3, 4, 5])) == pytest.approx((3, 2.776 * 0.5**0.5), abs=1e-3)
    assert welch_p([1, 2, 3, 4, 5], [3, 4, 5, 6, 7]) == pytest.approx(0.0805, abs=1e-3)
    assert paired_p([1, 2, 3, 4, 5]) == pytest.approx(0.0132, abs=1e-3)
    assert holm([0.01, 0.04, 0.03]) == pytest.approx([0.03, 0.06, 0.06])
    assert welch_p([1, 1], [1, 1]) == 1


def test_chance_alone_is_called_a_difference_one_time_in_twenty(rng):
    found = [welch_p(rng.normal(size=5).tolist(), rng.normal(0, 3, 5).tolist()) < 0.05 for _ in range(1000)]
    assert 0.03 < np.mean(found) < 0.08
