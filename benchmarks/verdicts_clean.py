"""Recipes for datasets that the model suits."""

import numpy as np

from benchmarks.verdicts_shapes import (
    INFLUENCE,
    Case,
    Recipes,
    bent,
    line,
    plain_x,
    predictors,
    trend,
)
from sitegen.stats.basis import powers

recipe = Recipes()


@recipe(20)
def straight(rng, n):
    x = plain_x(rng, n)
    return Case([x], line(rng, x))


@recipe(30)
def lognormal_x(rng, n):
    x = rng.lognormal(0, rng.uniform(0.5, 1.2), n)
    return Case([x], line(rng, x), open=(INFLUENCE,))


@recipe(24)
def two_clusters(rng, n):
    x = rng.normal(size=n) + rng.uniform(6, 30) * (np.arange(n) < n * rng.uniform(0.3, 0.7))
    return Case([x], line(rng, x))


@recipe(24)
def two_or_three_values(rng, n):
    x = np.arange(n) % rng.integers(2, 4) * 1.0
    return Case([x], line(rng, x))


@recipe(30)
def rating_scale(rng, n):
    x = plain_x(rng, n)
    return Case([x], np.clip(np.round(3.5 + x + rng.normal(size=n)), 1, 7))


@recipe(30)
def large_counts(rng, n):
    x = plain_x(rng, n)
    return Case([x], rng.poisson(40 + 12 * x) * 1.0)


@recipe(10_000, 45_000)
def trivial_bend(rng, n):
    x = rng.random(n)
    return Case([x], line(rng, x) + rng.uniform(0.4, 1.2) * (x - 0.5) ** 2)


@recipe(25)
def right_polynomial(rng, n):
    x, degree = plain_x(rng, n), int(rng.integers(2, 4))
    y = bent(rng, x, (x - 0.4) ** degree) * 3 + rng.normal(size=n)
    return Case([x], y, options={"products": powers([degree])})


@recipe(25)
def right_weights(rng, n):
    x = plain_x(rng, n)
    sd = 0.2 + x if rng.random() < 0.5 else rng.uniform(0.3, 2, n)
    return Case([x], trend(rng, x) + sd * rng.normal(size=n), options={"weights": sd**-2})


@recipe(20)
def through_zero(rng, n):
    x = plain_x(rng, n) + rng.uniform(0, 2)
    return Case([x], rng.uniform(2, 30) * x + rng.normal(size=n), options={"intercept": False})


@recipe(40, 2_000)
def several_predictors(rng, n):
    x, mean = predictors(rng, n)
    return Case(x, mean + rng.normal(size=n))


@recipe(20, 80)
def many_predictors_few_rows(rng, n):
    x = list(rng.normal(size=(n // 5, n)))
    return Case(x, sum(x) + rng.normal(size=n))


@recipe(40, 2_000)
def with_categories(rng, n):
    x, codes = plain_x(rng, n), rng.permutation(n) % rng.integers(2, 6)
    return Case([x], line(rng, x) + rng.normal(0, 4, 6)[codes], categories=codes)


@recipe(30, 500)
def remote_group_on_line(rng, n):
    x = rng.random(n)
    x[:3] = rng.uniform(2, 3) + rng.normal(0, 0.05, 3)
    return Case([x], line(rng, x))
