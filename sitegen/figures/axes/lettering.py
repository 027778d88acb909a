"""The room that text needs, estimated from its characters so that no font has to be read."""

import re
import unicodedata
from functools import lru_cache

# Nothing longer could be shown, so nothing longer is measured.
_LONGEST = 400
_NOT_XML = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def text_width(text: str, size: float) -> float:
    return size * sum(map(_ems, text))


def printable(text: str, longest: int | None = _LONGEST) -> str:
    """On one line, and without the characters that XML cannot hold."""
    words = " ".join(text[:longest].split())
    return _NOT_XML.sub("", words)


def shorten(text: str, room: float, size: float) -> str:
    """Cut from the middle, since the end often holds a unit or tells two names apart."""
    text = printable(text)
    if text_width(text, size) <= room:
        return text
    room -= text_width("…", size)
    end = _start_that_fits(text[::-1], room / 3, size)[::-1]
    start = _start_that_fits(text, room - text_width(end, size), size)
    return f"{start.rstrip()}…{end.lstrip()}"


def wrap(text: str, room: float, size: float) -> list[str]:
    """One line, or two."""
    text = printable(text)
    first = _start_that_fits(text, room, size)
    if first == text:
        return [text]
    space = text.rfind(" ", 0, len(first) + 1)
    # A word is broken only if that saves much of the text from being cut.
    if space > len(first) // 2 or (space > 0 and text_width(text[space + 1 :], size) <= room):
        first = text[:space]
    return [first, shorten(text[len(first) :], room, size)]


def _start_that_fits(text: str, room: float, size: float) -> str:
    for length, character in enumerate(text):
        room -= size * _ems(character)
        if room < 0:
            return text[:length]
    return text


@lru_cache(maxsize=4096)
def _ems(character: str) -> float:
    """A little over the width in the label face; generous for what another face must draw."""
    if unicodedata.combining(character):
        return 0
    if character in " .,:;'’!|iljI":
        return 0.27
    if character in '()[]ftr-/"':
        return 0.37
    if character in "mwMW%@&":
        return 0.87
    if unicodedata.east_asian_width(character) in "WF" or character in "…—":
        return 1.25 if character > "\uffff" else 1.0
    if character.isascii() or character == "−":
        return 0.66 if character.isupper() else 0.54
    return 0.8 if character.isupper() else 0.66
