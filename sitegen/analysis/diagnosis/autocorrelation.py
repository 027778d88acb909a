"""Whether neighbours in a declared order have related residuals. A file's own order is not one."""

import math
from dataclasses import dataclass

from sitegen.analysis.data_model import DataModel
from sitegen.stats.serial import serial_correlation
from sitegen.stats.verdicts.findings import Status
from sitegen.wording.numbers import show

# Below this, standard errors are out by less than about a fifth.
_MATTERS = 0.2
_CLEAR, _SUSPICIOUS = 2.58, 1.96  # in standard errors
_FEWEST, _ENOUGH = 8, 25


@dataclass(frozen=True)
class Autocorrelation:
    status: Status
    message: str
    lag_one: float | None = None
    durbin_watson: float | None = None


def autocorrelation(model: DataModel) -> Autocorrelation | None:
    order, variable, core = model.sample.order, model.sample.order_variable, model.solution
    if order is None or variable is None:
        return None
    if core.is_exact:
        return Autocorrelation("not_found", "There are no residuals to be related.")
    runs = serial_correlation(core, order)
    steps, lag_one, watson = runs.steps, runs.lag_one, runs.durbin_watson
    if steps < _FEWEST or lag_one is None:
        message = f"The {variable.label} column gives too few steps to tell."
        return Autocorrelation("cannot_tell", message, durbin_watson=watson)

    # Fitting alone makes neighbouring residuals slightly opposed.
    excess = lag_one + core.basis.width / model.n
    evidence = abs(excess) * math.sqrt(steps) if abs(lag_one) > _MATTERS else 0.0
    ordered = f"In order of {variable.label}"
    size = f"(correlation with the next: {show(lag_one, 2)})"
    status: Status
    if evidence > _CLEAR:
        pattern = "come in runs above and below zero" if lag_one > 0 else "alternate in sign"
        status, message = "found", f"{ordered}, the residuals {pattern} {size}."
        if model.checks.curvature.found:
            message += " The missed shape alone could cause this."
    elif evidence > _SUSPICIOUS or steps < _ENOUGH:
        status = "cannot_tell"
        message = f"{ordered}, any link between residuals could be chance {size}."
    else:
        status, message = "not_found", f"{ordered}, one residual says little about the next {size}."
    return Autocorrelation(status, message, lag_one, watson)
