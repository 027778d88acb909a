"""The core against R and against NIST's certified values."""

import csv
import json

import numpy as np
import pytest
from pytest import approx

import sitegen
from sitegen.analysis.fitting import fit_dataset
from sitegen.analysis.options import FitOptions
from sitegen.data.dataset import load_dataset
from sitegen.stats.serial import serial_correlation

CHAPTERS = """pearson galton dugongs hybrid hybrid_multiple animals animals_without_elephant
animals_without_hippopotamus nutrition nutrition_without_nutty_buddy gmat""".split()  # noqa: SIM905
NIST = ["norris", "noint1", "noint2", "pontius", "longley", "filip"]
NIST += [f"wampler{k}" for k in range(1, 6)]


def close(value):
    return approx(value, rel=1e-8, abs=0)


def fitted(reference, case):
    dataset = load_dataset(reference / case["file"])
    without = {"label": dataset.columns[0], "exclude": case["without"]} if "without" in case else {}
    options = FitOptions(
        x=case["predictors"],
        y=case["response"],
        degree=case["polynomial_degree"],
        intercept=case["intercept"],
        **without,
    )
    return fit_dataset(dataset, options)


def answers(reference, name):
    return json.loads((reference / "expected.json").read_text("utf-8"))["cases"][name]


@pytest.mark.parametrize("name", CHAPTERS)
def test_agrees_with_r(reference, name):
    case = answers(reference, name)
    model = fitted(reference, case)
    result, core = model.to_dict(), model.solution
    assert (result["n"], core.df_residual) == (case["n"], case["df_residual"])
    for ours, theirs in {"r_squared": "r2", "rms_error": "", "residual_se": ""}.items():
        assert result[ours] == close(case[theirs or ours])
    names = {"estimate": "coefficients", "se": "se", "se_robust": "se_hc3", "t": "t", "p": "p"}
    for ours, theirs in (names | {"ci_low": "ci95_low", "ci_high": "ci95_high"}).items():
        assert [c[ours] for c in result["coefficients"]] == close(case[theirs])
    for column in (*model.predictors, model.y):
        assert column.mean == close(case["mean"][column.name])
        assert column.sd == close(case["sd_pop"][column.name])
    peaks = {
        "max_leverage": core.leverage,
        "max_cooks_d": core.cooks_distance,
        "max_abs_rstudent": np.abs(core.studentised),
    }
    for key, values in peaks.items():
        assert values.max() == close(case[key]["value"])
        assert values.argmax() + 1 in case[key]["tied_rows"]
    for key, outcome in model.tests.items():
        assert (outcome.statistic, outcome.p) == close((case[key]["statistic"], case[key]["p"]))
    assert serial_correlation(core.weighted_residuals, np.arange(core.n)).durbin_watson == close(
        case["durbin_watson"]
    )
    if len(case["predictors"]) == 1:
        assert result["r"] == close(case["r"])
        assert model.reverse.slope == close(case["x_on_y"]["slope"])
        assert model.reverse.intercept == close(case["x_on_y"]["intercept"])
        at = case["at_mean_plus_sd"]
        x, centre = at["x"], model.predict(at["x"])
        assert centre == close(at["fit"])
        assert model.confidence_interval(x).high == close(at["confidence95"][1])
        assert model.prediction_interval(x).low == close(at["prediction95"][0])


@pytest.mark.parametrize("name", NIST)
def test_has_as_many_correct_digits_as_r_less_one(reference, name):
    case = answers(reference, f"nist_{name}")
    certified = json.loads((reference / "nist.json").read_text("utf-8"))[name]
    model = fitted(reference, case)
    error = np.abs(model.solution.coefficients / certified["coefficients"] - 1).max()
    assert error <= 10 ** -(case["correct_digits"] - 1)
    assert model.result.coefficients.se == close(certified["se"])
    assert model.residual_se == close(certified["residual_se"])
    assert model.r_squared == close(certified["r2"])


def test_python_and_a_file_give_the_same_fit(reference):
    with (reference / "animals.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    fit = sitegen.fit([float(r["gestation"]) for r in rows], [float(r["longevity"]) for r in rows])
    assert str(fit.equation) == "ŷ = 6.29 + 0.0449x"
    assert fit.slope == close(answers(reference, "animals")["coefficients"][1])
