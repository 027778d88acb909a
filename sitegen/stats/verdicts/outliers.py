"""Outliers: rows that stand apart, above or below the pattern of the others."""

import numpy as np

from sitegen.stats import arrays
from sitegen.stats.arrays import Floats, Positions
from sitegen.stats.least_squares import LeastSquares
from sitegen.stats.verdicts.findings import Finding, without_evidence
from sitegen.stats.verdicts.noise import Noise
from sitegen.stats.verdicts.pattern import Pattern
from sitegen.stats.verdicts.refits import Refits
from sitegen.stats.verdicts.strays import CLEAR, outlier_limit

FEW_ROWS = 30  # too few to show that the scatter is wide enough, in one place, to excuse a row
FAR_BEYOND = 2  # times the usual limits: no widening of the scatter excuses such a row
# Real errors have longer tails than the normal, most of all on the side to which they are skewed.
LONG_TAIL = 1.1
PER_SKEW = 0.3
MOST_BY_CHANCE = 2  # more rows than this do not stand clear of a tail together


def judge_outliers(pattern: Pattern, refits: Refits, noise: Noise, unbent: bool) -> Finding:
    """Only an `unbent` pattern can be carried out to where remote rows lie."""
    strays = pattern.strays
    rows, misses, size = strays.outliers, pattern.misses, strays.furthest
    if unbent and len(pattern.cells.aside):
        remote, theirs, furthest = _remote_outliers(pattern, refits, noise)
        if len(remote):
            size = max(furthest, size * bool(len(rows)))
            rows, misses = np.append(rows, remote), np.append(misses, theirs)
    if unbent and not len(rows) and pattern.spread.terms > 1:
        rows, misses, size = _lone_outlier(refits.fit) or (rows, misses, size)
    if len(rows):
        side = "above" if (misses > 0).all() else "below" if (misses < 0).all() else ""
        rows = rows[np.argsort(-np.abs(misses))]
        if size < strays.limit * _tail_allowance(refits, rows):
            return Finding("cannot_tell", "borderline", size, arrays.largest(misses), doubtful=rows)
        return Finding("found", "plain", size, arrays.largest(misses), side, positions=rows)
    if size > strays.limit:
        return Finding("cannot_tell", "long_tail", size)
    return without_evidence(refits.fit.df_residual)


def _tail_allowance(refits: Refits, rows: Positions) -> float:
    """How far past the limit the other rows' own tail could reach, on the side of the furthest.

    Few rows show no tail, and so excuse nothing.
    """
    if refits.fit.n <= FEW_ROWS or len(rows) > MOST_BY_CHANCE:
        return 0.0
    side = np.sign(refits.residuals[rows[0]])
    skew = side * arrays.skewness(np.delete(refits.residuals, rows))
    return LONG_TAIL * (1 + PER_SKEW * float(np.clip(skew, 0, 1)))


def _lone_outlier(fit: LeastSquares) -> tuple[Positions, Floats, float] | None:
    """The furthest row, if it stands clear by the overall scatter of the others."""
    sizes = np.abs(fit.weighted_residuals)
    following, furthest = np.argsort(sizes)[-2:]
    size = abs(float(fit.studentised[furthest]))
    margin = 1 if fit.n <= FEW_ROWS else FAR_BEYOND
    if (
        size > margin * outlier_limit(fit.n, fit.df_residual - 1)
        and sizes[furthest] > margin * CLEAR * sizes[following]
    ):
        return np.array([furthest]), fit.weighted_residuals[[furthest]], size
    return None


def _remote_outliers(
    pattern: Pattern, refits: Refits, noise: Noise
) -> tuple[Positions, Floats, float]:
    fit, remote = refits.fit, pattern.cells.aside
    out = np.union1d(remote, pattern.left_out)
    refit, q = refits.without(out), fit.orthonormal(remote)
    misses = refits.residuals[remote] - q @ refit.shift
    sd = np.full(len(remote), max(pattern.scatter, noise.floor, noise.step / 2))
    if pattern.spread.terms > 1:
        # Scatter that widens towards a remote row is taken to go on widening.
        cells = pattern.cells
        at_edge, reach = pattern.spread.sd[cells.of_row[remote]], cells.axis.values[remote]
        widening = at_edge > np.median(pattern.spread.sd)
        sd = np.maximum(sd, widening * at_edge * np.maximum(np.abs(cells.scaled(reach)), 1))
    z = np.abs(misses) / np.sqrt(1 + refit.leverage(q)) / sd
    far = (z > outlier_limit(fit.n, fit.df_residual - len(out))) & (not refit.collapsed)
    return remote[far], misses[far], float(z.max())
