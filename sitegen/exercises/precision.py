"""What a number question asks for: an expression, and how closely it must be matched."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from sitegen.analysis.quantity import Quantity
from sitegen.exercises.keys import Range
from sitegen.expressions.scope import Scope
from sitegen.problems import SitegenError, in_option
from sitegen.wording import numbers, words

_FILTER = re.compile(r"\|\s*(decimals|figures|percent|round|p_value)\s*(?:\(([^()]*)\))?\s*$")
_PERCENTAGE = re.compile(r"([-−+]?[\d.]+) ?%")
MOST_DIGITS = 10


@dataclass(frozen=True)
class Request:
    source: str
    decimals: int | None = None
    figures: int | None = None
    tolerance: str | None = None
    unit: str | None = None
    as_percent: bool = False
    is_p: bool = False


@dataclass(frozen=True)
class Precision:
    # How the key is written, and how far off an answer may be.
    decimals: int
    reach: float
    # For the student; empty if the question states none.
    words: str


def without_filters(request: Request, scope: Scope) -> Request:
    """Read `| decimals(1)` and the like as options, so that the exact value is kept."""
    source = request.source.strip()
    if source.startswith("{{") and source.endswith("}}"):
        source = source[2:-2].strip()
    if typed := _PERCENTAGE.fullmatch(source):
        return replace(request, source=f"{typed[1]} / 100", as_percent=True)
    found = _FILTER.search(source)
    if found is None:
        return replace(request, source=source)
    # The filter itself knows which arguments it takes.
    scope.evaluate(source)
    digits = int(scope.number(found[2])) if (found[2] or "").strip() else None
    request = replace(request, source=source[: found.start()].strip())
    if found[1] == "figures":
        return replace(request, figures=digits, decimals=None)
    if found[1] == "p_value":
        return replace(request, is_p=True, decimals=request.decimals if digits is None else digits)
    if found[1] == "percent":
        request = replace(request, as_percent=True)
        return request if digits is None else replace(request, decimals=digits, figures=None)
    return replace(request, decimals=digits or 0, figures=None)


def precision_of(value: float, request: Request, scope: Scope) -> Precision:
    if request.decimals is not None and request.figures is not None:
        raise SitegenError('give "decimals" or "figures", not both.')
    if request.decimals is not None:
        decimals, asked = request.decimals, _to_decimals(request.decimals)
    elif request.figures is not None:
        decimals = decimals_for(value, request.figures)
        asked = "to " + words.count(request.figures, "significant figure")
    else:
        decimals, asked = _usual_decimals(value), ""
    if request.tolerance is None:
        return Precision(
            decimals if asked else _needed(value, decimals), half_unit(decimals), asked
        )
    with in_option("tolerance"):
        reach = _tolerance(request.tolerance, value, scope)
    if asked:
        return Precision(decimals, max(reach, half_unit(decimals)), asked)
    while decimals < 15 and half_unit(decimals) > max(reach, 1e-11 * abs(value)):
        decimals += 1
    return Precision(_needed(value, decimals), max(reach, 1e-11 * abs(value)), "")


def half_unit(decimals: int) -> float:
    return 0.5 * 10.0**-decimals


def decimals_for(value: float, figures: int) -> int:
    return figures - 1 - (math.floor(math.log10(abs(value))) if value else 0)


def to_two_figures(value: float, worked: Sequence[float]) -> Iterator[Range]:
    """With no precision stated 5.8 will do for 5.84, but 140 not for 135, nor 13 for 12.5."""
    decimals = decimals_for(value, 2)
    if decimals >= 0 and not math.isclose(numbers.rounded(value, decimals + 1), value):
        yield from (Range.around(numbers.rounded(a, decimals), 0) for a in (value, *worked))


def _usual_decimals(value: float) -> int:
    # A prediction of 1002.4 give or take 0.3, or a ratio of 1.004, has the figures it needs.
    is_level = isinstance(value, Quantity) and value.role in ("fitted", "mean", "ratio")
    return max(0, decimals_for(value, min(getattr(value, "figures", 3), 6) if is_level else 3))


def _needed(value: float, decimals: int) -> int:
    """Fewer decimals for an exact value, so that 4.5 is not written 4.50."""
    exact = (d for d in range(decimals) if math.isclose(numbers.rounded(value, d), value))
    return next(exact, decimals)


def _to_decimals(decimals: int) -> str:
    if decimals > 0:
        return "to " + words.count(decimals, "decimal place")
    return (
        f"to the nearest {numbers.grouped(10**-decimals)}"
        if decimals
        else "to the nearest whole number"
    )


def _tolerance(source: str, value: float, scope: Scope) -> float:
    share = _PERCENTAGE.fullmatch(source.strip())
    reach = scope.number(share[1]) / 100 * abs(value) if share else scope.number(source)
    if reach < 0:
        raise SitegenError("a tolerance cannot be negative.")
    return reach
