"""Results of statsmodels for yes-or-no outcomes and counts are diagnosed as they stand."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from statsmodels.genmod.families import Binomial, Gamma, Gaussian, NegativeBinomial, Poisson, links

import sitegen


@pytest.fixture(scope="module")
def table():
    draw, n = np.random.default_rng(1), 300
    x, tries, years = draw.normal(size=n), draw.integers(2, 9, n), draw.uniform(0.5, 4, n)
    chance, rate = 1 / (1 + np.exp(-x)), years * np.exp(0.5 + x / 2)
    won, yes = draw.binomial(tries, chance), draw.binomial(1, chance)
    columns = {"x": x, "g": draw.choice(list("abc"), n), "tries": tries, "years": years}
    columns |= {"won": won, "lost": tries - won, "share": won / tries, "yes": yes}
    columns |= {"said": np.where(yes, "Yes", "No"), "truth": yes == 1, "often": tries // 2}
    columns |= {"visits": draw.poisson(rate), "claims": draw.poisson(rate * draw.gamma(2, 0.5, n))}
    return pd.DataFrame(columns).assign(gappy=np.where(np.arange(n) % 9, x, np.nan))


def columns(d):
    return sm.add_constant(d[["x"]])


MODELS = {
    "0 or 1": lambda d: smf.glm("yes ~ g + x", d, family=Binomial()),
    "words": lambda d: smf.glm("said ~ x", d, family=Binomial()),
    "truths": lambda d: smf.glm("truth ~ x", d, family=Binomial()),
    "two columns": lambda d: smf.glm("won + lost ~ g * x", d, family=Binomial()),
    "worked columns": lambda d: smf.glm("won + I(tries - won) ~ x", d, family=Binomial()),
    "two arrays": lambda d: sm.GLM(d[["won", "lost"]].values, columns(d).values, Binomial()),
    "shares": lambda d: smf.glm("share ~ x", d, family=Binomial(), var_weights=d.tries),
    "shares of cases": lambda d: sm.GLM(d.share, columns(d), Binomial(), freq_weights=d.tries),
    "cases": lambda d: smf.glm("yes ~ x", d, family=Binomial(), freq_weights=d.often - 1),
    "weighted trials": lambda d: smf.glm(
        "won + lost ~ x", d, family=Binomial(), var_weights=d.years
    ),
    "exposure": lambda d: smf.glm("visits ~ x", d, family=Poisson(), exposure=d.years),
    "gaps": lambda d: smf.glm("visits ~ gappy", d, family=Poisson(), exposure=d.years),
    "offset": lambda d: sm.GLM(d.visits, columns(d), Poisson(), offset=np.log(d.years)),
    "offset and exposure": lambda d: sm.GLM(d.visits, columns(d), Poisson(), d.yes / 9, d.years),
    "rates": lambda d: smf.glm("I(visits / years) ~ x", d, family=Poisson(), var_weights=d.years),
    "both weights": lambda d: smf.glm(
        "visits ~ x", d, family=Poisson(), var_weights=d.years, freq_weights=d.often
    ),
    "own function": lambda d: smf.glm("visits ~ center(x) - 1", d, family=Poisson()),
    "Gaussian": lambda d: smf.glm("np.log(years) ~ x", d, var_weights=d.tries),
    "Gaussian offset": lambda d: smf.glm("years ~ x", d, offset=d.share, freq_weights=d.often),
    "Gaussian weights": lambda d: smf.glm(
        "years ~ x", d, var_weights=d.tries, freq_weights=d.often
    ),
    "Logit": lambda d: smf.logit("yes ~ g + x", d),
    "Logit arrays": lambda d: sm.Logit(d.yes.values, columns(d).values),
    "Poisson": lambda d: smf.poisson("visits ~ x", d, exposure=d.years),
}


def numbers(fit, name):
    return [float(getattr(c, name)) for c in fit.coefficients]


@pytest.mark.parametrize("name", MODELS)
def test_estimates_and_errors_are_the_results_own(table, name):
    result = MODELS[name](table).fit(tol=1e-12, disp=0)
    found = sitegen.diagnose(result)
    assert numbers(found.model, "estimate") == pytest.approx(list(result.params), rel=1e-6)
    assert numbers(found.model, "se") == pytest.approx(list(result.bse), rel=1e-6)
    assert found.differences == () and found.to_dict()["answer"] in repr(found)


def test_columns_keep_their_names_and_none_restates_the_outcome(table):
    own = table[["x", "won", "lost", "tries", "share"]]
    for name in ("two columns", "shares"):
        fit = sitegen.diagnose(MODELS[name](own.assign(g=table.g)).fit()).model
        assert fit.y.label == "won as a share of tries"
        assert not fit.checks.omitted_column.found
    assert sitegen.diagnose(MODELS["exposure"](table).fit()).model.options.exposure == "years"
    assert "said is No" in sitegen.diagnose(MODELS["words"](table).fit()).model.discrete.counting


@pytest.mark.parametrize("name", ["0 or 1", "two columns", "exposure", "Logit", "Poisson"])
def test_a_result_keeps_its_kind_of_standard_errors(table, name):
    model, groups = MODELS[name](table), {"groups": np.arange(len(table)) // 10}
    result = model.fit(cov_type="cluster", cov_kwds=groups, tol=1e-12, disp=0)
    assert numbers(sitegen.diagnose(result).model, "se") == pytest.approx(list(result.bse), 1e-6)
    robust = sitegen.diagnose(model.fit(cov_type="HC1", disp=0))
    assert robust.model.errors.kind == "robust"
    assert "are HC3, where statsmodels gave HC0" in robust.notes[0]


@pytest.mark.parametrize("by_formula", [True, False])
def test_an_estimated_alpha_is_one_over_theta(table, by_formula):
    model = smf.negativebinomial("claims ~ x", table, exposure=table.years)
    if not by_formula:
        model = sm.NegativeBinomial(table.claims, columns(table), exposure=table.years)
    result = model.fit(disp=0)
    found = sitegen.diagnose(result)
    ours = [*numbers(found.model, "estimate"), 1 / found.model.theta]
    assert ours == pytest.approx(list(result.params), rel=1e-3)
    assert "differ a little" in found.notes[0]


def test_a_fixed_alpha_is_estimated_afresh_and_never_silently(table):
    def held_at(alpha):
        family = NegativeBinomial(alpha=alpha)
        return smf.glm("claims ~ x", table, family=family, exposure=table.years).fit(tol=1e-12)

    with pytest.warns(UserWarning, match="held alpha at 2. This fit estimates it") as caught:
        found = sitegen.diagnose(held_at(2))
    assert caught[0].filename == __file__ and found.notes[0] == str(caught[0].message)
    assert "held alpha at 2" in repr(found) and "held alpha at 2" in found._repr_html_()
    same = sitegen.diagnose(best := held_at(1 / float(found.model.theta)))
    assert same.differences == ()
    assert numbers(same.model, "se") == pytest.approx(list(best.bse), rel=1e-5)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", ["0 or 1", "Logit"])
def test_a_separated_result_loses_its_huge_estimate(table, name):
    result = MODELS[name](table.assign(yes=table.yes * (table.g != "c"))).fit(disp=0)
    fit = sitegen.diagnose(result).model
    assert result.params.min() < -15 and fit.checks.separation.found
    assert np.isnan(numbers(fit, "estimate")).tolist() == [False, False, True, False]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda d: smf.probit("yes ~ x", d).fit(), "this is Probit"),
        (lambda d: smf.gee("yes ~ x", "g", d, family=Binomial()).fit(), "this is GEE"),
        (lambda d: smf.glm("years ~ x", d, family=Gamma(links.Log())).fit(), "is Gamma with"),
        (lambda d: smf.glm("years ~ x", d, family=Gaussian(links.Log())).fit(), "the Log link"),
        (lambda d: smf.glm("yes ~ x", d, family=Binomial(links.Probit())).fit(), "Probit link"),
        (lambda d: smf.glm("yes ~ x", d, family=Binomial(), offset=d.years).fit(), "an offset"),
        (lambda d: smf.glm("share ~ x", d, family=Binomial()).fit(), "two values"),
        (lambda d: smf.glm("years ~ x", d, family=Poisson()).fit(), "a whole number"),
        (lambda d: smf.negativebinomial("claims ~ x", d, loglike_method="nb1").fit(), '"nb1"'),
        (lambda d: MODELS["exposure"](d).fit(scale="X2"), "a scale of"),
        (lambda d: MODELS["Gaussian"](d).fit(scale=1.0), "a scale of"),
        (lambda d: MODELS["exposure"](d).fit_regularized(alpha=0.1), "may be penalised"),
        (lambda d: MODELS["exposure"](d).fit_constrained("x = 0.4"), "may be penalised"),
        (lambda d: MODELS["Logit"](d).fit_regularized(alpha=3), "may be penalised"),
        (lambda d: MODELS["Logit"](d).fit(maxiter=1), "not have converged"),
    ],
)
def test_what_would_give_other_numbers_is_refused(table, make, reason):
    with pytest.raises(sitegen.SitegenError, match=reason):
        sitegen.diagnose(make(table))
