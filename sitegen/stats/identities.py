"""What is true of every least-squares fit with an intercept, good or bad."""

import math
from dataclasses import dataclass

from sitegen.stats import arrays
from sitegen.stats.least_squares import LeastSquares


@dataclass(frozen=True)
class Identity:
    """One side measured from the rows, and the other from the formula. None is undefined."""

    measured: float | None
    expected: float


@dataclass(frozen=True)
class Identities:
    residual_mean: Identity
    residual_correlation: Identity  # with x; the largest, where there are several predictors
    residual_sd: Identity  # √(1 − r²) · SD of y
    fitted_sd: Identity  # |r| · SD of y


def identities(fit: LeastSquares, sd_factor: float = 1.0) -> Identities | None:
    """None without an intercept, where they do not hold."""
    if not fit.basis.intercept:
        return None
    weights, residuals = fit.weights, fit.residuals
    sd_y, r_squared = arrays.sd(fit.y, weights) * sd_factor, fit.r_squared or 0.0
    lone = (product[0] for product in fit.products if len(product) == 1)
    columns = (
        fit.x[k] ** p if level is None else 1.0 * (fit.x[k] == level) for k, p, level in lone
    )
    trends = [r for x in columns if (r := arrays.correlation(x, residuals, weights)) is not None]
    noise = 64 * arrays.EPSILON * arrays.largest(fit.y)
    trend = max(trends, key=abs, default=None)
    if trend is not None and abs(trend) * fit.rms_error <= noise:
        trend = 0.0
    return Identities(
        Identity(fit.mean_residual, 0.0),
        Identity(trend, 0.0),
        Identity(arrays.sd(residuals, weights) * sd_factor, math.sqrt(1 - r_squared) * sd_y),
        Identity(arrays.sd(fit.fitted, weights) * sd_factor, math.sqrt(r_squared) * sd_y),
    )
