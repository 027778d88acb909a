"""Whether one fit to some rows is better than another."""

import math

import numpy as np

from sitegen.stats import arrays, distributions
from sitegen.stats.least_squares import LeastSquares


def chance_of_gain(before: float, after: float, added: int, spare: int) -> float:
    """The F test: how often `added` useless terms would cut a sum of squares by this much.

    `spare` is the degrees of freedom that are left with those terms in the fit.
    """
    variance = max(after, before * arrays.EPSILON, 1e-300) / spare
    return distributions.f_tail(max(before - after, 0.0) / added / variance, added, spare)


def bic(fit: LeastSquares, log_base: float | None = None) -> float:
    """Lower is better. Where the fit's y is a log, the score is for y in its own units."""
    if fit.is_exact:
        return -math.inf
    score = fit.n * math.log(fit.sum_of_squares / fit.n)
    score += fit.basis.width * math.log(fit.n)
    if fit.weights is not None:
        score -= float(np.log(fit.weights).sum())
    if log_base:
        unit = math.log(log_base)
        score += 2 * (float(fit.y.sum()) * unit + fit.n * math.log(unit))
    return score
