"""Verdicts as a reader meets them: shipped data, sentences and JSON."""

import json

import numpy as np
import pytest

import sitegen
from sitegen.analysis.data_model import Setting
from sitegen.analysis.fitting import fit_dataset
from sitegen.analysis.options import FitOptions
from sitegen.data.dataset import dataset_from_columns, load_dataset
from sitegen.expressions.scope import Scope
from tests.conftest import ROOT


def shipped(name, x, y, private=False, **options):
    dataset = load_dataset(ROOT / "datasets" / f"{name}.csv")
    return fit_dataset(dataset, FitOptions(x=x, y=y, **options), Setting(private=private))


def made(columns, **options):
    *x, y = (name for name in columns if name != options.get("weights"))
    return fit_dataset(dataset_from_columns(columns), FitOptions(x=x, y=y, **options))


def faults(model):
    return {name for name, check in model.checks.by_name.items() if check.found}


@pytest.mark.parametrize(
    ("name", "x", "y", "expected"),
    [
        ("anscombe", "x1", "y1", set()),
        ("anscombe", "x2", "y2", {"curvature"}),
        ("anscombe", "x3", "y3", {"outliers", "influence"}),
        ("anscombe", "x4", "y4", {"influence"}),
        ("galton", "midparent", "child", set()),
        ("engel", "income", "food", {"unequal_spread", "influence"}),
        ("us_population", "year", "population", {"curvature", "dependence"}),
        ("nile", "year", "volume", {"curvature"}),
    ],
)
def test_classic_datasets(name, x, y, expected):
    assert faults(shipped(name, x, y)) == expected


def test_cars_bend_upwards():
    assert (
        "above the line at the ends"
        in shipped("cars", "horsepower", "mpg").checks.curvature.message
    )


def test_man_is_the_outlier_and_the_elephant_only_has_leverage():
    model = shipped("mammals", "gestation", "life_span", label="species")
    checks = model.checks
    assert model.row_name(checks.outliers.positions[0]) == "Man"
    assert checks.outliers.message.startswith("Man ")
    assert model.row_name(checks.high_leverage[0]) == "African elephant"
    assert checks.high_leverage[0] not in checks.flagged


def test_engel_in_words():
    checks = shipped("engel", "income", "food").checks
    assert checks.unequal_spread.message == (
        "The scatter is about 6.3 times as wide at high yearly income as at low: "
        "an SD of 244 against 38.5 francs."
    )
    assert checks.outliers.message == (
        "No point counts as an outlier; row 138 has a studentised residual of −8.4, "
        "but the scatter is wide at that yearly income."
    )
    assert checks.influence.message == (
        "Row 138 tilts the line: without it the slope is 0.547 instead of 0.485."
    )


def test_a_private_fit_names_no_row_number():
    message = shipped("engel", "income", "food", private=True).checks.influence.message
    assert message.startswith("The point (") and "138" not in message


def test_json_counts_rows_as_the_file_does():
    y = np.random.default_rng(1).normal(size=41)
    y[0], y[20] = np.nan, 30
    result = json.loads(json.dumps(made({"x": np.arange(41), "y": y}).checks.to_dict()))
    assert list(result)[:4] == ["curvature", "unequal_spread", "outliers", "influence"]
    assert (result["outliers"]["rows"], result["influence"]["rows"]) == ([21], [])
    assert set(result["curvature"]) == {"status", "message"}


def test_lessons_can_read_a_verdict():
    scope = Scope().child(fit=shipped("anscombe", "x3", "y3"))
    assert scope.evaluate("fit.checks.outliers.status") == "found"
    assert scope.evaluate("fit.checks.outliers.message").startswith("Row 3 lies far above")


def test_the_predictor_and_category_at_fault_are_named():
    rng = np.random.default_rng(2)
    age, dose, site = rng.random(300), rng.random(300), rng.choice(["east", "north", "west"], 300)
    y = age + 40 * (dose - 0.5) ** 2 + rng.normal(size=300) * np.where(site == "north", 3, 1)
    checks = made({"age": age, "dose": dose, "site": site, "y": y}).checks
    assert (checks.curvature.against, checks.curvature.shape) == ("dose", "bowl")
    assert "times as wide where site is north" in checks.unequal_spread.message
    assert checks.unequal_spread.size == pytest.approx(3, rel=0.25)


def test_every_model_of_awkward_data_gets_whole_sentences():
    rng = np.random.default_rng(4)
    statuses = set()
    for _ in range(150):
        n = int(9 * 30 ** rng.random())
        x = [rng.lognormal(0, 2, n), np.arange(n) % 3 + 1.0, rng.random(n)][rng.integers(3)]
        y = [np.ones(n), x, rng.lognormal(0, 2, n), x**2 + x * rng.random(n)][rng.integers(4)]
        columns = [{"x": x}, {"kind": np.array(list("ab"))[np.arange(n) % 2]}][rng.random() < 0.1]
        options = [{}, {"intercept": False}, {"log": "y"}, {"weights": "w"}, {"degree": 2}]
        chosen = options[rng.integers(5)] if "x" in columns else {}
        if "degree" not in chosen and rng.random() < 0.3:
            columns["z"] = rng.normal(size=n)
        weights = {"w": rng.random(n) + 0.1} if "weights" in chosen else {}
        checks = made(columns | weights | {"y": y}, **chosen).checks
        for name, check in checks.by_name.items():
            statuses.add((name, check.status))
            assert check.message[0].isupper() and check.message.endswith(".")
            assert not {"undefined", "None", "nan"} & set(check.message[:-1].split())
    assert len(statuses) >= 16


def test_a_fan_among_few_rows_does_not_excuse_the_hippopotamus(reference):
    animals = sitegen.read_table(reference / "animals.csv")
    checks = sitegen.fit(animals["gestation"], animals["longevity"]).checks
    assert list(checks.outliers.rows) == [12]
    assert checks.influence.status == "not_found"


def test_a_bend_is_measured_from_the_line_that_is_drawn():
    rng = np.random.default_rng(2)
    x = rng.uniform(0, 1, 4000)
    mean = 40 * x**2
    check = sitegen.fit(x, mean + rng.normal(size=4000) * (0.1 + 12 * x**2)).checks.curvature
    true_bend = np.std(mean - np.polyval(np.polyfit(x, mean, 1), x))
    said = float(check.message.rpartition(" ")[2].rstrip("."))
    assert check.shape == "bowl" and said == pytest.approx(true_bend, rel=0.15)


def test_a_skewed_tail_is_seldom_called_an_outlier():
    rng = np.random.default_rng(3)
    fits = (sitegen.fit(x, x + rng.gamma(6, size=300)) for x in rng.uniform(0, 9, (100, 300)))
    statuses = [fit.checks.outliers.status for fit in fits]
    assert statuses.count("found") <= 3 < statuses.count("cannot_tell")


def test_a_ratio_of_scatters_from_few_rows_is_not_given_as_a_number():
    x = np.arange(1.0, 25)
    check = sitegen.fit(x, (-1) ** x * np.exp(x / 8)).checks.unequal_spread
    assert check.message.startswith("The scatter is several times as wide at high x as at low:")


def test_the_dugongs_curve_whichever_way_they_are_fitted(reference):
    dugongs = sitegen.read_table(reference / "dugongs.csv")
    assert sitegen.fit(dugongs["length"], dugongs["age"]).checks.curvature.shape == "bowl"
    assert sitegen.fit(dugongs["age"], dugongs["length"]).checks.curvature.shape == "arch"
