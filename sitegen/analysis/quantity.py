"""A number that remembers what it measures, so that an exercise can recognise mistakes with it."""

import math
from typing import TYPE_CHECKING, Any

from sitegen.wording.numbers import Precise

if TYPE_CHECKING:
    from sitegen.analysis.model import Model


class Quantity(Precise):
    """`role` is the attribute it was read from: slope, r_squared, sd, residual and so on."""

    role: str
    model: Model | None
    axis: str | None  # for a column's statistic: x, y, residuals or fitted
    at: tuple[float, ...]  # for a fitted value or residual: the predictors, on the fitted scale
    observed: float | None  # for a residual: y, on the fitted scale

    def __reduce__(self) -> tuple[Any, ...]:
        # A copy is a plain number, and does not drag the whole dataset along.
        return float, (float(self),)


def quantity(
    value: float,
    role: str,
    model: Model | None,
    *,
    figures: int = 3,
    axis: str | None = None,
    at: tuple[float, ...] = (),
    observed: float | None = None,
) -> Quantity:
    made = Quantity(value + 0.0, figures)
    made.role, made.model, made.axis, made.at, made.observed = role, model, axis, at, observed
    return made


def quantity_if_defined(value: float | None, role: str, model: Model | None) -> Quantity | None:
    return quantity(value, role, model) if value is not None and math.isfinite(value) else None


def figures_as_recorded(value: float) -> int:
    """Show a table's 68.25 whole, but not all sixteen digits of a computed or simulated value."""
    return 6 if float(f"{value:.6g}") == value else 3
