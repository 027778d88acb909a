"""Runs of residuals in a file's own order, which may be that of time or only of a sort."""

import numpy as np

from sitegen.analysis.checks.autocorrelation import ENOUGH, autocorrelation
from sitegen.analysis.checks.others import Others
from sitegen.stats import arrays
from sitegen.stats.arrays import Floats
from sitegen.stats.probing import ranks

_PLAIN_RUNS = 0.3
_MOSTLY = 0.8
_MOST_KEYS = 10


def unexplained_runs(others: Others) -> float | None:
    """The correlation with the next row, if it is plain and no column's sorting accounts for it."""
    model, left = others.model, others.probe.residuals
    if model.origin != "data" or model.sample.counted or (runs := _runs(left, others)) is None:
        return None
    if _is_sorted(model.y.values[others.positions]):
        return None
    if model.checks.verdicts.curvature.status != "not_found" and any(
        _is_sorted(x.values[others.positions]) for x in model.predictors
    ):
        return None
    keys = [np.ones(len(left))]
    for column in others.columns:
        values = np.nan_to_num(column.values, nan=np.nanmax(column.values) + 1)
        if np.mean(np.diff(values) == 0) > 0.5:
            codes = np.unique(values, return_inverse=True)[1]
            left = left - (np.bincount(codes, left) / np.bincount(codes))[codes]
        elif column.is_amount and _is_sorted(values) and len(keys) < _MOST_KEYS:
            place = arrays.standard_units(ranks(values))
            keys += [arrays.standard_units(values), place, place**2]
    design = np.column_stack(keys)
    if _runs(left - design @ np.linalg.lstsq(design, left)[0], others) is None:
        return None
    return runs


def _runs(residuals: Floats, others: Others) -> float | None:
    steps = np.arange(len(residuals), dtype=np.float64)
    found = autocorrelation(residuals, steps, "", others.model.design.width)
    is_likely = found.status == "found" or (found.status != "not_found" and len(steps) > ENOUGH)
    return found.lag_one if is_likely and (found.lag_one or 0) > _PLAIN_RUNS else None


def _is_sorted(values: Floats) -> bool:
    """Throughout, or afresh within each of some groups. A growing series only dips now and then."""
    steps = np.diff(values)
    steps *= 1 if np.mean(steps >= 0) >= np.mean(steps <= 0) else -1
    back, on = -steps[steps < 0], steps[steps >= 0]
    return len(on) > _MOSTLY * len(steps) and bool(not len(back) or back.mean() > 2 * on.mean())
