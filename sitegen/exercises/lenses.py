"""Ways to see what an expression reads, and to work it out again from another line."""

from collections.abc import Callable, Sequence

import numpy as np

from sitegen.analysis.model import Estimated, Model
from sitegen.analysis.quantity import Quantity
from sitegen.expressions.evaluator import Lens
from sitegen.expressions.scope import Scope
from sitegen.problems import SitegenError
from sitegen.stats.arrays import Floats
from sitegen.stats.moments import Moments

Line = tuple[float, float]
Change = Callable[[Quantity], float | None]
"""What a student would have in place of a quantity; None leaves it as it is."""

ON_THE_LINE = frozenset({"fitted", "prediction", "expected", "residual"})


def read_by(scope: Scope, source: str) -> tuple[object, list[Quantity]]:
    """An expression's result, and every quantity that went into it."""
    seen: list[Quantity] = []

    def record(value: float) -> float:
        if isinstance(value, Quantity):
            seen.append(value)
        return value

    return scope.evaluate(source, record), seen


def reworked(scope: Scope, source: str, change: Change) -> float | None:
    """None if the change leads nowhere, as to the root of a negative number."""
    try:
        return float(scope.number(source, _lens(change)))
    except SitegenError:
        return None


def straight_moments(model: Model | None) -> Moments | None:
    """The five summary numbers, for a model that they determine."""
    if isinstance(model, Estimated) and model.is_straight and model.has_intercept:
        return model.moments if model.moments.r is not None and model.moments.sd_y else None
    return None


def on_line(quantity: Quantity, line: Line) -> float | None:
    """The same quantity, had it been read from this line."""
    intercept, slope = line
    if quantity.role in ON_THE_LINE:
        return at_height(quantity, intercept + slope * quantity.at[0])
    return {"intercept": intercept, "slope": slope}.get(role_of(quantity))


def role_of(quantity: Quantity) -> str:
    """A line's slope is still its slope when it is asked for as a coefficient."""
    model = quantity.model
    if quantity.role == "estimate" and model and straight_moments(model):
        return "slope" if quantity == model.slope else "intercept"
    return quantity.role


def at_height(quantity: Quantity, height: float) -> float:
    """A prediction or residual, had the line been at this height there."""
    if quantity.observed is not None:
        return quantity.observed - height
    if quantity.role == "prediction" and quantity.model is not None:
        return float(quantity.model.y.to_original_scale(np.array(height)))
    return height


def terms_at(model: Model, x: Sequence[Floats]) -> list[float]:
    """What each coefficient multiplies at one point."""
    return list(model.design.columns_at(x)[0].tolist())


def _lens(change: Change) -> Lens:
    def look(value: float) -> float:
        changed = change(value) if isinstance(value, Quantity) else None
        return value if changed is None else changed

    return look
