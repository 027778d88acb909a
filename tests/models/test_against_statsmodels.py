"""Formulas give the numbers that statsmodels gives, to 1e-8."""

import re

import numpy as np
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf

import sitegen

# Ours, and theirs where it is spelt otherwise.
PENGUINS = {
    "body_mass ~ flipper_length": None,
    "body_mass ~ species": None,
    "body_mass ~ species + sex": None,
    "body_mass ~ species * sex": None,
    "body_mass ~ species:sex": None,
    "body_mass ~ 0 + species:sex": None,
    "body_mass ~ species - 1": None,
    "body_mass ~ 0 + flipper_length + species + sex": None,
    "bill_depth ~ bill_length * species": None,
    "bill_depth ~ bill_length:species": None,
    "bill_depth ~ species + bill_length:species": None,
    "bill_depth ~ bill_length * species * sex": None,
    "bill_depth ~ bill_length * flipper_length * body_mass": None,
    "bill_depth ~ (bill_length + sex + species)^2": "bill_depth ~ (bill_length + sex + species)**2",
    "bill_depth ~ bill_length * species * sex - bill_length:species:sex": None,
    "bill_depth ~ bill_length:flipper_length": None,
    "log(body_mass) ~ log(flipper_length) * sex + factor(year)": (
        "np.log(body_mass) ~ np.log(flipper_length) * sex + C(year)"
    ),
    'body_mass ~ factor(species, baseline="Gentoo") * bill_length': (
        'body_mass ~ C(species, Treatment("Gentoo")) * bill_length'
    ),
    "sqrt(body_mass) ~ log10(bill_length) + log2(bill_depth) + sqrt(flipper_length)": (
        "np.sqrt(body_mass) ~ np.log10(bill_length) + np.log2(bill_depth) + np.sqrt(flipper_length)"
    ),
    "I(bill_length / bill_depth) ~ I(body_mass / flipper_length^2) + island": (
        "I(bill_length / bill_depth) ~ I(body_mass / flipper_length**2) + island"
    ),
    "body_mass ~ bill_depth + I(bill_depth ** 2) + I(bill_length > 45)": (
        "body_mass ~ bill_depth + I(bill_depth ** 2) + I(1.0 * (bill_length > 45))"
    ),
    "body_mass ~ I(bill_depth^2)": "body_mass ~ I(bill_depth**2)",
}
CARS = {
    "mpg ~ horsepower + weight + origin": None,
    "mpg ~ C(cylinders) + acceleration": None,
    "mpg ~ horsepower * acceleration - 1": None,
    "I(100 / mpg) ~ log(horsepower) + horsepower": "I(100 / mpg) ~ np.log(horsepower) + horsepower",
    "log(mpg + 1) ~ log(weight + 1) * origin": "np.log(mpg + 1) ~ np.log(weight + 1) * origin",
    "mpg ~ poly(acceleration, 3)": "mpg ~ acceleration + I(acceleration**2) + I(acceleration**3)",
    "mpg ~ poly(acceleration, 2) * origin": "mpg ~ (acceleration + I(acceleration**2)) * origin",
}
CASES = [("penguins", *pair) for pair in PENGUINS.items()] + [("cars", *p) for p in CARS.items()]


def close(expected):
    return pytest.approx(np.asarray(expected), rel=1e-8, abs=1e-300)


def key(term):
    """The same for a coefficient or a term, however each library spells it."""
    term = re.sub(r'(?:C|factor)\((\w+)(?:, Treatment\("\w+"\)|, baseline="\w+")?\)', r"\1", term)
    term = re.sub(r"np\.|T\.|I\(|[ ()]|1\.0 \*", "", term).replace("**", "^").casefold()
    return frozenset(term.split(":"))


@pytest.fixture(params=[False, True], ids=["plain", "weighted"])
def pair(request, table, formula, theirs):
    frame = request.getfixturevalue(table)
    frame = frame.assign(w=np.random.default_rng(1).uniform(0.2, 3, len(frame)))
    ours = sitegen.fit(formula, data=frame, weights="w" if request.param else None)
    used = frame.loc[ours.augment().index]
    assert len(used) == smf.ols(theirs or formula, frame).fit().nobs
    return ours, smf.wls(theirs or formula, used, weights=used.w if request.param else 1.0).fit(
        method="qr"
    )


