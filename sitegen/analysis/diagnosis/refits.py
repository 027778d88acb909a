"""The fit with and without chosen rows."""

import gc
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from sitegen.analysis.data_model import DataModel
from sitegen.problems import SitegenError
from sitegen.stats.arrays import Positions
from sitegen.wording.numbers import Precise, defined

MOST_SINGLY = 10
# Rows times squared terms, over all refits: under a second's work.
_BUDGET = 15_000_000
_WORTH_FREEING = 2_000_000  # cells


@dataclass(frozen=True)
class Refit:
    """Only the numbers are kept. They are None, or absent, where the other rows give no fit."""

    without: Sequence[int] | Positions
    n: int
    estimates: dict[str, Precise] = field(default_factory=dict)
    slope: float | None = None
    r: float | None = None
    r_squared: float | None = None
    rms_error: float | None = None

    def to_dict(self) -> dict[str, Any]:
        numbers = {name: defined(getattr(self, name)) for name in ("r", "r_squared", "rms_error")}
        coefficients = {term: defined(value) for term, value in self.estimates.items()}
        return {"n": self.n, "coefficients": coefficients, **numbers}


def free_earlier_refits(model: DataModel) -> None:
    """A model's columns refer back to it, so only the cycle collector can free a large one."""
    if model.n * len(model.predictors) > _WORTH_FREEING:
        gc.collect()


def refit_without(model: DataModel, positions: Sequence[int] | Positions) -> Refit:
    free_earlier_refits(model)
    n = model.n - len(model.sample.whole_rows(positions))
    try:
        other = model.without_positions(list(positions)) if len(positions) else model
    except SitegenError:
        return Refit(positions, n)
    if (
        other.design.width < model.design.width
    ):  # a category has gone, and coefficients change meaning
        return Refit(positions, n)
    terms = [coefficient.term for coefficient in other.coefficients]
    return Refit(
        positions,
        n,
        dict(zip(terms, other.estimates, strict=True)),
        float(other.slope) if other.is_straight else None,
        defined(other.r) if other.is_straight else None,
        defined(other.r_squared),
        defined(other.rms_error),
    )


def affordable(model: DataModel) -> int:
    """How many rows to refit without, one at a time. One row among millions seldom matters."""
    return max(1, min(MOST_SINGLY, _BUDGET // (model.n * model.design.width**2)))
