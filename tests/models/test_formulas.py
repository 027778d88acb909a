"""What a formula means, what is said of a wrong one, and what holds for every one."""

import re
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sitegen
from sitegen.formulas.syntax import parse
from sitegen.formulas.tree import text_of
from sitegen.storage.folders import built_in


def made_up(seed=0, n=60):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(random.uniform(1, 9, (n, 3)), columns=["x", "z", "mass [kg]"])
    frame["g"] = random.permutation(np.resize(["b", "a", "c", "a"], n))
    frame["k"] = np.resize([4, 6, 8], n)
    frame["y"] = 20 + frame.x * (frame.g == "a") + random.normal(size=n)
    return frame


TABLE = made_up()


def refusal(formula, table=TABLE, **options):
    with pytest.raises(sitegen.SitegenError) as error:
        sitegen.fit(formula, data=table, **options)
    return str(error.value)


@pytest.mark.parametrize(
    ("formula", "terms"),
    [
        ("y ~ x * g", "intercept, x, g[b], g[c], x:g[b], x:g[c]"),
        ("y ~ x:z + z + X", "intercept, z, x, z:x"),
        ("y ~ . - g - k", "intercept, x, z, mass [kg]"),
        ("y ~ -1 + g", "g[a], g[b], g[c]"),
        ("y ~ factor(k, baseline=6)", "intercept, k[4], k[8]"),
        ("y ~ poly(log(x), 2) + log10(z)", "intercept, log(x), log(x)^2, log10(z)"),
        ("y ~ I(x ** 2) + I(x / z^2)", "intercept, x^2, I(x / z^2)"),
        ("y ~ ns(`mass [kg]`, df=2)", "intercept, ns(mass [kg], 2)[1], ns(mass [kg], 2)[2]"),
        ('y ~ I(g == "a")', 'intercept, I(g == "a")'),
    ],
)
def test_coefficients_are_named(formula, terms):
    fit = sitegen.fit(formula, data=TABLE)
    assert ", ".join(c.term for c in fit.coefficients) == terms
    assert sitegen.fit(str(fit.formula.changed()), data=TABLE).tidy().equals(fit.tidy())


@pytest.mark.parametrize(
    ("shorthand", "formula"),
    [
        ({"x": ["x", "g"], "log": "both", "degree": 2}, "log(y) ~ poly(log(x), 2) + g"),
        ({"x": "mass [kg]", "intercept": False}, "y ~ `mass [kg]` - 1"),
        ({"x": "x", "log": "x", "log_base": 3}, "y ~ log(x, 3)"),
    ],
)
def test_the_shorthand_only_writes_a_formula(shorthand, formula):
    short = sitegen.report(TABLE, html=False, y="y", **shorthand).to_dict()
    assert short["model"] == formula
    long = sitegen.report(TABLE, html=False, model=formula).to_dict()
    assert short | {"remedies": None} == long | {"remedies": None}


@pytest.mark.parametrize(
    ("marked", "words"),
    [
        ("y ~ x + »zz", 'no column "zz". Closest match: "z"'),
        ("y ~ x +»", "ends too soon"),
        ("y ~ log(x»", 'needs a ")"'),
        ("y ~ mass »[kg]", "backticks"),
        ("y »= x", "~ between"),
        ("y ~ »lgo(x)", 'Closest match: "log"'),
        ("y ~ »x^2", "I(x^2) or poly"),
        ("y ~ »x / z", "I(x / z)"),
        ("y ~ x - »z", "I(a - b)"),
        ("y ~ log(»g)", "holds categories"),
        ("y ~ factor(k) + »k:x", "factor(k) each time"),
        ("y ~ »poly(x)", "poly(x, 3)"),
        ("y ~ x + log(»y)", "both sides"),
        ("y ~ x + (1 »| g)", "Random effects"),
        ("y ~ »__import__('os')", "no function"),
        ("y ~ »1", "at least one predictor"),
    ],
)
def test_a_mistake_has_a_caret_under_it(marked, words):
    message, line, caret = refusal(marked.replace("»", "") + " ~" * ("=" in marked)).split("\n")
    assert words in message
    assert (line[4:].startswith(marked.partition("»")[0]), len(caret) - 5) == (
        True,
        marked.index("»"),
    )


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("y ~ " + "(" * 30 + "x" + ")" * 30, "20 levels"),
        ("y ~ " + "x + " * 3000 + "x", "10,000 characters"),
        ("y ~ " + "*".join(f"I(x + {n})" for n in range(40)), "6 factors"),
        ("y ~ (" + "+".join(f"I(x + {n})" for n in range(40)) + ")^2", "500 coefficients"),
        ("y ~ factor(x) * factor(z)", "500 coefficients"),
        ("y ~ x + z + k + I(x - 2 * k)", '"I(x - 2 * k)" can be worked out from "x" and "k"'),
        ("y ~ poly(k, 3)", "too few different values"),
        ("y ~ ns(k, 5)", "too few different values"),
        ("y ~ I(1 / (k - 4))", "1 / (k − 4) has no value in rows 1 "),
        ("log(y - 25) ~ x", "zero or negative"),
        ('y ~ factor(g, baseline="d")', 'g has no "d"'),
    ],
)
def test_what_cannot_be_fitted_is_named(formula, words):
    assert words in refusal(formula)


