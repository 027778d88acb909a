"""Prais and Winsten's fit, for errors that each carry over a share of the one before."""

import math
from dataclasses import dataclass

import numpy as np

from sitegen.stats.arrays import Floats, Positions
from sitegen.stats.least_squares import LeastSquares
from sitegen.stats.uncertainty import Uncertainty

_MOST_STEPS = 200
_LARGEST = 0.9999


@dataclass(frozen=True)
class Autoregression:
    carry: float
    # How far the fit moves from least squares, along its orthonormal columns.
    shift: Floats
    errors: Uncertainty
    # Of what is new at each step.
    sum_of_squares: float


def prais_winsten(
    fit: LeastSquares, order: Positions, extra: Floats | None = None
) -> Autoregression:
    """Iterated until the carry settles. `extra` are further weighted columns."""

    def columns(rows: Positions) -> Floats:
        more = [] if extra is None else [extra[rows]]
        return np.column_stack([fit.orthonormal(rows), *more, fit.weighted_residuals[rows]])

    # The steps need only the sums of products of each row with itself and with the one before.
    first, last = columns(order[:1]), columns(order[-1:])
    same, lagged = first.T @ first, np.zeros((first.shape[1],) * 2)
    for block in fit.blocks():
        rows = columns(order[block.start : block.stop + 1])
        same, lagged = same + rows[1:].T @ rows[1:], lagged + rows[1:].T @ rows[:-1]
    earlier, inner = same - last.T @ last, same - last.T @ last - first.T @ first

    carry = 0.0
    for _ in range(_MOST_STEPS):
        gram = same - carry * (lagged + lagged.T) + carry**2 * inner
        shift = np.linalg.solve(gram[:-1, :-1], gram[:-1, -1])
        residual = np.append(-shift, 1.0)
        used, size = carry, float(residual @ earlier @ residual)
        carry = (
            float(np.clip(residual @ lagged @ residual / size, -_LARGEST, _LARGEST)) if size else 0
        )
        if abs(carry - used) < 1e-12:
            break
    squares, df = max(float(residual @ gram @ residual), 0.0), fit.n - len(shift)
    root = np.linalg.inv(np.linalg.cholesky(gram[:-1, :-1])).T * math.sqrt(squares / df)
    return Autoregression(used, shift, Uncertainty(root, df), squares)
