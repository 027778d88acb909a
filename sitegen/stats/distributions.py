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
    return t_quantile((1 + level) / 2, df)


def t_cdf(t: float, df: float) -> float:
    from scipy import special

    return float(special.stdtr(df, t))


def t_quantile(share: float, df: float) -> float:
    from scipy import special

    return float(special.stdtrit(df, share))


def f_cdf(statistic: float, df_above: float, df_below: float) -> float:
    from scipy import special

    return float(special.fdtr(df_above, df_below, max(statistic, 0.0)))


def f_quantile(share: float, df_above: float, df_below: float) -> float:
    from scipy import special

    return float(special.fdtri(df_above, df_below, share))


def chi_square_cdf(statistic: float, df: float) -> float:
    from scipy import special

    return float(special.chdtr(df, max(statistic, 0.0)))


def chi_square_quantile(share: float, df: float) -> float:
    from scipy import special

    return 2 * float(special.gammaincinv(df / 2, share))


def f_tail(statistic: float, df_above: float, df_below: float) -> float:
    from scipy import special

    if math.isinf(df_below):
        return chi_square_tail(statistic * df_above, df_above)
    return float(special.fdtrc(df_above, df_below, statistic))


def chi_square_tail(statistic: float, df: float) -> float:
    from scipy import special

    return float(special.chdtrc(df, statistic))
