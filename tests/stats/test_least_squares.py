"""The solver against exact arithmetic, brute force and its own invariants."""

import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from sitegen.stats import arrays, basis, classic_tests, slices
from sitegen.stats.identities import identities
from sitegen.stats.least_squares import LeastSquares
from sitegen.stats.moments import Moments
from sitegen.stats.simulate import simulate
from sitegen.stats.uncertainty import robust

seeds = st.integers(0, 10**6)


def exact_solution(columns, y, weights):
    """The normal equations, solved in fractions."""
    table = [[Fraction(v) for v in column] for column in [*columns, y]]
    w = [Fraction(v) for v in weights]
    rows = [[sum(map(math.prod, zip(a, b, w, strict=True))) for b in table] for a in table[:-1]]
    for k in range(len(rows)):
        rows[k] = [v / rows[k][k] for v in rows[k]]
        for i in set(range(len(rows))) - {k}:
            rows[i] = [a - rows[i][k] * b for a, b in zip(rows[i], rows[k], strict=True)]
    return [float(row[-1]) for row in rows]


def cloud(seed, n=25):
    random = np.random.default_rng(seed)
    x, other = random.normal(30, 5, n), random.exponential(size=n)
    return x, other, 3 - x + x**2 / 40 + other + random.normal(size=n), random.uniform(0.5, 4, n)


@given(seeds, st.integers(1, 3), st.booleans(), st.booleans())
def test_coefficients_equal_exact_arithmetic(seed, degree, intercept, weighted):
    x, other, y, w = cloud(seed)
    fit = LeastSquares(
        [x, other],
        y,
        products=basis.powers([degree, 1]),
        intercept=intercept,
        weights=w if weighted else None,
    )
    powers = [[Fraction(v) ** k for v in x] for k in range(not intercept, degree + 1)]
    wanted = exact_solution([*powers, other], y, w if weighted else np.ones(len(y)))
    assert fit.coefficients == approx(wanted, rel=1e-9)


@given(seeds, st.booleans())
def test_closed_forms_equal_refitting_without_each_row(seed, intercept):
    x, other, y, w = cloud(seed, n=12)
    fit = LeastSquares([x, other], y, intercept=intercept, weights=w)
    moves = []
    for row in range(fit.n):
        rest = fit.without([row])
        predicted = rest.predict([x, other])
        se = rest.residual_se * math.sqrt(
            1 / w[row] + np.sum(rest.orthonormal_at([x, other])[row] ** 2)
        )
        assert fit.studentised[row] == approx((y[row] - predicted[row]) / se)
        shift = w @ (fit.fitted - predicted) ** 2
        assert fit.cooks_distance[row] == approx(shift / fit.basis.width / fit.residual_se**2)
        moves.append(rest.coefficients - fit.coefficients)
    assert robust(fit).se(fit.to_coefficients) == approx(np.sqrt(np.sum(np.square(moves), axis=0)))
    assert fit.leverage.sum() == approx(fit.basis.width)


@given(seeds, st.sampled_from([1e-9, 1, 1e12]), st.sampled_from([0, 1e6]))
def test_the_chapters_formulas_hold_in_any_units(seed, scale, offset):
    x, _, y, _ = cloud(seed)
    x, y = (x + offset) * scale, y * scale
    fit, about = LeastSquares([x], y), Moments.of(x, y)
    assert about.r == approx(np.corrcoef(x, y)[0, 1])
    assert about.covariance == approx(np.cov(x, y, ddof=0)[0, 1], rel=1e-6, abs=0)
    assert fit.coefficients == approx(about.line, rel=1e-6, abs=0)
    assert fit.rms_error == approx(about.rms_error, rel=1e-6, abs=0)
    found = identities(fit)
    assert (found.residual_mean.measured, found.residual_correlation.measured) == (0, 0)
    for identity in (found.residual_sd, found.fitted_sd):
        assert identity.measured == approx(identity.expected, rel=1e-6, abs=0)


def test_many_blocks_of_rows_give_the_same_fit_as_one_solve():
    x, other, y, _ = cloud(1, n=50_000)
    design = np.column_stack([np.ones(len(x)), x, other])
    fit = LeastSquares([x, other], y)
    assert fit.coefficients == approx(np.linalg.lstsq(design, y)[0])
    assert fit.leverage == approx(np.sum(np.linalg.qr(design)[0] ** 2, axis=1))


@given(seeds, st.sampled_from([0, 1e3, 1e9]))
def test_an_exact_line_has_no_residuals_and_no_tests(seed, offset):
    x = cloud(seed)[0] + offset
    fit = LeastSquares([x], 0.1 * x - offset / 10)
    assert (fit.is_exact, fit.rms_error, fit.r_squared) == (True, 0, 1)
    assert np.isnan(fit.studentised).all()
    assert classic_tests.breusch_pagan(fit).p is classic_tests.reset(fit).p is None


def test_small_scatter_about_a_large_level_is_not_taken_for_exact():
    x, _, y, _ = cloud(2)
    assert LeastSquares([x], 1.7e9 + y / 1000).rms_error == approx(
        LeastSquares([x], y).rms_error / 1000, rel=1e-3
    )


def test_variance_inflation_is_one_over_the_unexplained_share():
    x, other, y, _ = cloud(3)
    third = x + other + np.sin(y)
    share = LeastSquares([x, other], third).r_squared
    fit = LeastSquares([x, other, third], y)
    assert classic_tests.variance_inflation(fit, [2]) == approx(1 / (1 - share))


def test_graph_of_averages_has_a_point_at_each_of_a_few_levels():
    found = slices.graph_of_averages(np.array([1.0, 1, 2, 2, 9]), np.array([1.0, 3, 4, 8, 5]))
    assert (list(found.mean_x), list(found.mean_y)) == ([1, 2, 9], [2, 6, 5])
    assert list(found.sd_y) == [1, 2, 0]


@pytest.mark.parametrize("r", [-0.9, 0, 0.35])
def test_a_football_has_the_correlation_asked_for(r):
    x, y = simulate("football", 40, np.random.RandomState(1), r, exact=True)
    assert (np.corrcoef(x, y)[0, 1], arrays.sd(x), arrays.sd(y)) == approx((r, 1, 1), abs=1e-12)
