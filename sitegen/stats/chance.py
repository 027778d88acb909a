"""The residuals that a fit would have if it were right, and its errors were normal."""

import math

from numpy.random import RandomState

from sitegen.stats.arrays import Floats, Positions, rms
from sitegen.stats.least_squares import LeastSquares


def chance_residuals(fit: LeastSquares, rows: Positions, random: RandomState) -> Floats:
    """Weighted residuals for these rows, of the same size as the real ones."""
    errors = random.standard_normal(len(rows))
    size = math.sqrt(fit.sum_of_squares / fit.n)
    if len(rows) < fit.n:
        return errors * size
    # Real residuals have had every trend taken out of them, so these must too.
    q = fit.orthonormal(rows)
    errors -= q @ (q.T @ errors)
    return errors * (size / rms(errors))
