import math

import pytest

import sitegen
from sitegen import SitegenError
from sitegen.expressions.display import as_text
from sitegen.expressions.scope import Scope


@pytest.fixture
def scope():
    return Scope({"fit": sitegen.fit([1, 2, 3, 4], [2, 3, 5, 6])})


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("fit.row(number=2).residual", "−0.3"),
        ("fit.residuals.mean", "0"),
        ("fit.residuals.sd - sqrt(1 - fit.r**2) * fit.y.sd", "0"),
        ("fit.r_squared | percent", "98%"),
        ("fit.slope * 0.333 | decimals(1)", "0.5"),
        ("(1.26 | decimals(1)) * 10", "13"),
        ("-2**2", "−4"),
        ("2**3**2", "512"),
        ("normal_cdf(1) - normal_cdf(-1)", "0.683"),
        ('"up" if fit.slope > 0 else "down"', "up"),
        ('"r is " ~ fit.r', "r is 0.990"),
        ("fit.coefficients[1].se", "0.141"),
        ("12345 | figures(2)", "12,000"),
    ],
)
def test_values(scope, source, text):
    assert as_text(scope.evaluate(source)) == text


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("fti.slope", 'unknown name "fti". Closest match: "fit"'),
        ("fit.slop", 'Closest match: "slope"'),
        ("fit.slope | decimal(2)", 'Closest match: "decimals"'),
        ("fit.sample", 'has no "sample"'),
        ("fit.__class__", 'has no "__class__"'),
        ("fit['core']", 'has no "core"'),
        ("sqrt.__globals__", 'has no "__globals__"'),
        ("'{0.solution}'.format(fit)", 'has no "format"'),
        ("range(9)", "unknown name"),
        ("9**9**9", "too large"),
        ("'a' * 10**9", "needs numbers"),
        ("1 / 0", "divides by zero"),
        ("sqrt(-1)", "no square root"),
        ("fit.r^2", r"Write a power as \*\*"),
        ("1 if false", "needs an `else`"),
        ("(" * 900 + "1" + ")" * 900, "nested too deeply"),
        ("fit", "cannot be shown"),
    ],
)
def test_mistakes(scope, source, message):
    with pytest.raises(SitegenError, match=message):
        as_text(scope.evaluate(source))


def test_values_cannot_double_without_end(scope):
    scope.define("v0", '"ab"')
    with pytest.raises(SitegenError, match="limited to"):
        for k in range(60):
            scope.define(f"v{k + 1}", f"v{k} ~ v{k}")


def test_a_lens_reaches_through_named_values(scope):
    scope.define("rise", "10 * fit.slope")
    assert scope.number("rise + fit.intercept", lens=math.floor) == 10
    assert scope.number("rise + fit.intercept") == pytest.approx(14.5)
