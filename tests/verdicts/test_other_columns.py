"""The checks that read the rest of the table: each fault planted, and each lookalike passed."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy.signal import lfilter

import sitegen

TABLE_CHECKS = ("outcome", "dependence", "interaction", "omitted_column")
N = 240
SCHOOLS = np.arange(N) // 8
YEARS = 1780 + np.arange(N)


@pytest.fixture(params=range(3))
def rng(request):
    return np.random.default_rng(request.param)


@pytest.fixture
def report(tmp_path):
    def report_on(columns, model="y ~ x", **options):
        pd.DataFrame(columns).to_csv(tmp_path / "table.csv", index=False)
        return sitegen.report(tmp_path / "table.csv", html=False, model=model, **options).to_dict()

    return report_on


def found(result, among=TABLE_CHECKS):
    return {name for name in among if result["checks"][name]["status"] == "found"}


def details(result, check, *names):
    return tuple(result["checks"][check][name] for name in names)


def intervals(result):
    return result["uses"]["intervals"]["status"]


def line(rng):
    x = rng.normal(size=N)
    return {"x": x, "y": 10 + x + rng.normal(size=N)}


def schools(rng):
    x = rng.normal(size=N) + rng.normal(size=30)[SCHOOLS]
    y = x + rng.normal(size=N) + 1.2 * rng.normal(size=30)[SCHOOLS]
    return {"x": x, "y": y, "school": [f"school {k}" for k in SCHOOLS]}


def wander(rng, carry=0.8):
    return lfilter([1], [1, -carry], rng.normal(size=N))


def test_a_clean_table_with_every_kind_of_column_is_safe(rng, report):
    others = {"z": rng.normal(size=N), "year": YEARS, "age": rng.integers(18, 60, N)}
    others |= {"school": [f"school {k}" for k in SCHOOLS], "sex": rng.choice(["f", "m"], N)}
    result = report(line(rng) | others, "y ~ x + z")
    assert found(result) == set() and intervals(result) == "safe"


OUTCOMES = {
    "binary": lambda rng, x: 1 * (x + rng.normal(size=N) > 0),
    "count": lambda rng, x: rng.poisson(np.exp(0.6 * x)),
    "piled": lambda rng, x: np.minimum(100, 95 + 8 * x + rng.normal(0, 8, N)),
}


@pytest.mark.parametrize("kind", OUTCOMES)
def test_an_outcome_of_the_wrong_kind_gets_no_square_or_weight(rng, report, kind):
    x = rng.normal(size=N)
    result = report({"x": x, "y": OUTCOMES[kind](rng, x)})
    assert details(result, "outcome", "status", "kind") == ("found", kind)
    assert intervals(result) == "unsafe"
    for remedy in result["remedies"]["tried"]:
        assert remedy["model"] == "y ~ x" and "weights" not in remedy["options"]


def test_counts_far_from_zero_are_as_good_as_measurements(rng, report):
    x = rng.normal(size=N)
    assert found(report({"x": x, "y": rng.poisson(200 + 15 * x)})) == set()


@pytest.mark.parametrize("numbered", [False, True])
def test_clusters_are_found_and_the_advice_allows_for_them(rng, report, numbered):
    table = schools(rng) | ({"school": SCHOOLS + 1} if numbered else {})
    result = report(table)
    assert found(result) == {"dependence"} and intervals(result) == "unsafe"
    assert details(result, "dependence", "kind", "column") == ("cluster", "school")
    assert result["remedies"]["suggested"]["options"]["cluster"] == "school"
    mended = report(table, cluster="school")
    assert mended["checks"]["dependence"]["allowed_for"] and intervals(mended) != "unsafe"


def test_clustering_by_the_wrong_column_allows_for_nothing(rng, report):
    result = report(schools(rng) | {"desk": np.arange(N) % 40}, cluster="desk")
    assert details(result, "dependence", "column", "allowed_for") == ("school", False)
    assert intervals(result) == "unsafe"


@pytest.mark.parametrize(
    ("name", "times"), [("year", YEARS), ("seen", pd.date_range("2020-01-01", periods=N))]
)
def test_runs_in_time_are_found_in_a_shuffled_file(rng, report, name, times):
    x = rng.normal(size=N)
    table = pd.DataFrame({name: times, "x": x, "y": x + wander(rng)})
    result = report(table.sample(frac=1, random_state=rng))
    assert found(result) == {"dependence"} and intervals(result) == "unsafe"
    assert details(result, "dependence", "kind", "column") == ("order", name)
    advice = result["remedies"]["suggested"]["options"]
    assert (advice["errors"], advice["order"]) == ("autoregressive", name)


def test_newey_west_gets_no_green_light_on_long_runs(rng, report):
    x = rng.normal(size=N)
    table = {"year": YEARS, "x": x, "y": x + wander(rng)}
    assert intervals(report(table, order="year", errors="newey-west")) == "with_care"


def test_a_wandering_series_is_autocorrelated_and_not_bent(rng, report):
    result = report({"year": YEARS, "y": 0.05 * YEARS + wander(rng, 0.9)}, "y ~ year")
    assert found(result, ["curvature", "dependence"]) == {"dependence"}


@pytest.mark.parametrize("carry", [0, 0.7])
def test_a_single_bow_stays_curvature(rng, report, carry):
    bow = 12 * np.linspace(-1, 1, N) ** 2
    result = report({"year": YEARS, "y": 0.2 * YEARS + bow + wander(rng, carry)}, "y ~ year")
    assert "curvature" in found(result, ["curvature"])
    assert ("dependence" in found(result)) == bool(carry)


@pytest.mark.parametrize("by", ["x", "y"])
@pytest.mark.parametrize("counter", ["id", "row", "index"])
def test_a_file_that_is_merely_sorted_raises_no_alarm(rng, report, by, counter):
    table = pd.DataFrame(line(rng)).sort_values(by).assign(**{counter: np.arange(1, N + 1)})
    result = report(table)
    assert found(result) == set() and intervals(result) == "safe"


@pytest.mark.parametrize("other", ["amount", "category"])
def test_an_interaction_is_found_until_the_model_has_it(rng, report, other):
    x, z = rng.normal(size=N), rng.normal(size=N) if other == "amount" else rng.integers(0, 2, N)
    table = {"x": x, "z": z if other == "amount" else np.where(z, "new", "old")}
    plain = x + z + rng.normal(size=N)
    crossed = table | {"y": plain + 1.5 * x * z}
    result = report(crossed, "y ~ x + z")
    assert "interaction" in found(result) and intervals(result) != "safe"
    assert sorted(result["checks"]["interaction"]["terms"]) == ["x", "z"]
    assert found(report(crossed, "y ~ x * z")) == set()
    assert found(report(table | {"y": plain}, "y ~ x + z")) == set()


@pytest.mark.parametrize("other", ["amount", "category"])
def test_a_column_that_reverses_the_slope_is_named(rng, report, other):
    z = rng.uniform(0, 3, N) if other == "amount" else rng.integers(0, 3, N)
    x = 2 * z + rng.normal(size=N)
    table = {"x": x, "y": 5 * z - x + rng.normal(size=N)}
    table["stage"] = z if other == "amount" else np.array(["egg", "larva", "adult"])[z]
    result = report(table)
    assert details(result, "omitted_column", "status", "column", "term") == ("found", "stage", "x")
    assert result["uses"]["trend"]["status"] != "safe"
    assert found(report(table, "y ~ x + stage")) == set()


def test_a_slope_that_only_shrinks_is_no_finding(rng, report):
    z = rng.normal(size=N)
    x = z + rng.normal(size=N)
    assert found(report({"x": x, "z": z, "y": 0.5 * x + 2 * z + rng.normal(size=N)})) == set()


COPIES = {
    "in other units": lambda v: 32 + 1.8 * v,
    "logged": lambda v: np.log(v - v.min() + 1),
    "rounded": lambda v: np.round(2 * v).astype(int),
    "negated and rounded": lambda v: -np.round(v).astype(int),
    "in classes": lambda v: pd.qcut(v, 6, labels=list("fbdace")),
}


@pytest.mark.parametrize("copy", COPIES)
@pytest.mark.parametrize("original", ["x", "y"])
def test_a_copy_is_never_a_cluster_or_an_omitted_column(rng, report, original, copy):
    table = line(rng)
    assert found(report(table | {"other": COPIES[copy](table[original])})) == set()


def test_an_unreadable_column_is_listed_and_the_rest_are_still_read(rng, report):
    dose = [f"{value:.2f}" for value in rng.uniform(1, 9, N)]
    dose[17] = "4.o5"
    result = report(schools(rng) | {"dose": dose})
    assert result["n"] == N
    assert details(result, "dependence", "status", "column") == ("found", "school")
    (said,) = [sentence for sentence in result["unchecked"] if "could not be read" in sentence]
    assert "dose" in said and "4.o5" not in said


def test_a_row_that_moves_one_coefficient_is_flagged(rng, report):
    # The predictors move together, so a row that parts them is ordinary in each alone.
    x = rng.normal(size=45)
    z, noise = x + rng.normal(0, 0.4, 45), rng.normal(size=45)
    x[9], z[9], noise[9] = 1, -1, 5
    y = x + z + noise
    moves = sm.OLS(y, sm.add_constant(np.c_[x, z])).fit().get_influence().dfbetas
    assert abs(moves[9, 1:]).max() > 1
    result = report({"x": x, "z": z, "y": y}, "y ~ x + z")
    assert details(result, "influence", "status", "rows") == ("found", [10])


def test_a_very_wide_table_is_sampled_ids_first_and_says_so(report):
    rng = np.random.default_rng(0)
    table = schools(rng)
    filler = {f"gene{k}": rng.normal(size=N).round(2) for k in range(599)}
    result = report({"x": table["x"], "y": table["y"], **filler, "school_id": table["school"]})
    assert details(result, "dependence", "status", "column") == ("found", "school_id")
    assert any("Of 600 other columns, 200 were looked at" in s for s in result["unchecked"])


def test_a_very_long_table_is_sampled_and_says_so(report):
    rng, rows = np.random.default_rng(0), 25_000
    x, home = rng.normal(size=rows), np.arange(rows) // 5
    y = x + rng.normal(size=rows) + rng.normal(size=rows // 5)[home]
    result = report({"x": x, "y": y, "home": home})
    assert result["n"] == rows
    assert details(result, "dependence", "status", "column") == ("found", "home")
    assert any("looked at on 20,000 rows" in sentence for sentence in result["unchecked"])
