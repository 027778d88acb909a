"""How far a fit might be out by chance, under each assumption about its errors."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sitegen.stats import distributions
from sitegen.stats.arrays import Floats
from sitegen.stats.least_squares import LeastSquares


@dataclass(frozen=True)
class Uncertainty:
    """Of the multiples of the fit's orthonormal columns, whose covariance is root @ root.T."""

    root: Floats
    df: float

    def se(self, mixtures: Floats) -> Floats:
        """For each row of `mixtures`, which says how much of each column goes into a number."""
        return np.asarray(np.hypot.reduce(mixtures @ self.root, axis=1, initial=0))

    def multiplier(self, level: float) -> float:
        return distributions.t_multiplier(level, self.df)


def plain(fit: LeastSquares) -> Uncertainty:
    """For independent errors of equal scatter."""
    return Uncertainty(np.eye(fit.basis.width) * fit.residual_se, fit.df_residual)


def robust(fit: LeastSquares) -> Uncertainty:
    """HC3, which holds when the scatter is unequal."""
    unit, squares = fit.residual_se or 1.0, np.zeros((fit.basis.width,) * 2)
    for rows in fit.blocks():
        pulls = fit.orthonormal(rows) * (fit.held_out(rows) / unit)[:, None]
        squares += pulls.T @ pulls
    return Uncertainty(_root_of(squares) * unit, fit.df_residual)


def directions(fit: LeastSquares, columns: Sequence[int], given: Sequence[int] = ()) -> Floats:
    """What these columns add to the fit without the `given` ones, as orthonormal mixtures."""
    mixtures = fit.to_coefficients[[*given, *columns]]
    basis = np.linalg.qr((mixtures / np.abs(mixtures).max(axis=1, keepdims=True)).T).Q
    return np.asarray(basis[:, len(given) :].T)


def _root_of(covariance: Floats) -> Floats:
    if not np.isfinite(covariance).all():
        return np.full_like(covariance, np.nan)
    sizes, axes = np.linalg.eigh(covariance)
    return np.asarray(axes * np.sqrt(np.maximum(sizes, 0)))
