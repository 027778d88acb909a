"""A number key as the value-and-margin pairs that quiz systems mark with."""

from decimal import Decimal
from typing import NamedTuple

from sitegen.exercises.keys import NumberKey, Range
from sitegen.wording.numbers import rounded


class Margin(NamedTuple):
    centre: Decimal
    reach: Decimal

    @classmethod
    def of(cls, span: Range, scale: float = 1) -> Margin:
        low, high = (_decimal(end) * _decimal(scale) for end in span)
        return cls((low + high) / 2, (high - low) / 2)

    @property
    def value(self) -> str:
        return _plain(self.centre)

    @property
    def tolerance(self) -> str:
        return _plain(self.reach)

    @property
    def low(self) -> str:
        return _plain(self.centre - self.reach)

    @property
    def high(self) -> str:
        return _plain(self.centre + self.reach)


def right_margins(key: NumberKey, scale: float = 1) -> list[Margin]:
    """Systems show the first as the right answer, so it is the key, rounded as was asked."""
    # A tolerance may be too tight to admit that, and then it has as few more decimals as will do.
    roundings = (rounded(key.answer, key.decimals + more) for more in range(12))
    value = next(filter(key.accepts, roundings), key.answer)
    home = min(key.right, key=lambda span: max(span.low - value, value - span.high))
    centre, factor = _decimal(value), _decimal(scale)
    reach = max(Decimal(0), min(centre - _decimal(home.low), _decimal(home.high) - centre))
    margins = [Margin(centre * factor, reach * factor)]
    # Work from rounded numbers makes a range lopsided, or adds another.
    margins += (
        Margin.of(span, scale / as_typed) for as_typed in key.plain_scales for span in key.right
    )
    return list(dict.fromkeys(margins))


def _decimal(value: float) -> Decimal:
    return Decimal(f"{value:.12g}")


def _plain(number: Decimal) -> str:
    """With no exponent, which not every importer reads."""
    return f"{number.normalize() + 0:f}"
