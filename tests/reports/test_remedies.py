"""A suggestion must clear the fault, and its command must really make that fit."""

import html
import re
import shlex

import numpy as np
import pytest

from sitegen.analysis.diagnosis import remedies


def shapes(random, n=400):
    x, z = random.uniform(1, 20, n), random.normal(size=n)
    return {
        "growth": (x, np.exp(0.2 * x + 0.15 * z), "log"),
        "arch": (x - 8, 5 - (x - 10) ** 2 + 4 * z, "degree"),
        "fan": (x - 8, 2 * x - 30 + x * z, "errors"),
        "funnel": (x, 2 * x - 30 + (21 - x) * z, "errors"),
    }


def commands(page):
    found = re.findall(r'class="report-command"><code>(.*?)</code>', page.read_text("utf-8"), re.S)
    return [shlex.split(html.unescape(re.sub("</?span>", "", command))) for command in found]


@pytest.mark.parametrize(
    ("shape", "header"),
    [("growth", "x"), ("arch", "Father's $x$"), ("fan", 'mass "net" [kg]'), ("funnel", "in")],
)
def test_the_suggested_command_clears_the_fault(
    shape, header, random, table, run, as_json, tmp_path
):
    x, y, option = shapes(random)[shape]
    name = table({header: x, "y": y}, "my data.csv")
    before = as_json(name, "--exclude", 3)
    assert run("report", name, "--exclude", 3, "-o", "out.html").exit_code == 0
    remedy, again = commands(tmp_path / "out.html")
    assert remedy[:2] == ["sitegen", "report"] and f"--{option}" in remedy

    after = as_json(*remedy[2:])
    left = [check for check in after["checks"].values() if check["status"] != "not_found"]
    assert [check.get("allowed_for") for check in left] == [True] * (option == "errors")
    assert html.escape(after["equation"].split("=")[1][:8]) in (tmp_path / "out.html").read_text(
        "utf-8"
    )
    assert after["excluded"]["rows"] == [3]
    assert as_json(*again[2:]) == before


def test_the_command_for_groups_adds_them_as_a_predictor(shipped, run, as_json, tmp_path):
    (tmp_path / "penguins.csv").write_bytes(shipped("penguins").read_bytes())
    run("report", "penguins.csv", "--x", "bill_length", "--y", "bill_depth", "--group", "species")
    remedy = commands(tmp_path / "penguins-report.html")[0]
    assert as_json(*remedy[2:])["coefficients"][1]["estimate"] == pytest.approx(0.200, abs=5e-4)


def test_nothing_is_suggested_when_nothing_works(diagnosed, random, section):
    x = random.uniform(1, 20, 300)
    diagnosis = diagnosed({"x": x, "y": np.sin(x) + random.normal(0, 0.2, 300)})
    found = diagnosis.remedies
    assert found.suggested is None
    assert {"log": "x"} in [trial.options for trial in found.tried]
    text = section("remedies", diagnosis.model)
    assert "No change is suggested" in text and "A log of y was not tried" in text


def test_an_outlier_is_never_dropped_for_the_reader(diagnosed, random):
    x = random.uniform(1, 20, 100)
    y = 50 + x + random.normal(size=100)
    y[7] += 25
    found = diagnosed({"x": x, "y": y}).remedies
    assert found.faults[0] == "outliers" and found.suggested is None
    assert found.tried == []


def test_a_clean_fit_tries_nothing(diagnosed, random):
    x, z = random.normal(size=(2, 200))
    assert diagnosed({"x": x, "y": x + z}).remedies.tried == []


def test_a_large_table_is_screened_but_confirmed_on_every_row(diagnosed, random):
    x, y, _ = shapes(random, 30_000)["growth"]
    found = diagnosed({"x": x, "y": y}).remedies
    assert (found.suggested.n, found.suggested.options) == (30_000, {"log": "y"})
    assert min(trial.n for trial in found.tried) <= remedies.SCREENING_ROWS + 10


def test_a_line_forced_through_the_origin_is_offered_an_intercept(diagnosed, random):
    x = random.uniform(0, 10, 100)
    found = diagnosed({"x": x, "y": 20 + x + random.normal(size=100)}, intercept=False).remedies
    assert found.suggested.options == {"intercept": True}


@pytest.mark.parametrize("name", ["us_population", "co2"])
def test_a_bowed_series_gets_a_curve_and_errors_for_its_runs(name, shipped, run, as_json, tmp_path):
    (tmp_path / "data.csv").write_bytes(shipped(name).read_bytes())
    assert as_json("data.csv")["checks"]["curvature"]["status"] == "found"
    run("report", "data.csv")
    checks = as_json(*commands(tmp_path / "data-report.html")[0][2:])["checks"]
    assert checks["curvature"]["status"] == "not_found" and checks["dependence"]["allowed_for"]


def test_a_curve_that_leaves_a_little_bend_is_shown_but_not_as_a_cure(diagnosed, random, section):
    x = random.uniform(-10, 10, 400)
    diagnosis = diagnosed({"x": x, "y": x**2 + 2 * np.sin(x) + random.normal(size=400)})
    assert diagnosis.remedies.suggested is None and not diagnosis.remedies.closer.clears
    assert "not a full cure: some bend is left" in section("remedies", diagnosis.model)


def test_sizes_over_powers_of_ten_get_logs_though_odd_rows_remain(diagnosed, random):
    body = 10 ** random.uniform(-1, 4, 40)
    brain = body**0.75 * random.lognormal(0, 0.4, 40)
    brain[np.argsort(body)[-2:]] /= 30
    assert diagnosed({"x": body, "y": brain}).remedies.suggested.options == {"log": "both"}


def test_a_year_is_never_logged(diagnosed, random):
    year = random.integers(1501, 2020, 200)
    found = diagnosed({"x": year, "y": (year - 1400) ** 0.2 + random.normal(0, 0.01, 200)})
    assert found.remedies.tried
    assert not any("x" in trial.change.logs for trial in found.remedies.tried)


def test_a_log_is_no_remedy_for_rows_that_still_steer_the_line(diagnosed):
    for seed in range(10):
        random = np.random.default_rng(seed)
        x = np.append(random.normal(4.4, 0.11, 43), [3.49] * 4)
        y = np.append(2 * x[:43] - 4 + random.normal(0, 0.4, 43), [5.7, 5.9, 6.0, 6.3])
        found = diagnosed({"x": x, "y": y}).remedies
        assert "influence" in found.faults
        assert not (found.suggested and found.suggested.faults)
