"""Numbers as text: a real minus sign, halves rounded up, and never `-0` or `nan`.

Every number for a reader is written here, in the current notation. templates/scripts/numbers has
the same rules for the browser.
"""

import math
import re
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import Self, SupportsFloat

from sitegen.wording.notation import current

UNDEFINED = "undefined"
MINUS = "−"
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_EXACT = Context(prec=400, rounding=ROUND_HALF_UP)


LEAST_P = 1e-4


class Precise(float):
    """A number that needs at least `figures` significant figures, such as a coefficient."""

    figures: int

    def __new__(cls, value: float, figures: int = 3) -> Self:
        number = super().__new__(cls, value)
        number.figures = figures
        return number


class Formatted(float):
    """A number that has been rounded for show, with a way to write it in any notation."""

    write: Callable[[], str]
    decimals: int

    def __new__(cls, value: float, write: Callable[[], str] = str, decimals: int = 0) -> Self:
        number = super().__new__(cls, value)
        number.write, number.decimals = write, decimals
        return number


def defined(value: float | None) -> float | None:
    """A plain float for strict JSON, or None."""
    return float(value) + 0.0 if value is not None and math.isfinite(value) else None


def show(value: float | None, figures: int = 3) -> str:
    """Significant figures, keeping whole-number digits. An exact 4.5 is not padded to 4.50."""
    if isinstance(value, Formatted):
        return value.write()
    if value is None or not math.isfinite(value):
        return UNDEFINED
    number = _to_figures(value, figures)
    if number and not -6 < number.adjusted() < 15:
        power = number.adjusted()
        return f"{digits(number.scaleb(-power, _EXACT))} × {ten_to(power)}"
    return digits(number)


def as_shown(value: float, figures: int = 3) -> float:
    """The number that a reader copies from `show`."""
    if isinstance(value, Formatted) or not math.isfinite(value):
        return float(value)
    return float(_to_figures(value, figures))


def fixed(value: float | None, decimals: int) -> str:
    if value is None or not math.isfinite(value):
        return UNDEFINED
    return digits(_to_decimals(_decimal(value), decimals))


def plain(value: float, decimals: int) -> str:
    """The digits of `fixed`, for a program: `-12345.6` in any language."""
    return f"{_to_decimals(_decimal(value), decimals):zf}"


def grouped(count: SupportsFloat) -> str:
    """A count, which is never a year. Only a comma parts four digits: 1,200, but 1200 in Spain."""
    return digits(Decimal(round(float(count))), always_grouped=current().group == ",")


def rounded(value: float, decimals: int) -> float:
    """The number that a reader copies from `fixed`."""
    return float(_to_decimals(_decimal(value), decimals)) + 0.0


def exact(value: float | None) -> str:
    """A value from a user's table, with all its digits."""
    return show(value, 12)


def percent(value: float | None, decimals: int | None = None) -> str:
    """A share as a percentage. One just short of the whole never shows as 100% by default."""
    if value is None or not math.isfinite(value):
        return UNDEFINED
    if decimals is not None:
        return with_percent(fixed(100 * value, decimals))
    figures = 3
    while value < 1 and figures < 9 and as_shown(100 * value, figures) >= 100:
        figures += 1
    return with_percent(show(100 * value, figures))


def with_percent(shown: str) -> str:
    return _placed(shown, current().percent)


def with_currency(shown: str, sign: str) -> str:
    return _placed(shown, current().money.replace("¤", sign))


def _placed(shown: str, pattern: str) -> str:
    size = shown.lstrip(MINUS + "+")
    return shown.removesuffix(size) + pattern.replace("#", size)


def ten_to(power: int) -> str:
    return "10" + str(power).translate(SUPERSCRIPTS)


def decimals_in(shown: str) -> int:
    found = re.search(re.escape(current().decimal) + "([0-9]+)", shown)
    return len(found[1]) if found else 0


def with_decimal_mark(code: str) -> str:
    """Numbers as a program has them, such as the 2.5 of `x / 2.5`, for a reader."""
    return re.sub(r"(?<=[0-9])\.(?=[0-9])", current().decimal, code)


def roughly(ratio: float) -> str:
    """A ratio that is only an estimate: to the nearest half below 3, and then to one figure."""
    if not math.isfinite(ratio):
        return UNDEFINED
    if ratio < 3:
        return show(rounded(2 * ratio, 0) / 2)
    return show(rounded(ratio, -_decimal(ratio).adjusted()))


def p_value(value: float | None, decimals: int | None = None) -> str:
    """Never zero, which no p-value is: `0.032`, or `< 0.0001`."""
    places = 4 if decimals is None else max(decimals, 1)
    if value is not None and value < 10.0**-places:
        return f"< {fixed(10.0**-places, places)}"
    return show(defined(value), 2) if decimals is None else fixed(value, places)


def _decimal(value: float) -> Decimal:
    # Fifteen digits hide binary noise, so 2.675 rounds up as it does on paper.
    return Decimal(f"{value:.15g}")


def _to_decimals(number: Decimal, decimals: int) -> Decimal:
    # Subtraction enlarges the noise: 1022 − 1017.85 falls short of 4.15, but is still a half.
    cleaned = number.quantize(Decimal(1).scaleb(-decimals - 9), context=_EXACT)
    return cleaned.quantize(Decimal(1).scaleb(-decimals), context=_EXACT)


def _to_figures(value: float, figures: int) -> Decimal:
    if isinstance(value, Precise):
        figures = max(figures, value.figures)
    number = _decimal(value)
    if not number:
        return Decimal(0)

    def places(of: Decimal) -> int:
        needed = figures - 1 - of.adjusted()
        return max(0, needed) if of.adjusted() < 15 else needed

    # The second rounding is for 9.996, which gains a whole digit in the first.
    near = _to_decimals(number, places(_to_decimals(number, places(number))))
    is_exact = abs(near - number) <= abs(number) * Decimal("1e-9")
    return near.normalize(_EXACT) if is_exact else near


def digits(number: Decimal, *, always_grouped: bool = False) -> str:
    """Grouping otherwise starts at five digits, so that years look like years."""
    notation = current()
    whole, _, fraction = f"{number.copy_abs():f}".partition(".")
    if len(whole) > (3 if always_grouped else 4):
        for end in range(len(whole) - 3, 0, -notation.group_size):
            whole = whole[:end] + notation.group + whole[end:]
    return MINUS * (number < 0) + whole + (fraction and notation.decimal + fraction)
