"""A slope's permutation test and bootstrap, against enumeration and scipy."""

import itertools
import math
from collections import Counter

import numpy as np
import pytest
from scipy import stats

import sitegen
from sitegen.problems import SitegenError
from sitegen.stats import stream

RANDOM = np.random.RandomState(5)
X = RANDOM.uniform(1, 9, 40).round(1)
Y = (5 + 0.15 * X + RANDOM.standard_exponential(40)).round(1)


def slope(x, y, axis=-1):
    dx = x - x.mean(axis, keepdims=True)
    return (dx * y).sum(axis) / (dx * dx).sum(axis)


def numbers_of(model):
    return [model.permutation.p, *model.bootstrap, model.bootstrap.se]


def chance_error(p, draws):
    return 4 * math.sqrt(p * (1 - p) / draws)


def test_the_stream_never_changes():
    assert stream.shuffles(1, np.arange(2), 6).tolist() == [[3, 1, 5, 2, 4, 0], [5, 1, 0, 4, 2, 3]]
    assert stream.resamples(2**32 - 1, np.array([99_999]), 6).tolist() == [[5, 4, 1, 0, 4, 5]]


@pytest.mark.parametrize("seed", [0, 1, 2])
@pytest.mark.parametrize(("draw", "outcomes"), [(stream.shuffles, 24), (stream.resamples, 256)])
def test_every_outcome_is_as_likely_whatever_came_before(draw, outcomes, seed):
    rows = draw(seed, np.arange(100_000), 4)
    counts = Counter(map(tuple, rows.tolist()))
    assert len(counts) == outcomes
    assert stats.chisquare([*counts.values()]).pvalue > 0.001
    assert stats.chisquare(np.bincount(4 * rows[::2, 0] + rows[1::2, 0])).pvalue > 0.001


@pytest.mark.parametrize("offset", [0, 1e7])
@pytest.mark.parametrize(
    ("x", "y"),
    [([1, 2, 3, 4, 6, 9], [2, 5, 3, 7, 4, 8]), ([1, 1, 2, 2, 3, 3], [1, 2, 1, 3, 2, 3])],
)
def test_p_agrees_with_every_order_counted_in_whole_numbers(x, y, offset):
    def steepness(order):
        return abs(6 * np.dot(x, order) - sum(x) * sum(y))

    exact = np.mean([steepness(order) >= steepness(y) for order in itertools.permutations(y)])
    model = sitegen.fit(offset + np.array(x) / 10, offset + np.array(y) / 10)
    test = model.permutation(draws=50_000)
    assert test.p == pytest.approx(exact, abs=chance_error(exact, 50_000))
    assert test.p == (test.as_steep + 1) / 50_001


def test_p_agrees_with_scipy():
    theirs = stats.permutation_test(
        (Y,),
        lambda y, axis: abs(slope(X, y, axis)),
        permutation_type="pairings",
        alternative="greater",
        n_resamples=40_000,
        rng=1,
    ).pvalue
    assert 0.005 < theirs < 0.5
    ours = sitegen.fit(X, Y).permutation(draws=40_000).p
    assert ours == pytest.approx(theirs, abs=chance_error(theirs, 20_000))


@pytest.mark.parametrize("level", [0.95, 0.8])
def test_the_bootstrap_agrees_with_scipy(level):
    theirs = stats.bootstrap(
        (X, Y),
        slope,
        paired=True,
        method="percentile",
        n_resamples=40_000,
        confidence_level=level,
        rng=1,
    )
    ours = sitegen.fit(X, Y).bootstrap(draws=40_000, level=level)
    assert ours.se == pytest.approx(theirs.standard_error, rel=0.025)
    assert [*ours] == pytest.approx([*theirs.confidence_interval], abs=0.08 * ours.se)


def test_a_resample_with_one_x_is_drawn_again():
    x, y = np.array([0.3, 0.1 + 0.2, 0.3, 1.3]), np.array([1.0, 2, 6, 4])
    rows = np.array([r for r in itertools.product(range(4), repeat=4) if 0 < r.count(3) < 4])
    found = sitegen.fit(x, y).bootstrap(draws=50_000)
    assert len(found.pile.drawn) == 50_000
    assert found.se == pytest.approx(slope(x[rows], y[rows]).std(), rel=0.015)
    assert [*found] == pytest.approx([-2, 3])


