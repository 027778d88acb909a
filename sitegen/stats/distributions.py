"""Tail areas and quantiles. SciPy is imported on first use: a plain line does not need it."""

import math

import numpy as np
from numpy.typing import ArrayLike

from sitegen.stats.arrays import Floats


def normal_cdf(z: float) -> float:
    return math.erfc(-z / math.sqrt(2)) / 2


def normal_quantile(share: ArrayLike) -> Floats:
    from scipy import special

    return np.asarray(special.ndtri(share), dtype=float)


def t_two_sided(t: ArrayLike, df: float) -> Floats:
    from scipy import special

    return np.asarray(2 * special.stdtr(df, -np.abs(np.asarray(t))), dtype=float)


def t_multiplier(level: float, df: float) -> float:
    """How many standard errors each side of an estimate give a confidence of `level`."""
    from scipy import special

    return float(special.stdtrit(df, (1 + level) / 2))


def f_tail(statistic: float, df_above: float, df_below: float) -> float:
    from scipy import special

    return float(special.fdtrc(df_above, df_below, statistic))


def chi_square_tail(statistic: float, df: float) -> float:
    from scipy import special

    return float(special.chdtrc(df, statistic))
