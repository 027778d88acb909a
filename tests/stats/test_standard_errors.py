"""Each kind of standard error, against statsmodels or the definition worked out in full."""

import json
import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import linalg, signal, stats

import sitegen
from sitegen.problems import SitegenError
from tests.figures.helpers import Drawing, draw

MODEL = "y ~ x + z"
ROWS, FIRMS = 120, 14
LAGS = 4  # 4 (120 / 100)^(2/9), rounded down
ASKED = {
    "plain": {},
    "robust": {"errors": "robust"},
    "clustered": {"cluster": "firm"},
    "newey-west": {"errors": "newey-west", "order": "step"},
    "autoregressive": {"errors": "autoregressive", "order": "step"},
}
every_kind = pytest.mark.parametrize("kind", ASKED)
weighted_or_not = pytest.mark.parametrize("weights", [None, "w"])


@pytest.fixture(scope="module")
def panel():
    """Out of time order, with firms both smaller and larger than the number of coefficients."""
    rng = np.random.default_rng(11)
    firm = rng.permutation(np.r_[0, 1, 1, 2 + np.arange(ROWS - 3) % (FIRMS - 2)])
    x, z = rng.normal(size=ROWS) + rng.normal(size=FIRMS)[firm], rng.normal(size=ROWS)
    noise = signal.lfilter([1], [1, -0.6], rng.normal(size=ROWS)) + rng.normal(size=FIRMS)[firm]
    columns = {"x": x, "z": z, "y": 1 + 0.5 * x - 0.2 * z + noise, "w": rng.uniform(0.5, 3, ROWS)}
    columns |= {"firm": [f"firm {k}" for k in firm], "step": np.arange(ROWS)}
    return pd.DataFrame(columns).sample(frac=1, random_state=3).reset_index(drop=True)


@dataclass
class Answer:
    estimates: np.ndarray
    covariance: np.ndarray
    df: float

    @property
    def se(self):
        return np.sqrt(np.diag(self.covariance))

    def interval(self, mixture):
        half = stats.t.ppf(0.975, self.df) * np.sqrt(mixture @ self.covariance @ mixture)
        return [mixture @ self.estimates - half, mixture @ self.estimates + half]


def scaled(table, weights, predictors=("x", "z")):
    """The weighted problem as an unweighted one, in time order."""
    table = table.sort_values("step")
    root = np.sqrt(table[weights].to_numpy()) if weights else np.ones(len(table))
    design = sm.add_constant(table[[*predictors]].to_numpy()) * root[:, None]
    return table["y"].to_numpy() * root, design, pd.factorize(table["firm"])[0]


def iterated_gls(y, design):
    carry = 0.0
    for _ in range(60):
        fit = sm.GLS(y, design, sigma=linalg.toeplitz(carry ** np.arange(len(y)))).fit()
        left = y - design @ fit.params
        carry = left[1:] @ left[:-1] / (left[:-1] @ left[:-1])
    return fit


def answer(table, kind, weights=None, predictors=("x", "z")):
    y, design, firms = scaled(table, weights, predictors)
    how = {
        "robust": {"cov_type": "HC3"},
        "clustered": {"cov_type": "cluster", "cov_kwds": {"groups": firms}},
        "newey-west": {"cov_type": "HAC", "cov_kwds": {"maxlags": LAGS, "use_correction": True}},
    }.get(kind, {})
    fit = iterated_gls(y, design) if kind == "autoregressive" else sm.OLS(y, design).fit(**how)
    return Answer(
        fit.params, fit.cov_params(), firms.max() if kind == "clustered" else fit.df_resid
    )


def reported(table, **options):
    given = {name: value for name, value in options.items() if value is not None}
    return sitegen.report(table, html=False, **{"model": MODEL} | given).to_dict()


def each(result, key):
    return [coefficient[key] for coefficient in result["coefficients"]]


def close(expected):
    return pytest.approx(expected, rel=1e-6)


@every_kind
@weighted_or_not
def test_every_number_of_a_coefficient_is_of_the_kind_asked_for(panel, kind, weights):
    result, right = reported(panel, weights=weights, **ASKED[kind]), answer(panel, kind, weights)
    t, (low, high) = right.estimates / right.se, np.transpose([*map(right.interval, np.eye(3))])
    assert result["errors"] == kind
    assert each(result, "estimate") == close(right.estimates)
    assert each(result, "se") == close(right.se)
    assert each(result, "t") == close(t)
    assert each(result, "p") == close(2 * stats.t.sf(abs(t), right.df))
    assert (each(result, "ci_low"), each(result, "ci_high")) == (close(low), close(high))


@weighted_or_not
def test_beside_clustered_errors_is_the_jackknife(panel, weights):
    y, design, firms = scaled(panel, weights)
    without = [linalg.lstsq(design[firms != k], y[firms != k])[0] for k in range(FIRMS)]
    moves = np.array(without) - linalg.lstsq(design, y)[0]
    jackknife = np.sqrt((FIRMS - 1) / FIRMS * np.sum(moves**2, axis=0))
    assert each(reported(panel, weights=weights, cluster="firm"), "se_robust") == close(jackknife)
    asked = reported(panel, weights=weights, cluster="firm", errors="robust")
    assert each(asked, "se") == close(jackknife)


