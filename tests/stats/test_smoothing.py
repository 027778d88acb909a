import numpy as np
import pytest
from numpy.testing import assert_allclose
from statsmodels.nonparametric.smoothers_lowess import lowess

from sitegen.stats.smoothing import share_for, smooth


@pytest.mark.parametrize(
    ("n", "tolerance"), [(12, 1e-9), (300, 1e-9), (2000, 1e-9), (50_000, 0.01)]
)
def test_it_is_lowess(n, tolerance):
    random = np.random.default_rng(n)
    x = random.gamma(4, size=n)
    y = np.sin(x) + random.normal(size=n)
    at, heights = smooth(x, y)
    assert len(at) <= 80
    assert_allclose(heights, lowess(y, x, share_for(n), it=0, xvals=at), atol=tolerance)


def test_a_weighted_smooth_is_a_weighted_line_at_each_place():
    x, y, weights = np.random.default_rng(1).uniform(1, 5, (3, 60))
    for at, height in zip(*smooth(x, y, weights), strict=True):
        radius = np.sort(np.abs(x - at))[int(60 * share_for(60)) - 1]
        say = weights * np.clip(1 - np.abs((x - at) / radius) ** 3, 0, 1) ** 3
        assert height == pytest.approx(np.polyfit(x - at, y, 1, w=np.sqrt(say))[1])


def test_with_two_values_of_x_it_joins_their_averages():
    x, y = np.repeat([1e9, 1e9 + 0.1], [30, 4]), np.arange(34.0)
    assert_allclose(smooth(x, y), [[1e9, 1e9 + 0.1], [14.5, 31.5]])
