"""Verdicts on arrays: the awkward shapes, and closed forms against plain refits."""

import numpy as np
import pytest

from benchmarks.verdicts_shapes import QUESTIONS
from sitegen.stats.basis import powers
from sitegen.stats.least_squares import LeastSquares
from sitegen.stats.verdicts.influence import Tilts
from sitegen.stats.verdicts.judge import judge


@pytest.fixture
def rng():
    return np.random.default_rng(5)


def verdicts(x, y, **options):
    return judge(LeastSquares([np.asarray(x, float)], np.asarray(y, float), **options))


def having(status, result):
    return {q for q in QUESTIONS if getattr(result, q).status == status}


@pytest.mark.parametrize("n", [3, 4, 8])
@pytest.mark.parametrize("noise", [0, 1])
def test_a_few_rows_get_no_all_clear(rng, n, noise):
    x = np.arange(n)
    assert having("cannot_tell", verdicts(x, x + noise * rng.normal(size=n))) == set(QUESTIONS)


@pytest.mark.parametrize("slope", [0, 0.1])
def test_an_exact_line_or_a_constant_is_clear(slope):
    x = np.arange(40) + 1e6
    assert having("not_found", verdicts(x, 0.3 + slope * x)) == set(QUESTIONS)


@pytest.mark.parametrize("slope", [0, 2])
def test_one_row_off_an_exact_line_is_only_an_outlier(slope):
    y = slope * np.arange(41.0)
    y[20] += 2
    result = verdicts(np.arange(41), y)
    assert having("found", result) == {"outliers"}
    assert list(result.outliers.positions) == [20]


def test_a_sure_but_trivial_bend_raises_no_alarm(rng):
    x = rng.random(45_000)
    result = verdicts(x, x + (x - 0.5) ** 2 + rng.normal(size=len(x)))
    assert having("not_found", result) == set(QUESTIONS)
    assert result.curvature.reason == "slight"
    # The rms of a centred parabola about its mean, on a unit range, is 1/√180.
    assert result.curvature.size == pytest.approx(180**-0.5, rel=0.2)


def test_the_last_of_many_rows_is_found(rng):
    x = rng.random(200_000)
    y = x + rng.normal(size=len(x))
    y[-1] += 12
    assert list(verdicts(x, y).outliers.positions) == [len(x) - 1]


@pytest.mark.parametrize(
    ("place", "miss", "faults", "levered"),
    [(0.5, 10, {"outliers"}, False), (3, 0, set(), True), (3, 25, {"outliers", "influence"}, True)],
)
def test_outlier_leverage_and_influence_are_kept_apart(rng, place, miss, faults, levered):
    x = np.append(place, np.linspace(0, 1, 60))
    y = 5 * x + rng.normal(size=61)
    y[0] += miss
    result = verdicts(x, y)
    assert having("found", result) == faults
    assert list(result.high_leverage) == [0] * levered


def test_a_nearly_noiseless_curve_is_only_curved():
    x = np.linspace(0, 6, 19)
    assert having("found", verdicts(x, np.exp(x))) <= {"curvature", "influence"}
    assert verdicts(x, np.exp(x)).curvature.shape == "bowl"


def test_a_block_near_one_end_is_not_a_bend(rng):
    x = np.arange(24)
    y = x + rng.normal(size=24)
    y[15:21] += np.linspace(90, 180, 6)
    result = verdicts(x, y)
    assert having("found", result) == {"outliers", "influence"}
    assert set(result.outliers.positions) == set(range(15, 21))


def test_a_few_rows_below_one_end_are_not_a_bend(rng):
    x = np.append([9.2, 9.4, 11.4], np.linspace(-4, 8.8, 25))
    y = 0.75 * x + rng.normal(0, 0.7, 28)
    y[:3] -= 5.5
    result = verdicts(x, y)
    assert having("found", result) == {"outliers", "influence"}
    assert set(result.influence.positions) == {0, 1, 2}


def test_two_values_of_x_cannot_show_a_bend_but_can_show_spread(rng):
    x = np.arange(100) % 2
    result = verdicts(x, rng.normal(size=100) * (1 + 3 * x))
    assert (result.curvature.status, result.curvature.reason) == ("cannot_tell", "few_values")
    assert result.unequal_spread.size == pytest.approx(4, rel=0.3)


def test_the_rare_value_of_a_yes_or_no_response_is_no_outlier(rng):
    assert verdicts(rng.random(400), np.arange(400) < 6).outliers.status == "not_found"


def test_a_yes_or_no_response_gets_no_all_clear_on_spread(rng):
    assert verdicts(rng.random(400), rng.random(400) < 0.5).unequal_spread.reason == "two_values"


def test_the_right_model_clears_the_fault(rng):
    x = np.linspace(1, 10, 200)
    y = x**2 + x * rng.normal(size=200) / 2
    assert having("found", verdicts(x, y)) == {"curvature", "unequal_spread"}
    assert having("found", verdicts(x, y, products=powers([2]))) == {"unequal_spread"}
    assert having("found", verdicts(x, y, products=powers([2]), weights=x**-2)) == set()


def test_tilt_agrees_with_a_plain_refit(rng):
    x, y, gone = rng.normal(size=(2, 30)), rng.normal(size=30), np.array([3, 7])
    design = np.column_stack([np.ones(30), *x])
    rest, kept = np.delete(design, gone, axis=0), np.delete(y, gone)
    old, new = np.linalg.lstsq(design, y)[0], np.linalg.lstsq(rest, kept)[0]
    expected = np.std(rest @ (new - old)) / np.std(kept - rest @ new)
    assert Tilts(LeastSquares(list(x), y), 0).of(gone) == pytest.approx(expected)