@pytest.mark.parametrize(("table", "formula", "theirs"), CASES, ids=[case[1] for case in CASES])
def test_a_formula_agrees(pair, formula):
    ours, other = pair
    tidy, rows = ours.tidy(level=0.9), ours.augment()
    order = [list(map(key, other.params.index)).index(key(term)) for term in tidy.term]
    assert len(order) == len(other.params)
    for name, values in {"estimate": other.params, "se": other.bse, "t": other.tvalues}.items():
        assert tidy[name].to_numpy() == close(values.iloc[order])
    assert np.log(tidy.p + 1e-300).to_numpy() == close(np.log(other.pvalues.iloc[order] + 1e-300))
    assert tidy[["ci_low", "ci_high"]].to_numpy() == close(other.conf_int(0.1).iloc[order])
    assert tidy.se_robust.to_numpy() == close(np.asarray(other.HC3_se)[order])
    assert rows.fitted.to_numpy() == close(other.fittedvalues)
    # R counts the scatter as a parameter, and statsmodels does not.
    found = (ours.df_residual, ours.log_likelihood, ours.aic, ours.bic)
    assert found == close((other.df_resid, other.llf, other.aic + 2, other.bic + np.log(ours.n)))
    if ours.has_intercept:
        found = (ours.r_squared, ours.adjusted_r_squared, ours.f.statistic)
        assert found == close((other.rsquared, other.rsquared_adj, other.fvalue))


@pytest.mark.parametrize(
    "formula",
    ["body_mass ~ species * sex", "bill_depth ~ species * sex * bill_length + flipper_length"],
)
def test_each_term_given_the_others(penguins, formula):
    ours, table = (
        sitegen.fit(formula, penguins),
        sm.stats.anova_lm(smf.ols(formula, penguins).fit(), typ=2),
    )
    rows = {key(name): row for name, row in table.iterrows()}
    for test in ours.term_tests:
        row = rows[key(test.term)]
        assert (test.df, test.sum_of_squares, test.f) == close((row.df, row.sum_sq, row.F))


def test_intervals_at_a_point_and_one_model_against_another(penguins):
    big = sitegen.fit("log(body_mass) ~ bill_length * species + sex", data=penguins)
    small = big.refit("log(body_mass) ~ bill_length")
    theirs = [smf.ols(f"np.{m.model}", penguins.dropna()).fit() for m in (small, big)]
    f, p, df = theirs[1].compare_f_test(theirs[0])
    test = sitegen.compare(small, big)
    assert (test.f, test.p, test.df1, test.df2) == close((f, p, df, theirs[1].df_resid))
    at = {"bill_length": 44, "species": "Gentoo", "sex": "male"}
    ends = np.exp(theirs[1].get_prediction(at).summary_frame(alpha=0.2).iloc[0])
    assert tuple(big.confidence_interval(**at, level=0.8)) == close(ends.iloc[2:4])
    assert tuple(big.prediction_interval(**at, level=0.8)) == close(ends.iloc[4:])


@pytest.mark.parametrize(
    ("make", "formula"),
    [
        (lambda d: smf.ols("bill_depth ~ bill_length * C(species)", d), "bill_length * C(species)"),
        (lambda d: smf.wls("np.log(body_mass) ~ sex", d, weights=1 / d.year), "~ sex"),
        (lambda d: smf.ols("body_mass ~ center(bill_length) * sex", d), ":`center(bill_length)`"),
        (lambda d: sm.OLS(d.body_mass, sm.add_constant(d[["year"]]), "drop"), "body_mass ~ year"),
        (lambda d: sm.OLS(d.year.to_numpy(), np.arange(len(d))), "y ~ x1 - 1"),
    ],
)
def test_a_result_of_statsmodels_is_diagnosed_as_it_stands(penguins, make, formula):
    result = make(penguins.dropna(subset="bill_length")).fit()
    found = sitegen.diagnose(result)
    assert formula in found.model.model and found.headline
    assert np.asarray(found.model.fitted) == close(result.fittedvalues)
    assert found.model.residual_se == close(np.sqrt(result.scale))


@pytest.mark.parametrize("by_formula", [True, False])
def test_a_result_keeps_its_kind_of_standard_errors(penguins, by_formula):
    rows = penguins.dropna(subset="body_mass")
    model = smf.ols("body_mass ~ bill_depth", rows)
    if not by_formula:
        model = sm.OLS(rows.body_mass, sm.add_constant(rows.bill_depth))
    groups = {"groups": np.arange(len(rows)) // 10}
    for result in (model.fit(cov_type="HC3"), model.fit(cov_type="cluster", cov_kwds=groups)):
        assert [c.se for c in sitegen.diagnose(result).model.coefficients] == close(result.bse)
    series = sitegen.diagnose(model.fit(cov_type="HAC", cov_kwds={"maxlags": 3}))
    assert series.model.errors.kind == "newey-west"


def test_other_results_are_refused(penguins):
    with pytest.raises(sitegen.SitegenError, match="this is RLM"):
        sitegen.diagnose(smf.rlm("body_mass ~ sex", penguins).fit())
