"""The textbook ways to work one number of a fit out from others."""

import math
from collections.abc import Iterator

from sitegen.analysis.model import Model
from sitegen.analysis.quantity import Quantity
from sitegen.exercises.lenses import ON_THE_LINE, straight_moments, terms_at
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
_END = "estimate + side * (multiplier * se)"
_OF_A_TEST = {
    "t": ("estimate / se",),
    "margin": ("multiplier * se",),
    "limit": (_END, f"exp({_END})", f"10 ** ({_END})"),
}
_FROM_THE_EQUATION = ("{}", "exp({})", "10 ** ({})", "exp({0}) / (1 + exp({0}))")
_BY_STANDARD_UNITS = "fit.y.mean + fit.r * ((x1 - fit.x.mean) / fit.x.sd) * fit.y.sd"


def identities(quantity: Quantity) -> Iterator[tuple[str, Scope]]:
    """Expressions that may give this number. Not all hold for every fit, so check each."""
    role, model, working = quantity.role, quantity.model, quantity.working
    sources: tuple[str, ...]
    names: dict[str, object]
    if working and role in _OF_A_TEST:
        sources = _OF_A_TEST[role]
        names = {name: getattr(working, name) for name in ("estimate", "se", "side", "multiplier")}
    elif role in ON_THE_LINE and model:
        sources, names = _on_the_line(quantity, model)
    elif role == "ratio" and quantity > 0:
        sources, names = ("exp(estimate)",), {"estimate": math.log(quantity)}
    elif role == "sd":
        sources, names = ("sqrt(variance)",), {"variance": quantity**2}
    elif role == "variance":
        sources, names = ("sd ** 2",), {"sd": math.sqrt(quantity)}
    else:
        sources, names = _OF_A_LINE.get(role, ()) if straight_moments(model) else (), {"fit": model}
    scope = Scope(names)
    return ((source, scope) for source in sources)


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
