"""The marks with which a language writes numbers, and which language is being written now."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple


class Notation(NamedTuple):
    """Digits are always 0 to 9 and the minus sign is always "−", as they are in formulas."""

    decimal: str = "."
    group: str = ","
    # Of each group before the last three digits: 2 in India's 12,34,567.
    group_size: int = 3
    # "#" stands for the number, and "¤" for a sign such as $.
    percent: str = "#%"
    money: str = "¤#"


ENGLISH = Notation()
_current = ContextVar("notation", default=ENGLISH)


def current() -> Notation:
    return _current.get()


@contextmanager
def written_in(notation: Notation) -> Iterator[None]:
    """Holds for this thread only. Another thread or process has to be told."""
    with _current.set(notation):
        yield


def notation_of(language: str) -> Notation | None:
    """From Unicode's CLDR, or None if that does not know the language."""
    # These are most courses, and need not wait for Babel.
    if language.lower() in ("en", "en-gb", "en-us"):
        return ENGLISH
    from babel import Locale, UnknownLocaleError

    parts = language.split("-")
    # An unknown region or an extension leaves the language itself.
    for size in range(len(parts), 0, -1):
        try:
            locale = Locale.parse("_".join(parts[:size]))
        except ValueError, UnknownLocaleError:
            continue
        symbols = locale.number_symbols["latn"]
        percent, money = locale.percent_formats[None], locale.currency_formats["standard"]
        return Notation(
            symbols["decimal"],
            symbols["group"],
            locale.decimal_formats[None].grouping[1],
            _around(percent.prefix[0], percent.suffix[0]),
            _around(money.prefix[0], money.suffix[0]),
        )
    return None


def _around(before: str, after: str) -> str:
    """Less the marks of direction, since pages run from left to right."""
    return f"{before}#{after}".replace("\u200e", "").replace("\u200f", "")
