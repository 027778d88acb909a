"""The t, F and chi-squared distributions, as functions for a lesson's expressions."""

import math
from collections.abc import Callable

from sitegen.analysis.quantity import Quantity, Working, quantity
from sitegen.problems import SitegenError
from sitegen.stats import distributions


def t_quantile(p: float, df: float) -> Quantity:
    _check(df, p=p)
    working = Working(0.0, 1.0, df, abs(2 * p - 1), side=1 if p > 0.5 else -1)
    return quantity(distributions.t_quantile(p, df), "limit", None, working=working)


def t_cdf(t: float, df: float) -> Quantity:
    _check(df)
    return quantity(distributions.t_cdf(t, df), "cdf", None, working=Working(t, 1.0, df))


def f_quantile(p: float, df1: float, df2: float) -> float:
    _check(df1, df2, p=p)
    return distributions.f_quantile(p, df1, df2)


def f_cdf(f: float, df1: float, df2: float) -> float:
    _check(df1, df2)
    return distributions.f_cdf(f, df1, df2)


def chi_squared_quantile(p: float, df: float) -> float:
    _check(df, p=p)
    return distributions.chi_square_quantile(p, df)


def chi_squared_cdf(x: float, df: float) -> float:
    _check(df)
    return distributions.chi_square_cdf(x, df)


def _check(*degrees: float, p: float = 0.5) -> None:
    if not 0 < p < 1:
        raise SitegenError(f"a quantile needs a share between 0 and 1, such as 0.975, not {p:g}.")
    if not all(0 < df < math.inf for df in degrees):
        raise SitegenError("degrees of freedom must be above zero.")


FUNCTIONS: dict[str, Callable[..., float]] = {
    function.__name__: function
    for function in (t_quantile, t_cdf, f_quantile, f_cdf, chi_squared_quantile, chi_squared_cdf)
}
