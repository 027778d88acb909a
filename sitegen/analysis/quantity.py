"""A number that remembers what it measures, so that an exercise can recognise mistakes with it."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from sitegen.stats import distributions
from sitegen.wording.numbers import Precise

if TYPE_CHECKING:
    from sitegen.analysis.inference import FTest
    from sitegen.analysis.model import Model


@dataclass(frozen=True)
class Working:
    """What a t, a p-value or an end of an interval is worked out from."""

    estimate: float
    se: float
    df: float
    level: float = 0.95
    side: int = 0
    # For an interval for one new row: the SE of the average there, which is often taken for it.
    se_of_mean: float | None = None
    # Takes an end back from the fitted scale.
    undo: Callable[[float], float] = float
    # The decimals of the table that t is read from.
    t_decimals: int = 15

    @property
    def multiplier(self) -> float:
        return round(distributions.t_multiplier(self.level, self.df), self.t_decimals)

    @property
    def end(self) -> float:
        return self.undo(self.estimate + self.side * self.multiplier * self.se)

    def value_as(self, role: str) -> float | None:
        """The number that has this role, as this working gives it."""
        if role in ("limit", "margin", "multiplier"):
            return self.end if role == "limit" else self.multiplier * self.se ** (role == "margin")
        if not self.se:
            return None
        t = self.estimate / self.se
        if role == "t":
            return t
        return (
            distributions.t_cdf(t, self.df)
            if role == "cdf"
            else 2 * distributions.t_cdf(-abs(t), self.df)
        )


class Quantity(Precise):
    """`role` is the attribute it was read from: slope, r_squared, sd, residual and so on."""

    role: str
    model: Model | None
    axis: str | None  # for a column's statistic: x, y, residuals or fitted
    at: tuple[float, ...]  # for a fitted value or residual: the predictors, on the fitted scale
    observed: float | None  # for a residual: y, on the fitted scale
    working: Working | None
    test: FTest | None  # the test that it is a number of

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
    working: Working | None = None,
) -> Quantity:
    made = Quantity(value + 0.0, figures)
    made.role, made.model, made.axis, made.at, made.observed = role, model, axis, at, observed
    made.working, made.test = working, None
    return made


def quantity_if_defined(
    value: float | None, role: str, model: Model | None, working: Working | None = None
) -> Quantity | None:
    is_defined = value is not None and math.isfinite(value)
    return (
        quantity(value, role, model, working=working) if value is not None and is_defined else None
    )


def figures_as_recorded(value: float) -> int:
    """Show a table's 68.25 whole, but not all sixteen digits of a computed or simulated value."""
    return 6 if float(f"{value:.6g}") == value else 3
