"""Shown numbers and users' names, written for maths mode."""

import re

from sitegen.wording.numbers import MINUS, SUPERSCRIPTS, UNDEFINED

_ESCAPES = str.maketrans(
    {sign: "\\" + sign for sign in "{}$%&#_"}
    # Look-alikes, since text mode has no dependable command for these.
    | {"\\": "∖", "^": "ˆ", "~": "∼", "\n": " "}
)
# Maths mode would take these marks of grouping for a letter or a prime.
_SPACING = re.compile("[\xa0\u202f'’]")
_FROM_SUPERSCRIPTS = {raised: plain for plain, raised in SUPERSCRIPTS.items()}


def text(words: str) -> str:
    return rf"\text{{{words.translate(_ESCAPES)}}}"


def number(shown: str) -> str:
    if shown == UNDEFINED:
        return text(shown)
    shown = _SPACING.sub(lambda mark: text(mark[0]), shown)
    shown = re.sub(
        r" × 10(\S+)",
        lambda power: rf" \times 10^{{{power[1].translate(_FROM_SUPERSCRIPTS)}}}",
        shown,
    )
    return shown.replace(MINUS, "-").replace(",", "{,}").replace("%", r"\%")