@pytest.mark.parametrize("kind", ["plain", "robust", "newey-west"])
def test_beside_other_errors_is_hc3(panel, kind):
    assert each(reported(panel, **ASKED[kind]), "se_robust") == close(answer(panel, "robust").se)


def test_autoregressive_errors_have_no_robust_ones(panel):
    assert each(reported(panel, **ASKED["autoregressive"]), "se_robust") == [None] * 3


@pytest.mark.parametrize("kind", ["robust", "clustered"])
def test_a_row_of_counts_is_as_many_rows(panel, kind):
    counted = panel.assign(copies=1 + np.arange(ROWS) % 3)
    right = answer(counted.loc[counted.index.repeat(counted["copies"])], kind)
    result = reported(counted, weights="copies", weights_are="counts", **ASKED[kind])
    assert each(result, "se") == close(right.se)


def test_only_clusters_with_a_row_in_the_fit_are_counted(panel):
    gappy = panel.assign(y=panel["y"].mask(panel["firm"].isin(["firm 3", "firm 7"])))
    right = answer(gappy.dropna(), "clustered")
    assert right.df == FIRMS - 3
    slope = reported(gappy, cluster="firm")["coefficients"][1]
    assert [slope["ci_low"], slope["ci_high"]] == close(right.interval(np.eye(3)[1]))


def test_a_row_with_no_cluster_is_left_out_and_counted(panel):
    gappy = panel.assign(firm=panel["firm"].mask(panel.index % 20 == 0))
    result = reported(gappy, cluster="firm")
    assert result["n"] == ROWS - 6 and result["dropped"]
    assert each(result, "se") == close(answer(gappy.dropna(), "clustered").se)


@every_kind
def test_the_interval_of_the_fitted_mean_follows(panel, kind):
    (at,) = reported(panel, predict=["x=2,z=-1"], **ASKED[kind])["predictions"]
    assert at["confidence_interval"] == close(answer(panel, kind).interval(np.array([1, 2, -1])))


@every_kind
def test_the_band_that_is_drawn_follows(panel, kind):
    fit = sitegen.fit("y ~ x", data=panel, **ASKED[kind])
    (edge,) = Drawing(draw("scatter", fit, band="confidence")).lines(layer="bands")
    right = answer(panel, kind, predictors=["x"])
    ends = np.array([right.interval(np.array([1, x])) for x in edge[:, 0]])
    assert abs(ends - edge[:, 1:]).min(axis=1).max() < 0.01


@every_kind
def test_the_overall_f_is_walds(panel, kind):
    right = answer(panel, kind)
    slopes = right.estimates[1:]
    f = slopes @ linalg.solve(right.covariance[1:, 1:], slopes) / 2
    result = reported(panel, **ASKED[kind])["f"]
    assert (result["statistic"], result["p"]) == close((f, stats.f.sf(f, 2, right.df)))


@every_kind
def test_a_refit_can_change_the_errors(panel, kind):
    fit = sitegen.fit(MODEL, data=panel).refit(MODEL, **ASKED[kind])
    assert [c.se for c in fit.coefficients] == close(answer(panel, kind).se)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"cluster": "country"}, 'every row has the same "country"'),
        ({"cluster": "frim"}, 'Closest match: "firm"'),
        ({"errors": "autoregressive"}, "autoregressive errors need the rows' order"),
        ({"errors": "newey-west"}, "newey-west errors need the rows' order"),
        ({"errors": "newey-west", "order": "week"}, 'one row for each "week"'),
        ({"cluster": "firm", **ASKED["autoregressive"]}, "clustered or autoregressive"),
        ({"errors": "sandwich"}, "robust"),
    ],
)
def test_errors_that_cannot_be_had_say_why(panel, options, message):
    with pytest.raises(SitegenError, match=re.escape(message)):
        reported(panel.assign(country="Peru", week=panel["step"] // 7), **options)


@every_kind
def test_the_commands_flags(panel, kind, run, tmp_path):
    panel.to_csv(tmp_path / "panel.csv", index=False)
    flags = [word for name, value in ASKED[kind].items() for word in (f"--{name}", value)]
    result = run("report", "panel.csv", "--model", MODEL, *flags, "--json")
    assert each(json.loads(result.stdout), "se") == close(answer(panel, kind).se)


@every_kind
def test_a_lessons_fit(panel, kind, write):
    fit = json.dumps({"data": "panel", "model": MODEL} | ASKED[kind])
    lesson = f"---\ntitle: T\nfits:\n  m: {fit}\n---\n"
    lesson += 'The SE is {{ m.coefficient("x").se | decimals(5) }}.\n'
    files = {"content/course.toml": 'title = "T"', "content/errors.md": lesson}
    site = sitegen.build(write(files | {"datasets/panel.csv": panel.to_csv(index=False)})).folder
    pages = "".join(page.read_text("utf-8") for page in site.rglob("*.html"))
    assert f"The SE is {answer(panel, kind).se[1]:.5f}." in re.sub(r"<[^>]+>", "", pages)
