"""The textbook ways to work one number of a fit out from others."""

import math
from collections.abc import Iterator

from sitegen.analysis import areas
from sitegen.analysis.model import Model
from sitegen.analysis.quantity import Quantity, Working, quantity_if_defined
from sitegen.exercises.lenses import ON_THE_LINE, role_of, straight_moments, terms_at
from sitegen.exercises.link_scale import as_point
from sitegen.expressions.scope import Scope

_OF_A_LINE = {
    "slope": ("fit.r * fit.y.sd / fit.x.sd", "fit.covariance / fit.x.variance"),
    "intercept": ("fit.y.mean - fit.slope * fit.x.mean",),
    "r": (
        "fit.covariance / (fit.x.sd * fit.y.sd)",
        "fit.slope * fit.x.sd / fit.y.sd",
        "sqrt(fit.r_squared)",
        "-sqrt(fit.r_squared)",
    ),
    "r_squared": ("fit.r ** 2",),
    "rms_error": (
        "sqrt(1 - fit.r_squared) * fit.y.sd",
        "sqrt(1 - fit.r_squared) * fit.y.sd * sqrt(1 - 1 / fit.n)",
    ),
    "residual_se": ("fit.rms_error * sqrt(fit.n / (fit.n - 2))",),
}
_OF_A_FIT = {
    "adjusted_r_squared": ("1 - (1 - fit.r_squared) * ((fit.n - 1) / fit.df_residual)",),
    "residual_se": ("sqrt(fit.sum_of_squares / fit.df_residual)",),
}
_END = "estimate + side * (multiplier * se)"
_OF_A_T_TEST = {
    "t": ("estimate / se",),
    "p": ("2 * t_cdf(-abs(t), df)", "2 * normal_cdf(-abs(t))"),
    "margin": ("multiplier * se",),
    "limit": (_END, f"exp({_END})", f"10 ** ({_END})"),
}
_OF_AN_F_TEST = {
    "p": ("1 - f_cdf(test.f, test.df1, test.df2)", "1 - chi_squared_cdf(test.chi_square, test.df)"),
    "f": (
        "test.mean_square / (fit.sum_of_squares / test.df2)",
        "test.mean_square / fit.residual_se ** 2",
        "(fit.r_squared / test.df1) / ((1 - fit.r_squared) / test.df2)",
    ),
    "mean_square": ("test.sum_of_squares / test.df",),
    "term_squares": ("squares_without - fit.sum_of_squares",),
}
_FROM_THE_EQUATION = ("{}", "exp({})", "10 ** ({})", "exp({0}) / (1 + exp({0}))")
_BY_STANDARD_UNITS = "fit.y.mean + fit.r * ((x1 - fit.x.mean) / fit.x.sd) * fit.y.sd"


def identities(quantity: Quantity) -> Iterator[tuple[str, Scope]]:
    """Expressions that may give this number. Not all hold for every fit, so check each."""
    role, model = role_of(quantity), quantity.model
    sources: tuple[str, ...]
    names: dict[str, object]
    if quantity.working and role in _OF_A_T_TEST:
        sources, names = _OF_A_T_TEST[role], _terms_of(quantity.working, model)
    elif test := quantity.test:
        sources, names = _OF_AN_F_TEST.get(role, ()), {"test": test, "fit": model}
        if role == "term_squares":
            names["squares_without"] = quantity + test.model.sum_of_squares
    elif role in ON_THE_LINE and model:
        sources, names = _on_the_line(quantity, model)
    elif role == "ratio" and quantity > 0:
        sources, names = ("exp(estimate)",), {"estimate": math.log(quantity)}
    elif role == "sd":
        sources, names = ("sqrt(variance)",), {"variance": quantity**2}
    elif role == "variance":
        sources, names = ("sd ** 2",), {"sd": math.sqrt(quantity)}
    else:
        sources, names = _OF_A_FIT.get(role, ()), {"fit": model}
        sources += _OF_A_LINE.get(role, ()) if straight_moments(model) else ()
    scope = Scope(areas.FUNCTIONS | names)
    return ((source, scope) for source in sources)


def _terms_of(working: Working, model: Model | None) -> dict[str, object]:
    names = ("estimate", "se", "df", "side", "multiplier")
    t = quantity_if_defined(working.value_as("t"), "t", model, working)
    return {name: getattr(working, name) for name in names} | {"t": t}


def _on_the_line(quantity: Quantity, model: Model) -> tuple[tuple[str, ...], dict[str, object]]:
    estimates = (model.intercept, model.slope) if straight_moments(model) else model.estimates
    names: dict[str, object] = {"observed": quantity.observed}
    for at, term in enumerate(terms_at(model, as_point(quantity.at))):
        names |= {f"b{at}": estimates[at], f"x{at}": term}
    height = " + ".join(f"b{at} * x{at}" for at in range(len(estimates)))
    fitted = tuple(form.format(height) for form in _FROM_THE_EQUATION)
    if straight_moments(model):
        names["fit"] = model
        fitted += (_BY_STANDARD_UNITS,)
    if quantity.observed is None:
        return fitted, names
    return tuple(f"observed - ({source})" for source in fitted), names
