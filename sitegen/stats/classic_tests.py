"""The textbook tests. Reports list them for reference; no verdict rests on them."""

from dataclasses import dataclass

import numpy as np

from sitegen.stats import arrays, distributions
from sitegen.stats.arrays import Floats
from sitegen.stats.least_squares import RANK_TOLERANCE, LeastSquares


@dataclass(frozen=True)
class Outcome:
    """Both numbers are None where the test is undefined."""

    EXPOSED = frozenset({"statistic", "p"})

    statistic: float | None = None
    p: float | None = None
    df: tuple[int, ...] = ()


def breusch_pagan(fit: LeastSquares) -> Outcome:
    """Koenker's studentised form: n R² from regressing squared residuals on the model's terms."""
    if fit.is_exact or not fit.basis.intercept:
        return Outcome()
    errors = fit.weighted_residuals
    triangle = fit.triangle(lambda rows: [(errors[rows] / fit.residual_se) ** 2], weighted=False)
    parts = triangle[1:, -1] ** 2
    if parts.sum() < 1e-20 * fit.n:
        return Outcome()
    statistic, df = float(fit.n * parts[:-1].sum() / parts.sum()), fit.basis.width - 1
    return Outcome(statistic, distributions.chi_square_tail(statistic, df), (df,))


def reset(fit: LeastSquares) -> Outcome:
    """Ramsey's F test for adding the squared and cubed fitted values."""
    df = fit.df_residual - 2
    centre = arrays.mean(fit.fitted) if fit.basis.intercept else 0.0
    spread = arrays.sd(fit.fitted)
    if fit.is_exact or df < 1 or not spread or not fit.r_squared:
        return Outcome()

    def powers_and_residual(rows: slice) -> list[Floats]:
        z = (fit.fitted[rows] - centre) / spread
        return [z * z, z * z * z, fit.residuals[rows]]

    triangle = fit.triangle(powers_and_residual)
    new_shares = np.abs(np.diag(triangle)[-3:]) / np.linalg.norm(triangle[:, -3:], axis=0)
    if new_shares.min() <= RANK_TOLERANCE:
        return Outcome()
    statistic = float(np.sum(triangle[-3:-1, -1] ** 2) / 2 / (triangle[-1, -1] ** 2 / df))
    return Outcome(statistic, distributions.f_tail(statistic, 2, df), (2, df))


def variance_inflation(fit: LeastSquares, columns: list[int]) -> float | None:
    """Fox and Monette's generalised VIF for the terms at `columns`, counted after the intercept.

    For one term it is the usual 1 / (1 − R²) from regressing that term on the others.
    """
    if not fit.basis.intercept:
        return None
    centred = fit.r_factor[1:, 1:]
    rest = [place for place in range(len(centred)) if place not in columns]
    if not rest:
        return 1.0

    def log_volume(block: Floats) -> float:
        return float(np.sum(np.log(np.abs(np.diag(np.linalg.qr(block, mode="r"))))))

    overlap = log_volume(centred[:, columns]) + log_volume(centred[:, rest]) - log_volume(centred)
    return float(np.exp(2 * overlap))
