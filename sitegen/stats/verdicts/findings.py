"""What the verdicts are given, and what they give back."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from sitegen.stats.arrays import Floats, Positions

Status = Literal["found", "not_found", "cannot_tell"]

# Why a verdict fell as it did, where the status alone does not say.
Reason = Literal[
    "plain",
    "exact",  # the residuals are only rounding noise
    "few_rows",
    "few_values",  # the predictors take too few different values
    "two_values",  # the response is yes or no
    "borderline",  # large enough to matter, but it could be chance
    "slight",  # real, but too small to matter
    "hidden",  # the scatter is lost beside the bend
    "dwarfed",  # it is lost beside the outliers
    "long_tail",  # rows lie far out, but none stands apart from the next
    "alone",  # a row decides the fit, and the others cannot confirm it
    "coefficient",  # a row moves one coefficient, though hardly the whole fit
    "separated",  # the fit is certain of nearly every row
    "crossed",  # what looks like a bend is an interaction
    "dependent",  # what looks like a bend is only rows that are alike
]

ROWS_TO_CLEAR = 13  # beyond one for each coefficient


def no_rows() -> Positions:
    return np.empty(0, np.intp)


@dataclass(frozen=True)
class Axis:
    """Something to plot the residuals against: a predictor, or the fitted values."""

    values: Floats
    degree: int = 1  # the highest power of it in the model
    nominal: bool = False  # the values are codes of categories


@dataclass(frozen=True)
class Finding:
    """One verdict. `size` is free of units; `amount` is in those of the weighted response."""

    status: Status
    reason: Reason = "plain"
    size: float | None = None
    amount: float = 0.0
    shape: str = ""
    axis: int | None = None  # which predictor shows it; None stands for the fitted values
    places: tuple[float, ...] = ()  # on that axis: a step, or the widest and narrowest scatter
    positions: Positions = field(default_factory=no_rows)
    doubtful: Positions = field(default_factory=no_rows)  # rows that only just escape a flag


@dataclass(frozen=True)
class Verdicts:
    curvature: Finding
    unequal_spread: Finding
    outliers: Finding
    influence: Finding
    high_leverage: Positions
    leverage_limit: float


def without_evidence(
    spare_rows: int, reason: Reason = "plain", needed: int = ROWS_TO_CLEAR
) -> Finding:
    """Nothing showed, which is an all-clear only if there were rows enough to show it."""
    if spare_rows < needed:
        return Finding("cannot_tell", "few_rows")
    return Finding("not_found", reason)
