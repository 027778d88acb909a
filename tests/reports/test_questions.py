"""Predictions, and the audit of a claimed line."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats


# The least-squares line is 8.86195 + 0.0761347x, through (148.3, 20.15).
@pytest.mark.parametrize(
    ("line", "slope_ok", "intercept_ok"),
    [
        ("8.86195,0.0761347", True, True),
        ("8.9,0.076", True, True),
        ("9,0.08", True, True),
        ("8.3,0.08", True, True),  # the intercept worked out from the rounded slope
        ("8.9,0.080", False, True),
        ("8.90,0.076", True, False),
        ("10,0.076", True, False),
        ("-8.86,0.0761", True, False),
        ("8.86,7.61e-2", True, True),
        ("5.3,0.100", False, False),
    ],
)
def test_a_claim_is_judged_to_its_own_digits(line, slope_ok, intercept_ok, shipped, as_json):
    claim = as_json(shipped("mammals"), "--line", line)["claimed_line"]
    assert (claim["slope_ok"], claim["intercept_ok"]) == (slope_ok, intercept_ok)
    assert ("slope is wrong" in claim["message"]) != slope_ok
    assert ("intercept is wrong" in claim["message"]) != intercept_ok


def test_a_claim_is_measured_by_its_own_residuals(diagnosed, random):
    x, y = random.normal(size=(2, 30))
    claim = diagnosed({"x": x, "y": y}, line="0.5,0.4").claimed_line
    misses = y - 0.5 - 0.4 * x
    best = np.polyfit(x, y, 1, full=True)[1][0]
    assert claim.mean_residual == approx(misses.mean())
    assert claim.residual_slope == approx(np.polyfit(x, misses, 1)[0])
    assert claim.p == approx(stats.f.sf((misses @ misses - best) / 2 / (best / 28), 2, 28))


def test_right_but_coarse_rounding_is_pointed_out(shipped, as_json):
    claim = as_json(shipped("us_population"), "--line", "-2350,1.3")["claimed_line"]
    assert claim["slope_ok"] and claim["intercept_ok"] and "too few" in claim["message"]


def test_only_a_straight_line_can_be_audited(shipped, run):
    result = run("report", shipped("stackloss"), "--line", "1,2", "--json")
    assert result.exit_code == 1 and "straight line in one predictor" in result.stderr


def interval(design, y, at, weights=1.0, own_weight=1.0):
    """The textbook prediction interval, from the normal equations."""
    inverse = np.linalg.inv(design.T * weights @ design)
    beta = inverse @ (design.T * weights) @ y
    spare = len(y) - len(beta)
    variance = np.sum(weights * (y - design @ beta) ** 2) / spare
    margin = stats.t.ppf(0.975, spare) * np.sqrt(variance * (1 / own_weight + at @ inverse @ at))
    return at @ beta + np.array([-margin, margin])


def test_a_logged_fit_predicts_in_original_units(shipped, as_json):
    x, y = np.log(pd.read_csv(shipped("engel")).to_numpy().T)
    expected = interval(np.vander(x, 2), y, np.array([np.log(900), 1]))
    (found,) = as_json(shipped("engel"), "--log", "both", "--log-base", 2, "--predict", 900)[
        "predictions"
    ]
    assert found["prediction_interval"] == approx(np.exp(expected))
    assert found["predicted"] == approx(np.exp(expected.mean()))


def test_a_formula_of_weights_sets_the_width_at_each_x(shipped, as_json):
    x, y = pd.read_csv(shipped("engel")).to_numpy().T
    expected = interval(np.vander(x, 2), y, np.array([2500, 1]), 1 / x**2, 1 / 2500**2)
    found = as_json(shipped("engel"), "--weights", "1 / income ** 2", "--predict", 2500)
    assert found["predictions"][0]["prediction_interval"] == approx(expected)


def test_extrapolation_includes_an_unseen_combination(diagnosed, random):
    a = np.linspace(0, 10, 50)
    columns = {"a": a, "b": a + random.normal(0, 0.3, 50), "y": random.normal(size=50)}
    made = diagnosed(columns, x=["a", "b"], predict=["5,5", "b=9, a=1", "11,9"]).predictions
    assert made[1].at == {"a": 1, "b": 9}
    assert made[0].warning == ""
    assert "combination" in made[1].warning
    assert "a runs only from 0 to 10" in made[2].warning


def test_dates_and_categories_are_typed_as_in_the_table(table, as_json):
    days = pd.date_range("2024-01-01", periods=20).strftime("%Y-%m-%d")
    shop = ["Leeds, north", "York"] * 10
    name = table({"day": days, "shop": shop, "y": 3.0 * np.arange(20) + [0, 7] * 10})
    asked = ("--predict", "2024-01-05,York", "--predict", '2024-02-01,"Leeds, north"')
    inside, beyond = as_json(name, "--x", "day", "--x", "shop", "--y", "y", *asked)["predictions"]
    assert (inside["predicted"], inside["extrapolation"]) == (approx(19), False)
    assert (beyond["predicted"], beyond["extrapolation"]) == (approx(93), True)


@pytest.mark.parametrize(
    ("value", "cause"),
    [("soon", "should be a number"), ("nan", "nan"), ("1e400", "1e400"), ("-4", "above zero")],
)
def test_a_bad_value_to_predict_at_is_explained(value, cause, shipped, run):
    result = run("report", shipped("cities"), "--predict", value, "--json")
    assert result.exit_code == 1 and cause in result.stderr


def test_a_line_given_slope_first_is_recognised(shipped, as_json):
    claim = as_json(shipped("mammals"), "--line", "0.076,8.9")["claimed_line"]
    assert "swapped" in claim["message"] and not claim["slope_ok"] and not claim["intercept_ok"]
