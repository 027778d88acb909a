"""Whether neighbours in time have related residuals. A file's own order is not a time."""

import math
from dataclasses import dataclass

from sitegen.stats.arrays import Floats
from sitegen.stats.serial import serial_correlation
from sitegen.stats.verdicts.findings import Status
from sitegen.wording.numbers import show

# Below this, standard errors are out by less than about a fifth.
MATTERS = 0.2
_CLEAR, _SUSPICIOUS = 2.58, 1.96  # in standard errors
_FEWEST, ENOUGH = 8, 25


@dataclass(frozen=True)
class Autocorrelation:
    status: Status
    message: str
    lag_one: float | None = None
    durbin_watson: float | None = None


def autocorrelation(residuals: Floats, order: Floats, label: str, width: int) -> Autocorrelation:
    """`width` is the number of coefficients."""
    if not residuals.any():
        return Autocorrelation("not_found", "There are no residuals to be related.")
    runs = serial_correlation(residuals, order)
    steps, lag_one, watson = runs.steps, runs.lag_one, runs.durbin_watson
    if steps < _FEWEST or lag_one is None:
        message = f"There are too few steps of {label} to tell whether neighbours are alike."
        return Autocorrelation("cannot_tell", message, durbin_watson=watson)

    # Fitting alone makes neighbouring residuals slightly opposed.
    excess = lag_one + width / len(residuals)
    evidence = abs(excess) * math.sqrt(steps) if abs(lag_one) > MATTERS else 0.0
    ordered = f"In order of {label}"
    size = f"(correlation with the next: {show(lag_one, 2)})"
    status: Status
    if evidence > _CLEAR:
        pattern = "come in runs above and below zero" if lag_one > 0 else "alternate in sign"
        status, message = (
            "found",
            f"{ordered}, the residuals are autocorrelated: they {pattern} {size}.",
        )
    elif evidence > _SUSPICIOUS or steps < ENOUGH:
        status = "cannot_tell"
        message = f"{ordered}, any link between residuals could be chance {size}."
    else:
        status, message = "not_found", f"{ordered}, one residual says little about the next {size}."
    return Autocorrelation(status, message, lag_one, watson)
