"""Recipes for datasets with a planted fault."""

import math

import numpy as np

from benchmarks.verdicts_shapes import (
    CURVATURE,
    INFLUENCE,
    OUTLIERS,
    SPREAD,
    Case,
    Recipes,
    bent,
    far_off,
    line,
    plain_x,
    predictors,
    trend,
)
from sitegen.stats.basis import powers

recipe = Recipes()


# Curves


@recipe(30)
def step(rng, n):
    x = plain_x(rng, n)
    y = bent(rng, x, 1.0 * (x > np.quantile(x, rng.uniform(0.25, 0.7)))) + line(rng, x)
    return Case([x], y, (CURVATURE,))


@recipe(25)
def cubic(rng, n):
    x = plain_x(rng, n)
    return Case([x], bent(rng, x, (x - 0.5) ** 3) + line(rng, x), (CURVATURE,), (INFLUENCE,))


@recipe(40)
def bump(rng, n):
    x = rng.permutation(np.linspace(0, 1, n))
    shape = np.exp(-(((x - rng.uniform(0.25, 0.75)) / rng.uniform(0.1, 0.2)) ** 2))
    return Case([x], bent(rng, x, shape) + line(rng, x), (CURVATURE,))


@recipe(15, 2_000)
def nearly_noiseless(rng, n):
    x = np.linspace(0, 1, n) if n < 40 else plain_x(rng, n)
    shapes = [np.exp(rng.uniform(2, 8) * x), np.sqrt(x), np.log(x + 0.02), np.tanh(8 * x - 4)]
    shape = shapes[rng.integers(4)]
    y = shape / shape.std() + rng.normal(size=n) * 10 ** rng.uniform(-6, -2)
    return Case([x], y, (CURVATURE,), (INFLUENCE,))


@recipe(50)
def log_of_lognormal_x(rng, n):
    x = rng.lognormal(0, rng.uniform(0.6, 1.1), n)
    y = np.log(x) * rng.uniform(4, 10) + rng.normal(size=n)
    return Case([x], y, (CURVATURE,), (INFLUENCE,))


@recipe(24)
def bent_at_three_values(rng, n):
    x = np.arange(n) % 3 * 1.0
    return Case([x], bent(rng, x, x**2) + line(rng, x), (CURVATURE,))


@recipe(40)
def bend_left_by_parabola(rng, n):
    x = plain_x(rng, n)
    y = bent(rng, x, np.sin(rng.uniform(5, 9) * x), 2) + rng.normal(size=n)
    return Case([x], y, (CURVATURE,), (INFLUENCE,), {"products": powers([2])})


@recipe(25)
def misses_zero(rng, n):
    x = plain_x(rng, n)
    y = 10 * x + rng.uniform(4, 12) + rng.normal(size=n)
    return Case([x], y, (CURVATURE,), options={"intercept": False})


@recipe(60, 2_000)
def one_bent_predictor(rng, n):
    x, mean = predictors(rng, n)
    y = mean + bent(rng, x[0], x[0] ** 2) + rng.normal(size=n)
    return Case(x, y, (CURVATURE,), (INFLUENCE,))


# Unequal spread


@recipe(150)
def bulge(rng, n):
    x = plain_x(rng, n)
    sd = 0.2 + np.sin(np.pi * x) ** 2
    return Case([x], trend(rng, x) + sd * rng.normal(size=n), (SPREAD,))


@recipe(80)
def two_spreads(rng, n):
    x = plain_x(rng, n)
    sd = np.where(x > np.median(x), rng.uniform(3.5, 6), 1)
    return Case([x], trend(rng, x) + sd * rng.normal(size=n), (SPREAD,))


@recipe(100)
def proportional_error(rng, n):
    x = rng.lognormal(0, rng.uniform(0.6, 1), n)
    return Case([x], x * (1 + 0.15 * rng.normal(size=n)), (SPREAD,), (INFLUENCE,))


@recipe(150)
def small_counts(rng, n):
    x = plain_x(rng, n)
    return Case([x], rng.poisson(0.4 + rng.uniform(20, 40) * x) * 1.0, (SPREAD,))


