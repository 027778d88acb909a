"""Reports on a yes or no, or a count: their verdicts, their advice and their words."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats
from scipy.special import expit

import sitegen
from sitegen.problems import SitegenError

N = 800


def reported(columns, model="y ~ x", **options):
    result = sitegen.report(pd.DataFrame(columns), html=False, model=model, **options).to_dict()
    return json.loads(json.dumps(result, allow_nan=False))


def followed(columns, model="y ~ x", **options):
    """The report, and the one that its suggestion makes."""
    first = reported(columns, model, **options)
    advice = first["remedies"]["suggested"]["options"]
    return first, reported(columns, **{"model": model} | options | advice)


def found(result):
    return {name for name, check in result["checks"].items() if check["status"] == "found"}


def faults(result):
    return {name for name in found(result) if not result["checks"][name].get("allowed_for")}


@pytest.fixture
def x(random):
    return random.uniform(-2, 2, N)


def coin(random, link):
    return 1 * (random.random(len(link)) < expit(link))


def test_two_words_are_logistic_and_the_page_says_which_is_counted(
    x, random, table, run, words_of, tmp_path
):
    y = np.array(["stayed", "left"])[coin(random, x)]
    assert (
        run(
            "report", table({"x": x, "y": y}), "--x", "x", "--y", "y", "--success", "left"
        ).exit_code
        == 0
    )
    text = words_of((tmp_path / "data-report.html").read_text("utf-8"))
    assert f"The fit counts the rows where y is left: {np.sum(y == 'left')} of {N}" in text
    assert "This logistic curve suits these data." in text and "Odds ratio" in text
    assert not re.search("rms error|R²|undefined|nan", text)


def test_an_effect_is_a_ratio_and_a_change_in_chance(x, random):
    result = reported({"x": x, "y": coin(random, x)}, family="logistic", predict=[1])
    (a, b), (effect,) = result["coefficients"], result["effects"]
    assert (effect["estimate"], effect["ci_low"]) == approx(np.exp([b["estimate"], b["ci_low"]]))
    ends = [float(n.replace("−", "-")) for n in re.findall(r"−?[\d.]+", effect["change"]["over"])]
    assert ends == approx(np.quantile(x, [0.25, 0.75]), abs=0.06)
    chances = expit(a["estimate"] + b["estimate"] * np.array([*ends, 1]))
    assert [effect["change"]["from"], effect["change"]["to"]] == approx(chances[:2])
    assert result["predictions"][0]["predicted"] == approx(chances[2])
    assert result["predictions"][0]["prediction_interval"] == [None, None]
    assert [result[key] for key in ("r", "r_squared", "rms_error", "f", "theta")] == [None] * 5


def test_a_change_in_chance_between_two_groups_has_the_textbook_interval():
    columns = {"x": ["a", "b"], "y": [30, 55], "n": [100, 110]}
    change = reported(columns, trials="n")["effects"][0]["change"]
    margin = stats.norm.ppf(0.975) * np.sqrt(0.3 * 0.7 / 100 + 0.5 * 0.5 / 110)
    assert (change["ci_low"], change["ci_high"]) == approx((0.2 - margin, 0.2 + margin))


def test_a_new_count_falls_in_its_interval(x, random):
    y = random.poisson(np.exp(2 + x / 2))
    (made,) = reported({"x": x, "y": y}, family="poisson", predict=[0])["predictions"]
    assert made["prediction_interval"] == list(stats.poisson.ppf([0.025, 0.975], made["predicted"]))


@pytest.mark.parametrize("family", ["logistic", "poisson", "negative-binomial"])
def test_a_line_is_told_its_family_which_was_tried(family, x, random):
    y = {
        "logistic": coin(random, x),
        "poisson": random.poisson(np.exp(0.2 + 0.6 * x)),
        "negative-binomial": random.poisson(np.exp(0.2 + 0.6 * x) * random.gamma(1, 1, N)),
    }[family]
    first, second = followed({"x": x, "y": y})
    assert first["remedies"]["suggested"]["options"] == {"family": family}
    assert found(second) == set() and second["uses"]["intervals"]["status"] == "safe"


def test_a_piled_outcome_gets_robust_errors(x, random):
    first, _ = followed({"x": x, "y": np.maximum(x + random.normal(size=N), 0)})
    assert first["remedies"]["suggested"]["options"] == {"errors": "robust"}


def planted(random, x):
    z, site = random.normal(size=N), random.integers(40, size=N)
    mean, tries = np.exp(1.5 + 0.4 * x), np.full(N, 12)
    logistic, poisson = {"family": "logistic"}, {"family": "poisson"}
    return {
        "bend": ({"y": coin(random, x**2 - 1)}, logistic, "curvature"),
        "count bend": ({"y": random.poisson(np.exp(2 - 0.3 * x**2))}, poisson, "curvature"),
        "crossed": (
            {"y": coin(random, x * z + x), "z": z},
            logistic | {"model": "y ~ x + z"},
            "interaction",
        ),
        "sites": (
            {"y": coin(random, x + 1.5 * random.normal(size=40)[site]), "site": site},
            logistic,
            "dependence",
        ),
        "wide": ({"y": random.poisson(mean * random.gamma(2, 0.5, N))}, poisson, "overdispersion"),
        "wide shares": (
            {"y": random.binomial(tries, expit(x + z)), "n": tries},
            {"trials": "n"},
            "overdispersion",
        ),
        "zeros": ({"y": random.poisson(mean) * (random.random(N) > 0.3)}, poisson, "excess_zeros"),
        "apart": ({"y": 1 * (x > 0.3)}, logistic, "separation"),
        "rare": (
            {"y": 1 * (np.arange(N) < 7), "z": z},
            logistic | {"model": "y ~ x + z"},
            "few_events",
        ),
    }


@pytest.mark.parametrize("case", planted(np.random.default_rng(0), np.zeros(N)))
def test_each_fault_is_found_and_its_remedy_mends_it(case, x, random, tmp_path):
    columns, options, fault = planted(random, x)[case]
    first, second = followed(columns | {"x": x}, **options)
    assert fault in found(first) and first["uses"]["intervals"]["status"] != "safe"
    assert faults(second) == set()
    page = tmp_path / "page.html"
    sitegen.report(pd.DataFrame(columns | {"x": x}), page, **{"model": "y ~ x"} | options)
    assert first["checks"][fault]["message"] in page.read_text("utf-8")


def test_a_bend_or_an_outlier_is_not_called_overdispersion(x, random):
    bent = random.poisson(np.exp(3 - 0.4 * x**2))
    assert found(reported({"x": x, "y": bent}, family="poisson")) == {"curvature"}
    y = random.poisson(np.exp(1 + 0.3 * x))
    y[17] = 60
    result = reported({"x": x, "y": y}, family="poisson")
    assert result["dispersion"] > 1.5 and found(result) - {"influence"} == {"outliers"}
    assert result["checks"]["outliers"]["rows"] == [18]


def test_wide_scatter_is_not_called_excess_zeros_or_outliers(x, random):
    y = random.poisson(np.exp(1 + 0.5 * x) * random.gamma(0.8, 1.25, N))
    assert found(reported({"x": x, "y": y}, family="poisson")) == {"overdispersion"}


def test_a_separated_category_shows_no_number_and_spoils_no_other(x, random, words_of, tmp_path):
    g = np.array(list("abc"))[random.integers(3, size=N)]
    frame = pd.DataFrame({"x": x, "g": g, "y": np.where(coin(random, x) | (g == "c"), "yes", "no")})
    made = sitegen.report(frame, tmp_path / "p.html", model="y ~ x + g", predict=["0,a", "0,c"])
    result, rest = made.to_dict(), reported(frame[g != "c"], "y ~ x + g")
    *finite, lost = result["coefficients"]
    assert {value for key, value in lost.items() if key != "term"} == {None}
    for key in ("estimate", "se"):
        assert [c[key] for c in finite] == approx([c[key] for c in rest["coefficients"]])
    assert [each["predicted"] is None for each in result["predictions"]] == [False, True]
    assert "Where g is c" in result["checks"]["separation"]["message"]
    assert "not finite" in words_of(made.path.read_text("utf-8"))


def test_groups_can_reverse_a_logistic_trend(random):
    g = random.integers(3, size=1500)
    x = 2 * g + random.normal(size=1500)
    columns = {"x": x, "y": coin(random, 3.5 * g - x - 1.5), "g": np.array(list("abc"))[g]}
    groups = reported(columns, family="logistic", group="g")["groups"]
    within = reported(columns, "y ~ x + g", family="logistic")["coefficients"][1]["estimate"]
    assert groups["reversal"] and f"{within:.2f}"[1:4] in groups["message"]


def test_fractional_weights_get_no_green_light_with_plain_errors(x, random):
    columns = {"x": x, "y": coin(random, x), "w": random.uniform(50, 400, N)}
    first = reported(columns, family="logistic", weights="w")
    assert found(first) == set() and first["uses"]["intervals"]["status"] == "unsafe"
    robust = reported(columns, family="logistic", weights="w", errors="robust")
    assert robust["uses"]["intervals"]["status"] == "safe"


@pytest.mark.parametrize("name", ["tests", "shares", "identities", "spread-table"])
def test_a_section_that_needs_a_line_says_so(name, x, random, section):
    with pytest.raises(SitegenError, match="needs a linear model, but this is a logistic fit"):
        section(name, sitegen.fit(x, coin(random, x), family="logistic"))


def test_a_penalty_does_not_make_a_vast_ratio_a_result(x, words_of, tmp_path):
    frame = pd.DataFrame({"x": x, "y": np.where(x > 0, "up", "down")})
    made = sitegen.report(frame, tmp_path / "p.html", model="y ~ x", penalty="firth")
    answer = words_of(
        made.path.read_text("utf-8").partition("report-evidence")[0].partition("<main")[2]
    )
    assert "over 10⁶" in answer and "× 10" not in answer and "Nothing needs mending" not in answer
    assert "safe" not in {use.status for use in made.uses.values()}


def test_a_new_count_has_no_interval_where_the_scatter_is_too_wide(x, random):
    y = random.poisson(np.exp(4 + x / 2) * random.gamma(2, 0.5, N))
    result = reported({"x": x, "y": y}, family="poisson", errors="robust", predict=[0])
    assert result["predictions"][0]["prediction_interval"] == [None, None]


def test_clusters_cannot_measure_their_own_levels(x, random):
    site = random.integers(40, size=N)
    columns = {"x": x, "site": site, "y": x + random.normal(size=N)}
    with pytest.raises(SitegenError, match='fits each "site" by itself'):
        reported(columns, "y ~ factor(site)", cluster="site")
    use = reported(columns, "y ~ x + factor(site)", cluster="site")["uses"]["intervals"]
    assert use["status"] == "with_care" and "Those for site" in use["message"]


def test_a_comparison_is_its_own_event(x):
    result = reported({"x": x, "v": x + np.sin(50 * x) * 2}, "I(v > 0) ~ x", family="logistic")
    assert result["equation"].startswith("ln(odds that v > 0) =")
