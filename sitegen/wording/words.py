"""Plurals, lists and units in running text."""

import re
from collections.abc import Iterable

from sitegen.wording.notation import current
from sitegen.wording.numbers import grouped, with_currency, with_percent

_CURRENCIES = frozenset("$£€¥₹")
_MULTIPLES = ("hundreds", "thousands", "millions", "billions")
_IRREGULAR = {"feet": "foot", "inches": "inch", "people": "person", "centuries": "century"}


def count(number: int, noun: str, plural: str | None = None) -> str:
    """`1 row`, `1,200 rows`."""
    return f"1 {noun}" if number == 1 else f"{grouped(number)} {plural or noun + 's'}"


def listing(items: Iterable[str], most: int | None = None, joiner: str = "and") -> str:
    """`a, b and c`, or with `most=2`, `a, b and 5 more`."""
    names = list(items)
    if most is not None and len(names) > most + 1:
        names = [*names[:most], f"{grouped(len(names) - most)} more"]
    if len(names) < 2:
        return "".join(names)
    return f"{_separator(names).join(names[:-1])} {joiner} {names[-1]}"


def separated(items: Iterable[str]) -> str:
    """`1.5, 2`, or among decimal commas, `1,5; 2`."""
    names = list(items)
    return _separator(names).join(names)


def _separator(names: list[str]) -> str:
    has_commas = current().decimal == "," and any(re.search("[0-9],[0-9]", name) for name in names)
    return "; " if has_commas else ", "


def amount(number: str, unit: str) -> str:
    """A shown number with its unit: `3 years`, `1 year`, `$20`, `15%`."""
    if unit in _CURRENCIES:
        return with_currency(number, unit)
    if unit == "%":
        return with_percent(number)
    if unit in ("", "°"):
        return number + unit
    if re.match("10[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]", unit):
        return f"{number} × {unit}"
    if unit in _MULTIPLES:
        return f"{number} {singular(unit)}"
    return f"{number} {singular(unit) if number.lstrip('−') == '1' else unit}"


def singular(unit: str) -> str:
    """One of a spelt-out unit: `days` and `miles per gallon` change, and `ms` does not."""
    words = unit.split(" ")
    for place, word in enumerate(words):
        if word in ("per", "a", "of"):
            break
        if word in _IRREGULAR or (len(word) > 3 and word.islower() and _is_plural(word)):
            words[place] = _IRREGULAR.get(word, word[:-1])
            break
    return " ".join(words)


def capitalised(text: str) -> str:
    """Start a sentence, leaving alone a name such as `pH`, `x` or `life_span`."""
    word = text.partition(" ")[0].rstrip(",:").replace("'", "").replace("’", "")
    is_plain = len(word) > 1 and word.isascii() and word.isalpha() and word.islower()
    return text[0].upper() + text[1:] if is_plain else text


def _is_plural(word: str) -> bool:
    return word.endswith("s") and not word.endswith(("ss", "us", "is", "/s"))
