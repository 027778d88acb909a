"""Sharing a long table's rows among the cores changes no digit."""

import numpy as np
import pytest

from sitegen.stats import arrays, threads, uncertainty
from sitegen.stats.families import Binomial, Events, NegativeBinomial, Poisson
from sitegen.stats.reweighting import Reweighted


@pytest.fixture
def cores(monkeypatch):
    return lambda count: monkeypatch.setattr(threads, "thread_count", lambda: count)


@pytest.mark.parametrize("family", [Binomial, Poisson, NegativeBinomial])
def test_a_fit_is_the_same_on_any_number_of_cores(cores, family):
    draw = np.random.default_rng(3)
    x = draw.normal(size=(2, 400_000))
    link = 0.6 * x[0] - 0.3 * x[1]
    counts = draw.negative_binomial(4, 4 / (4 + np.exp(link)))
    events = Events(1.0 * (np.minimum(counts, 1) if family is Binomial else counts))
    found = []
    for count in (1, 3):
        cores(count)
        fit = Reweighted(list(x), events, family())
        robust = uncertainty.robust(fit).se(fit.to_coefficients)
        found.append(np.hstack([fit.coefficients, robust, fit.studentised, fit.quantile_residuals]))
        pulls = fit.family.pull(fit.fitted, events)[0]
        assert np.abs(x @ pulls).max() < 1e-3
    np.testing.assert_array_equal(*found)


def test_other_threads_follow_the_caller_on_floating_point_errors(cores):
    cores(3)
    values = np.arange(1_000_000.0)[::-1]

    def inverses():
        return threads.by_blocks(lambda rows: 1 / values[rows], arrays.blocks(10**6), 10**6)

    with np.errstate(divide="ignore"):
        np.testing.assert_array_equal(inverses(), 1 / values)
    with np.errstate(divide="raise"), pytest.raises(FloatingPointError):
        inverses()