@recipe(100)
def growing_counts(rng, n):
    x = plain_x(rng, n)
    y = rng.poisson(np.exp(0.5 + rng.uniform(3.5, 5) * x)) * 1.0
    return Case([x], y, (CURVATURE, SPREAD))


@recipe(100)
def wrong_weights(rng, n):
    x = plain_x(rng, n)
    return Case([x], line(rng, x), (SPREAD,), (INFLUENCE,), {"weights": (0.15 + x) ** -2})


@recipe(120, 2_000)
def fan_in_one_predictor(rng, n):
    x, mean = predictors(rng, n)
    sd = np.exp(0.6 * (x[0] - x[0].mean()) / x[0].std())
    return Case(x, mean + sd * rng.normal(size=n), (SPREAD,), (INFLUENCE,))


@recipe(100, 2_000)
def one_wide_category(rng, n):
    x, codes = plain_x(rng, n), rng.permutation(n) % 3
    y = trend(rng, x) + codes + np.where(codes == 1, 4, 1) * rng.normal(size=n)
    return Case([x], y, (SPREAD,), categories=codes)


# Outliers and influence


@recipe(20)
def slipped_decimal(rng, n):
    x = plain_x(rng, n)
    y = 100 + line(rng, x)
    y[0] *= 10 ** rng.integers(1, 5)
    return Case([x], y, (OUTLIERS,), (INFLUENCE,))


@recipe(60)
def scattered_outliers(rng, n):
    x = plain_x(rng, n)
    y = line(rng, x)
    for row in rng.choice(n, n // 25, replace=False):
        y[row] += rng.choice([-1, 1]) * far_off(rng, n)
    return Case([x], y, (OUTLIERS,), (INFLUENCE,))


@recipe(24, 300)
def block_at_one_end(rng, n):
    x = np.linspace(0, 1, n)
    y, size, spared = line(rng, x), max(3, int(n * rng.uniform(0.04, 0.12))), rng.integers(3)
    y[spared : spared + size] += far_off(rng, n) * rng.uniform(2, 3, size)
    return Case([x], y, (OUTLIERS, INFLUENCE))


@recipe(30, 500)
def remote_group_off_line(rng, n):
    x, size = rng.random(n), rng.integers(2, 6)
    x[:size] = rng.uniform(2, 4) + rng.normal(0, 0.1, size)
    y = line(rng, x)
    y[:size] += rng.uniform(15, 40) * max(1, n / 100)
    return Case([x], y, (INFLUENCE,), (OUTLIERS,))


@recipe(15, 200)
def one_row_makes_the_slope(rng, n):
    x, y = rng.normal(size=n) * rng.choice([0, 1]), rng.normal(size=n)
    x[0], y[0] = math.sqrt(n) * rng.uniform(3, 10, 2) * [1, 2]
    return Case([x], y, (INFLUENCE,), (OUTLIERS,))


@recipe(40)
def outlier_beside_parabola(rng, n):
    x = plain_x(rng, n)
    y = bent(rng, x, x**2) * 3 + rng.normal(size=n)
    y[n // 2] += far_off(rng, n)
    return Case([x], y, (OUTLIERS,), (INFLUENCE,), {"products": powers([2])})


@recipe(40, 2_000)
def outlier_among_predictors(rng, n):
    x, mean = predictors(rng, n)
    y = mean + rng.normal(size=n)
    y[0] += far_off(rng, n)
    return Case(x, y, (OUTLIERS,), (INFLUENCE,))


@recipe(40, 400)
def odd_combination(rng, n):
    """Ordinary in each predictor alone, but far from the ridge that the two form."""
    first = rng.normal(size=n)
    second = first + 0.15 * rng.normal(size=n)
    first[:2], second[:2] = 1.5, -1.5
    y = first + second + rng.normal(size=n)
    y[:2] += rng.uniform(20, 40)
    return Case([first, second], y, (INFLUENCE,), (OUTLIERS,))
