"""The functions and filters that every expression has."""

import math
import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from sitegen.problems import SitegenError
from sitegen.stats import distributions
from sitegen.wording import numbers
from sitegen.wording.numbers import Formatted


def _sqrt(value: float) -> float:
    if value < 0:
        raise SitegenError(f"{numbers.show(value)} has no square root.")
    return math.sqrt(value)


def _log(value: float, base: float = math.e) -> float:
    if value <= 0:
        raise SitegenError(f"{numbers.show(value)} has no logarithm.")
    if abs(value - 1) < 1e-15:
        return 0.0
    return math.log10(value) if base == 10 else math.log(value, base)


def _places(count: object, least: int = 0) -> int:
    if not isinstance(count, int) or not least <= count <= 15:
        raise SitegenError(f"the number of digits must be a whole number from {least} to 15.")
    return count


def _round(value: float, decimals: int = 0) -> float:
    rounded = numbers.rounded(value, _places(decimals, -15))
    if not rounded and is_p_value(value):
        return Formatted(0.0, partial(numbers.p_value, value, decimals), decimals)
    return numbers.Precise(rounded, 15)


def is_p_value(value: object) -> bool:
    return getattr(value, "role", "") == "p"


def _p_value(value: float | None, decimals: int | None = None) -> Formatted | None:
    if value is None:
        return None
    if not 0 <= value <= 1:
        raise SitegenError(f"a p-value is from 0 to 1, and this is {numbers.show(value)}.")
    write = partial(numbers.p_value, value, None if decimals is None else _places(decimals, 1))
    places = numbers.decimals_in(text := write())
    return Formatted(value if "<" in text else numbers.rounded(value, places), write, places)


def _decimals(value: float | None, count: int) -> Formatted | None:
    if value is None:
        return None
    if is_p_value(value) and not numbers.rounded(value, _places(count)):
        return _p_value(value, count or None)
    return _fixed(value, _places(count))


def _fixed(value: float, places: int) -> Formatted:
    return Formatted(numbers.rounded(value, places), partial(numbers.fixed, value, places), places)


def _figures(value: float | None, count: int) -> Formatted | None:
    """Unlike the default, this rounds whole-number digits too: 12,345 to two is 12,000."""
    if not value:
        return _decimals(value, 0)
    return _fixed(value, _places(count, 1) - 1 - math.floor(math.log10(abs(value))))


def _percent(value: float | None, decimals: int | None = None) -> Formatted | None:
    if value is None:
        return None
    write = partial(numbers.percent, value, None if decimals is None else _places(decimals))
    places = numbers.decimals_in(write()) + 2
    return Formatted(numbers.rounded(value, places), write, places)


COMPARISONS: dict[str, Callable[..., Any]] = {
    "eq": operator.eq, "ne": operator.ne, "lt": operator.lt,
    "lteq": operator.le, "gt": operator.gt, "gteq": operator.ge,
}  # fmt: skip

FUNCTIONS: dict[str, Callable[..., object]] = {
    "abs": abs,
    "exp": math.exp,
    "log": _log,
    "max": max,
    "min": min,
    "normal_cdf": distributions.normal_cdf,
    "normal_quantile": lambda share: float(distributions.normal_quantile(share)),
    "round": _round,
    "sqrt": _sqrt,
}

FILTERS: dict[str, Callable[..., object]] = {
    "abs": abs,
    "decimals": _decimals,
    "figures": _figures,
    "length": len,
    "lower": str.lower,
    "p_value": _p_value,
    "percent": _percent,
    "round": _round,
}