def test_exact_lines_have_no_noise_and_p_is_never_zero():
    assert numbers_of(sitegen.fit(X, 0.3 * X + 7)) == [0.001, *[pytest.approx(0.3)] * 2, 0]
    assert numbers_of(sitegen.fit(X, np.full(40, 0.1))) == [1, 0, 0, 0]
    assert sitegen.fit([0.1, 0.2, 0.3], [0.7, 0.1, 0.7]).permutation.p == 1


def test_only_the_seed_and_the_points_matter():
    order, model = RANDOM.permutation(40), sitegen.fit(X, Y)
    assert numbers_of(sitegen.fit(X[order], Y[order])) == numbers_of(model)
    assert model.bootstrap(seed=2).se != model.bootstrap.se == model.bootstrap(seed=1).se
    assert model.bootstrap(seed=2)(level=0.5).seed == 2


@pytest.mark.parametrize("unit", [1e-30, 1e30])
def test_units_only_scale_the_slopes(unit):
    p, *rest = numbers_of(sitegen.fit(X, unit * Y))
    assert [p, *np.divide(rest, unit)] == pytest.approx(numbers_of(sitegen.fit(X, Y)))


def test_logs_are_on_the_fitted_scale_and_counts_are_cases():
    table = {"x": X, "y": Y, "k": np.arange(40) % 3}
    logged = sitegen.fit("log(y) ~ log(x)", table)
    assert numbers_of(logged) == pytest.approx(numbers_of(sitegen.fit(np.log(X), np.log(Y))))
    counted = sitegen.fit("y ~ x", table, weights="k", weights_are="counts")
    in_full = sitegen.fit(X.repeat(table["k"]), Y.repeat(table["k"]))
    assert numbers_of(counted) == numbers_of(in_full)


def test_a_narrow_interval_shows_two_different_ends():
    low, high = str(sitegen.fit(X, 50 * X + Y / 100).bootstrap).split(" to ")
    assert float(low) < float(high)


@pytest.mark.parametrize("name", ["permutation", "bootstrap"])
@pytest.mark.parametrize(
    ("formula", "options", "said"),
    [
        ("y ~ x + t", {}, "several predictors"),
        ("y ~ x + I(x^2)", {}, "is a curve"),
        ("y ~ x - 1", {}, "no intercept"),
        ("g ~ x", {"family": "poisson"}, "Poisson fit"),
        ("y ~ x", {"weights": "w"}, "with weights"),
        ("y ~ x", {"weights": "w", "weights_are": "counts"}, "fractions"),
        ("y ~ x", {"cluster": "g"}, "independent rows.*clustered by g"),
        ("y ~ x", {"order": "t", "errors": "newey-west"}, "independent rows"),
    ],
)
def test_other_fits_are_refused(name, formula, options, said):
    table = {"x": X, "y": Y, "t": np.arange(40), "g": np.arange(40) % 8, "w": X + 1}
    model = sitegen.fit(formula, table, **options)
    with pytest.raises(SitegenError, match=f"{name}.* needs .*{said}"):
        getattr(model, name)


@pytest.mark.parametrize(
    "settings",
    [{"draws": n} for n in (9, 100_001, 20.5, "many", math.nan, 10**400)]
    + [{"seed": -1}, {"seed": 2**32}, {"level": 95}],
)
def test_bad_settings_are_named(settings):
    with pytest.raises(SitegenError, match=next(iter(settings))):
        sitegen.fit(X, Y).bootstrap(**settings)


def test_a_long_table_takes_fewer_draws():
    model = sitegen.fit(np.tile(X, 2500), np.tile(Y, 2500))
    with pytest.raises(SitegenError, match="at most 500 draws"):
        float(model.permutation.p)
    assert model.permutation(draws=19).p == 0.05
