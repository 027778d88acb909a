"""The numbers in running text, as pages write them and as teachers type them."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from sitegen.wording.notation import ENGLISH, Notation, current

_SPACES = "\xa0\u202f"
_APOSTROPHES = "'’"
_EITHER = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_PARTED_BY_SPACES = r"[1-9][0-9]{0,2}(?:[ \u2009][0-9]{3}(?![0-9]))++"


class Numeral(NamedTuple):
    text: str
    start: int
    is_negative: bool
    # Without sign or grouping, and with a point in any language: `12345.6`.
    digits: str
    is_percent: bool

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def size(self) -> float:
        return float(self.digits)

    @property
    def value(self) -> float:
        return -self.size if self.is_negative else self.size

    @property
    def decimals(self) -> int:
        return len(self.digits.partition(".")[2])

    @property
    def form(self) -> str:
        return self.digits + "%" * self.is_percent


def numerals_in(text: str) -> list[Numeral]:
    """In order, each as the course's language would read it."""
    return [_numeral(found) for found in _pattern(current()).finditer(text)]


def readings_in(text: str) -> Iterator[Numeral]:
    """With all else that a teacher may have meant: in German, `1.234` is two numbers."""
    notation = current()
    for numeral in numerals_in(text):
        yield numeral
        if notation.decimal == "," and (either := _EITHER.search(numeral.text)):
            whole, decimals = either[0][:-4], either[0][-3:]
            readings = (whole + decimals, f"{whole}.{decimals}")
            if numeral.digits in readings:
                yield numeral._replace(digits=readings[numeral.digits == readings[0]])
    if notation != ENGLISH:
        # An ordinary space may part two numbers, or the groups of one.
        yield from map(_numeral, _compiled(_PARTED_BY_SPACES, notation).finditer(text))


def forms_in(text: str) -> list[str]:
    return [numeral.form for numeral in readings_in(text)]


def _numeral(found: re.Match[str]) -> Numeral:
    digits = ".".join(filter(None, [re.sub("[^0-9]", "", found["whole"]), found["decimals"]]))
    return Numeral(found[0], found.start(), bool(found["sign"]), digits, "%" in found[0])


@cache
def _pattern(notation: Notation) -> re.Pattern[str]:
    wholes = ["[0-9]{1,3}(?:,[0-9]{3})++"]
    if notation.decimal == ",":
        # Grouped as in English, where it can be nothing else.
        wholes = [r"[1-9][0-9]{0,2}(?:(?:,[0-9]{3}){2,}+(?![0-9])|,[0-9]{3}(?=\.[0-9]))"]
    if notation != ENGLISH:
        marks = _SPACES + _APOSTROPHES + ("." if notation.decimal == "," else notation.group)
        group = f"[{marks}][0-9]{{{notation.group_size}}}"
        wholes.insert(0, f"[1-9][0-9]{{0,2}}(?:{group})*[{marks}][0-9]{{3}}(?![0-9])")
    return _compiled("|".join([*wholes, "[0-9]++"]), notation)


def _compiled(whole: str, notation: Notation) -> re.Pattern[str]:
    """A point is a decimal mark in any language, since code and calculators have it."""
    before, after = "", "%"
    if notation != ENGLISH:
        after = f"[ {_SPACES}]?%"
        before = f"(?:%[{_SPACES}]?)?" * notation.percent.startswith("%")
    return re.compile(
        rf"(?P<sign>(?<!\w)[-−])?{before}(?<![0-9.])(?P<whole>{whole})"
        rf"(?:[.{notation.decimal}](?P<decimals>[0-9]+))?(?:{after})?"
    )
