"""How far a fit might be out by chance, under each assumption about its errors."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np

from sitegen.stats.arrays import Floats, Positions
from sitegen.stats.least_squares import LeastSquares
from sitegen.stats.threads import map_blocks

_ALMOST_ONE = 1 + 1e-11


@dataclass(frozen=True)
class Uncertainty:
    """Of the multiples of the fit's orthonormal columns, whose covariance is root @ root.T."""

    root: Floats
    df: float

    def se(self, mixtures: Floats) -> Floats:
        """For each row of `mixtures`, which says how much of each column goes into a number."""
        return np.asarray(np.hypot.reduce(mixtures @ self.root, axis=1, initial=0))

    def f(self, mixtures: Floats, values: Floats) -> float | None:
        """Wald's statistic, for whether these mixtures are all zero. None if it has too few df."""
        left, sizes, _ = np.linalg.svd(mixtures @ self.root, full_matrices=False)
        if len(mixtures) > self.df or not sizes.min() > 1e-7 * sizes.max():
            return None
        return float(np.mean((values @ left / sizes) ** 2))


def plain(fit: LeastSquares) -> Uncertainty:
    """For independent errors of equal scatter."""
    return Uncertainty(np.eye(fit.basis.width) * fit.residual_se, fit.df_errors)


def robust(fit: LeastSquares) -> Uncertainty:
    """HC3, which holds when the scatter is unequal.

    A row that the fit must pass through shows no scatter of its own, and is given the usual one.
    """
    unit = fit.residual_se or 1.0

    def of_block(rows: slice) -> Floats:
        pulls = fit.orthonormal(rows) * np.nan_to_num(fit.held_out(rows) / unit, nan=1.0)[:, None]
        return np.asarray(pulls.T @ pulls)

    squares = reduce(np.add, map_blocks(of_block, fit.blocks()))
    return Uncertainty(_root_of(squares) * unit, fit.df_errors)


def clustered(fit: LeastSquares, codes: Positions) -> Uncertainty:
    """CR1 with t on one less than the number of clusters, as in Stata."""
    count, unit = int(codes.max()) + 1, fit.residual_se or 1.0
    pulls = np.zeros((count, fit.basis.width))
    for rows in fit.blocks():
        own = fit.orthonormal(rows) * (fit.weighted_residuals[rows] / unit)[:, None]
        np.add.at(pulls, codes[rows], own)
    small_sample = count / (count - 1) * (fit.n - 1) / fit.df_residual
    return Uncertainty(_root_of(pulls.T @ pulls * small_sample) * unit, count - 1)


def cluster_jackknife(fit: LeastSquares, codes: Positions) -> Uncertainty:
    """From how far the fit moves without each cluster in turn."""
    sizes, order, width = np.bincount(codes), np.argsort(codes, kind="stable"), fit.basis.width
    starts, unit, squares = np.cumsum(sizes) - sizes, fit.residual_se or 1.0, np.zeros((width,) * 2)
    for size in np.unique(sizes).tolist():
        alike = starts[sizes == size]
        for some in np.array_split(alike, min(len(alike), 1 + len(alike) * size * width // 2**20)):
            rows = order[(some[:, None] + np.arange(size)).ravel()]
            q = fit.orthonormal(rows).reshape(len(some), size, width)
            errors = (fit.weighted_residuals[rows] / unit).reshape(len(some), size, 1)
            # The same move either way round, so the smaller matrix is solved. What only this
            # cluster decides, such as its own level, does not move.
            if size < width:
                moves = q.mT @ np.linalg.solve(_ALMOST_ONE * np.eye(size) - q @ q.mT, errors)
            else:
                moves = np.linalg.solve(_ALMOST_ONE * np.eye(width) - q.mT @ q, q.mT @ errors)
            squares += moves[..., 0].T @ moves[..., 0]
    count = len(sizes)
    return Uncertainty(_root_of(squares * (count - 1) / count) * unit, count - 1)


def newey_west_lags(n: int) -> int:
    return int(4 * (n / 100) ** (2 / 9))


def newey_west(fit: LeastSquares, order: Positions) -> Uncertainty:
    """With Bartlett's weights, which are those of sums over a moving window."""
    window, unit = newey_west_lags(fit.n) + 1, fit.residual_se or 1.0
    squares, held = np.zeros((fit.basis.width,) * 2), np.zeros((window - 1, fit.basis.width))
    for rows in (*(order[block] for block in fit.blocks()), None):
        new = np.zeros_like(held)
        if rows is not None:
            new = fit.orthonormal(rows) * (fit.weighted_residuals[rows] / unit)[:, None]
        run = np.vstack([held, new])
        sums = np.sum([run[lag : lag + len(new)] for lag in range(window)], axis=0)
        squares, held = squares + sums.T @ sums, run[len(new) :]
    return Uncertainty(_root_of(squares / window * fit.n / fit.df_residual) * unit, fit.df_errors)


def directions(fit: LeastSquares, columns: Sequence[int], given: Sequence[int] = ()) -> Floats:
    """What these columns add to the fit without the `given` ones, as orthonormal mixtures."""
    mixtures = fit.to_coefficients[[*given, *columns]]
    basis = np.linalg.qr((mixtures / np.abs(mixtures).max(axis=1, keepdims=True)).T).Q
    return np.asarray(basis[:, len(given) :].T)


def _root_of(covariance: Floats) -> Floats:
    sizes, axes = np.linalg.eigh(covariance)
    return np.asarray(axes * np.sqrt(np.maximum(sizes, 0)))
