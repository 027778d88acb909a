"""Curvature: a further power, or a curve in the ranks, surely and visibly moves the link."""

from collections.abc import Sequence

import numpy as np

from sitegen.stats import arrays
from sitegen.stats.arrays import Floats, Mask, Positions
from sitegen.stats.likelihood_probe import LikelihoodProbe
from sitegen.stats.probing import ranks
from sitegen.stats.reweighting import Reweighted
from sitegen.stats.verdicts.findings import Axis, Finding, without_evidence

SURE_P, DOUBT_P = 0.005, 0.02  # over the number of axes
# How the chance of a false alarm is shared between one bow and a freer curve.
_FOR_A_BOW = 0.6
_FREE_TERMS = 4
_STRIPS = 20
_GRAVITY = {"found": 2, "cannot_tell": 1, "not_found": 0}


def judge_bends(
    fit: Reweighted, rows: Positions, usable: Mask, predictors: Sequence[Axis]
) -> tuple[Finding, Floats]:
    """With the columns, for these rows, that would take out the bends that were found."""
    probe = LikelihoodProbe(fit, rows)
    axes: dict[int | None, Axis] = {
        place: axis
        for place, axis in enumerate(predictors)
        if not axis.nominal and len(np.unique(axis.values)) > axis.degree + fit.basis.intercept
    }
    if not axes:
        return Finding("cannot_tell", "few_values"), np.empty((len(rows), 0))
    if len(predictors) > 1 and fit.unbounded is None:
        axes[None] = Axis(fit.fitted[rows])
    seen = [_along(probe, usable, axis, key, len(axes)) for key, axis in axes.items()]
    # A predictor tells the reader more than the fitted values do.
    gravest = max(
        (finding for finding, _ in seen),
        key=lambda f: (_GRAVITY[f.status], f.axis is not None, f.size or 0),
    )
    if not gravest.size:
        gravest = without_evidence(fit.rarer_events - fit.basis.width)
    mending = [columns for finding, columns in seen if finding.status == "found"]
    return gravest, np.column_stack([np.empty((len(rows), 0)), *mending])


def _along(
    probe: LikelihoodProbe, usable: Mask, axis: Axis, key: int | None, looks: int
) -> tuple[Finding, Floats]:
    bow = arrays.standard_units(axis.values)[:, None] ** (axis.degree + 1)
    free = np.polynomial.chebyshev.chebvander(2 * ranks(axis.values), _FREE_TERMS)[:, 1:]
    tried = [(probe.adding(bow, usable), _FOR_A_BOW), (probe.adding(free, usable), 1 - _FOR_A_BOW)]
    made = [(gain.p * looks / share, gain) for gain, share in tried if gain]
    p, best = min(made, key=lambda pair: (pair[0], -pair[1].size), default=(1.0, None))
    finding = Finding("not_found")
    if best and p < DOUBT_P:
        size = best.size
        if size <= probe.least_size:
            finding = Finding("not_found", "slight", size, size, axis=key)
        elif p >= SURE_P:
            finding = Finding("cannot_tell", "borderline", size, size, axis=key)
        else:
            shape = _shape(axis.values[usable], best.moves, size)
            finding = Finding("found", "plain", size, size, shape, key)
    return finding, np.column_stack([bow, free])


def _shape(x: Floats, moves: Floats, size: float) -> str:
    """From the signs of the plain moves along the axis."""
    strips = np.floor((ranks(x) + 0.5) * _STRIPS).astype(np.intp)
    means = np.bincount(strips, moves) / np.maximum(np.bincount(strips), 1)
    signs = np.sign(means[np.abs(means) > min(0.3 * size, 0.5 * arrays.largest(means))])
    if np.count_nonzero(np.diff(signs)) > 2:
        return "wave"
    return "bowl" if np.polyfit(ranks(x), moves, 2)[0] > 0 else "arch"