def test_an_empty_cell_is_named(penguins):
    message = refusal("body_mass ~ species * island", penguins)
    assert 'there is no row where species is "Chinstrap" and island is "Biscoe"' in message
    thin = TABLE.assign(x=TABLE.x.where(TABLE.g != "c", 3))
    assert 'x has only one value where g is "c"' in refusal("y ~ x * g", thin)


def test_a_formula_takes_no_shorthand():
    assert "poly(x, 2)" in refusal("y ~ x", degree=2)
    with pytest.raises(sitegen.SitegenError, match="given as a formula"):
        sitegen.fit("y ~ x", TABLE).refit(log="y")


PIECES = [
    *"xzgky~+-*/:^(),.`'\"=<>[]\\ 0129",
    "log(",
    "I(",
    "poly(",
    "ns(",
    "factor(",
    "**",
    "1e999",
]
PIECES += ["baseline=", '"a"', " and ", " not ", " in ", "sqrt(", "==", "\0", "é", "%", "pi"]
ATOMS = ["x", "z", "g", "factor(k)", "log(z)", "poly(x, 2)", "ns(z, 3)", "I(x / z)", "I(x > 4)"]
RIGHT_SIDES = st.recursive(
    st.sampled_from(ATOMS),
    lambda inner: st.tuples(inner, st.sampled_from("++*:"), inner).map(
        lambda t: f"({' '.join(t)})"
    ),
    max_leaves=4,
)


@settings(max_examples=1500)
@given(st.sampled_from(["", "y ~ ", "y ~ x + I("]), st.lists(st.sampled_from(PIECES), max_size=9))
def test_any_text_is_fitted_or_refused(start, pieces):
    text = start + "".join(pieces) + ")" * start.endswith("(")
    try:
        assert parse(text_of(parse(text))) == parse(text)
        fit = sitegen.fit(text, data=TABLE)
    except sitegen.SitegenError as error:
        assert str(error)
    else:
        assert np.isfinite(fit.rows.fitted).all()


@settings(max_examples=80)
@given(RIGHT_SIDES, st.sampled_from(["y", "log(y)", "sqrt(y)"]), st.booleans(), st.integers(0, 9))
def test_what_holds_for_any_model(right, left, intercept, seed):
    table, formula = made_up(seed, 150), f"{left} ~ {right}" + " - 1" * (not intercept)
    try:
        fit = sitegen.fit(formula, data=table)
    except sitegen.SitegenError as error:
        assert re.search("collinear|cannot be fitted", str(error))
        return
    rows = fit.augment()
    assert fit.predict(table) == pytest.approx(rows.get("predicted", rows.fitted), rel=1e-8)
    moved = formula.replace("factor(k)", "factor(k, baseline=8)")
    moved = re.sub(r"\bg\b", 'factor(g, baseline="c")', moved)
    assert np.asarray(sitegen.fit(moved, data=table).fitted) == pytest.approx(rows.fitted, rel=1e-8)
    explained = sum(test.sum_of_squares for test in fit.anova)
    assert explained / (explained + fit.sum_of_squares) == pytest.approx(fit.r_squared)
    assert sitegen.diagnose(fit).to_dict()["description"]


def test_powers_of_a_year_keep_their_digits_in_an_interaction():
    table = made_up(n=90).assign(year=np.arange(1930.0, 2020))
    shifted = sitegen.fit("y ~ poly(year, 4) * g", table.assign(year=table.year - 1975))
    fit = sitegen.fit("y ~ poly(year, 4) * g", table)
    assert np.asarray(fit.fitted) == pytest.approx(np.asarray(shifted.fitted), rel=1e-12)


def test_a_fit_from_a_file_needs_no_pandas():
    table = str(built_in("datasets") / "cars.csv")
    code = (
        f"import sys, sitegen; sitegen.fit('mpg ~ weight * origin', {table!r}); print(*sys.modules)"
    )
    assert "pandas" not in subprocess.check_output([sys.executable, "-c", code], text=True).split()
