"""Influence: without one row, or one small group, a coefficient moves by well over its SE."""

import math
from collections.abc import Sequence

import numpy as np

from sitegen.stats.arrays import Floats, Positions
from sitegen.stats.least_squares import Unfittable
from sitegen.stats.reweighting import Reweighted
from sitegen.stats.verdicts.findings import Axis, Finding, without_evidence
from sitegen.stats.verdicts.influence import ALONE, CHANCE_MOVE, DOUBT
from sitegen.stats.verdicts.refits import largest
from sitegen.stats.verdicts.remote import remote_groups

LEAST_MOVE = 1.0  # in SEs
# In SDs of the move that losing these rows would cause by chance alone.
_BEYOND_CHANCE = 3.5
_MOST_TRIED = 4
# A refit is worth making where one step towards it goes this far, in SEs.
_WORTH_A_REFIT = 0.4
# Among more rows than this, only far outliers can move a fit, and those are tried anyway.
_MOST_SORTED = 200_000


def judge_influence(fit: Reweighted, predictors: Sequence[Axis], outliers: Positions) -> Finding:
    slopes = fit.basis.width - fit.basis.intercept
    limit = max(LEAST_MOVE, (CHANCE_MOVE + math.log(slopes)) / math.sqrt(fit.df_residual))
    scale = 1.0 if fit.is_binary and fit.events.weights is None else max(fit.dispersion or 0, 1.0)
    remote = remote_groups(fit, predictors) if fit.n <= _MOST_SORTED else []
    singles = largest(np.nan_to_num(fit.cooks_distance), 0, _MOST_TRIED)
    groups = [*singles[:, None], outliers, *(group.rows for group in remote)]
    tried = [
        (len(rows), -strength, move, rows)
        for rows in groups
        if len(rows)
        for strength, move in [_strength(fit, rows, limit, math.sqrt(scale))]
    ]
    for status, enough in (("found", 1.0), ("cannot_tell", DOUBT)):
        if strong := [each for each in tried if -each[1] > enough]:
            most = max(move for _, _, move, _ in strong)
            *_, move, rows = min((e for e in strong if e[2] > 0.6 * most), key=lambda e: e[:2])
            if status == "found":
                return Finding("found", "coefficient", move, positions=rows)
            return Finding("cannot_tell", "borderline", move, doubtful=rows)
    for group in remote:
        if group.axis is not None and len(group.rows) == 1 and fit.leverage[group.rows] > ALONE:
            return Finding("found", "alone", axis=group.axis, positions=group.rows)
    return without_evidence(fit.rarer_events - fit.basis.width)


def _strength(fit: Reweighted, rows: Positions, limit: float, unit: float) -> tuple[float, float]:
    """Above 1, the rows are influential. Also the greatest move of a slope, in its SEs."""
    step = np.nan_to_num(fit.held_out(rows)) @ fit.orthonormal(rows)
    if not _slopes(fit, np.abs(fit.to_coefficients @ step) / fit.se).max() > _WORTH_A_REFIT:
        return 0.0, 0.0
    try:
        refit = fit.without(rows)
    except Unfittable:
        return 0.0, 0.0
    # The rows themselves may be what widens the scatter.
    unit = min(unit, math.sqrt(max(refit.dispersion or 0, 1.0)))
    moves = np.abs(refit.known(refit.coefficients, refit.to_coefficients) - fit.coefficients)
    moves = np.where(np.isnan(moves), np.abs(fit.to_coefficients @ step), moves) / fit.se / unit
    by_chance = np.sqrt(np.maximum((refit.se / fit.se) ** 2 - 1, 0)) * (refit.unbounded is None)
    strengths = moves / np.maximum(limit, _BEYOND_CHANCE * by_chance)
    return float(_slopes(fit, strengths).max()), float(_slopes(fit, moves).max())


def _slopes(fit: Reweighted, values: Floats) -> Floats:
    """Zero for any that has no best value."""
    return np.nan_to_num(fit.known(values, fit.to_coefficients))[fit.basis.intercept :]
