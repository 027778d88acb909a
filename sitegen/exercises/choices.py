"""Which choices are right, and an order for them that does not tell."""

import re
from collections.abc import Sequence

from sitegen.problems import SitegenError
from sitegen.wording.numerals import numerals_in

_CATCH_ALL = re.compile(
    r"(both|neither|(all|none) of|(we |you |one )?(cannot|can.t) (tell|say|be (told|determined)))\b"
)

SortKey = tuple[bool, list[str | float]]


def sort_key(text: str) -> SortKey:
    """Alphabetical, with numbers by size, and "none of these" last."""
    folded = text.casefold().strip()
    pieces: list[str | float] = []
    done = 0
    for numeral in numerals_in(folded):
        pieces += [folded[done : numeral.start], numeral.value]
        done = numeral.end
    return bool(_CATCH_ALL.match(folded)), [*pieces, folded[done:]]


def right_choices(marks: Sequence[bool | None], *, several: bool, how: str) -> list[bool]:
    """A mark of None is right when no other is. `how` tells the teacher how to mark one."""
    if len(marks) < 2:
        raise SitegenError("there must be at least two choices.")
    right = [mark if mark is not None else not any(marks) for mark in marks]
    if not any(right):
        raise SitegenError(f"no choice is right. {how}")
    if sum(right) > 1 and not several:
        raise SitegenError(f"{sum(right)} choices are right, but only one can be picked. {how}")
    return right


def refuse_repeats(texts: Sequence[str]) -> None:
    seen: set[str] = set()
    for text in filter(None, texts):
        if text in seen:
            raise SitegenError(f'two choices both read "{text[:60]}".')
        seen.add(text)
