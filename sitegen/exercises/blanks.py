"""What is written between `[[` and `]]`: a number, some words, or a list to pick from."""

import re
from dataclasses import dataclass

from sitegen.problems import SitegenError
from sitegen.wording.notation import current

# Signs inside these belong to a value, a formula, a string or a call, and separate nothing.
_ENCLOSED = r"""\{\{.*?\}\}|\$[^$\s](?:[^$]*[^$\s])?\$(?!\d)|"[^"]*"|\([^()]*\)"""
_NUMBER = re.compile(r"[-−+]?(?:\d+\.?\d*|\.\d+) ?%?")
_VALUE = re.compile(r"\{\{((?:(?!\}\}).)*)\}\}")
_EXPRESSION = re.compile(r"[A-Za-z_]\w+(?:\.[a-z_]\w+|\()")


@dataclass(frozen=True)
class NumberBlank:
    source: str
    tolerance: str | None


@dataclass(frozen=True)
class WordsBlank:
    right: tuple[str, ...]


@dataclass(frozen=True)
class Entry:
    text: str
    starred: bool
    condition: str | None


@dataclass(frozen=True)
class ListBlank:
    entries: tuple[Entry, ...]


def read_blank(source: str) -> NumberBlank | WordsBlank | ListBlank:
    source = " ".join(source.replace(r"\|", "|").split())
    if _NUMBER.fullmatch(with_point := source.replace(current().decimal, ".")):
        return NumberBlank(with_point, None)
    if source.startswith("="):
        expression, *tolerance = _split(source.removeprefix("="), r"±|\+/?- ", most=1)
        return NumberBlank(expression, tolerance[0] if tolerance else None)
    pieces = _split(source, r"\|")
    if len(pieces) == 1:
        pieces = _split(source, ";")
        if _EXPRESSION.match(source):
            raise SitegenError(f'a computed blank starts with "=", as in [[ = {source[:60]} ]].')
        if any(len(_split(piece, " if ")) > 1 for piece in pieces):
            raise SitegenError("a list needs a second entry, as in [[ up if a > 0 | down ]].")
        blank: WordsBlank | ListBlank = WordsBlank(tuple(map(_unquoted, pieces)))
    else:
        blank = ListBlank(tuple(map(_entry, pieces)))
    if not all(pieces):
        raise SitegenError("this blank has an empty answer.")
    return blank


def lone_value(blank: WordsBlank) -> str | None:
    """The expression of `[[ {{ x }} ]]`, which may be a number and not a word."""
    found = _VALUE.fullmatch(blank.right[0]) if len(blank.right) == 1 else None
    return found[1] if found else None


def _entry(piece: str) -> Entry:
    text, *condition = _split(piece, " if ", most=1)
    starred = text.startswith("*") and not text.endswith("*")
    return Entry(_unquoted(text[starred:].strip()), starred, condition[0] if condition else None)


def _unquoted(text: str) -> str:
    return text[1:-1] if len(text) > 2 and text[0] == text[-1] == '"' else text


def _split(text: str, separator: str, most: int = -1) -> list[str]:
    pieces: list[str] = []
    done = 0
    for found in re.finditer(f"{_ENCLOSED}|(?P<separator>{separator})", text):
        if found["separator"] and len(pieces) != most:
            pieces.append(text[done : found.start()].strip())
            done = found.end()
    return [*pieces, text[done:].strip()]
