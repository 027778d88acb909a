"""A column's cells as categories, with one spelling for each."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sitegen.data.info import Spellings
from sitegen.data.origin import quoted
from sitegen.wording.words import count

_GAPS = frozenset({"", "NA", "N/A", "n/a", "#N/A", "#NULL!", "NaN", "nan", "<NA>", "."})
_LONGEST_CODE = 6


@dataclass(frozen=True)
class Categories:
    levels: tuple[str, ...]
    # Each row's place among the levels, or NaN for a gap.
    places: NDArray[np.float64]
    # A sentence on spellings, if any differ only in capitals or spaces. It holds no cell.
    note: str = ""


def categories_of(
    name: str,
    cells: NDArray[np.object_],
    missing: Collection[str],
    spellings: Spellings | None,
    order: Sequence[str] = (),
) -> Categories:
    """Levels come in `order`, and otherwise by number and then by alphabet."""
    uses = Counter(cells)
    alike = defaultdict(list)
    for cell in sorted(
        uses.keys() - _GAPS - set(missing), key=lambda c: (-uses[c], c[1:] < "a", c)
    ):
        alike[cell if spellings == "keep" else _folded(cell)].append(cell)
    usual: dict[str, str] = {}
    codes = 0
    for same in alike.values():
        is_code = spellings is None and len(same) > 1 and _are_codes(same)
        usual |= {cell: cell if is_code else same[0] for cell in same}
        codes += is_code
    given = {level: place for place, level in enumerate(order)}
    levels = sorted(set(usual.values()), key=lambda level: (given.get(level, 0), *_rank(level)))
    place_of = {level: place for place, level in enumerate(levels)}
    places = dict.fromkeys(uses, np.nan) | {cell: place_of[level] for cell, level in usual.items()}
    values = np.fromiter(map(places.__getitem__, cells), float, len(cells))
    return Categories(tuple(levels), values, _note(name, len(usual), len(levels), codes))


def level_named(name: str, levels: Iterable[str]) -> str | None:
    """The level that someone means by a name, whichever of its spellings they typed."""
    same = [level for level in levels if _folded(level) == _folded(name)]
    if name in same:
        return name
    return same[0] if len(same) == 1 and not _are_codes([name, *same]) else None


def _folded(cell: str) -> str:
    return " ".join(cell.casefold().split())


def _are_codes(spellings: list[str]) -> bool:
    """`AA` and `Aa` are genotypes, and so are `AABB` and `AaBb`, which no typist would make."""
    word = _folded(spellings[0])
    if sum(map(str.isalpha, word)) <= 2:
        return word != "no" and len({" ".join(cell.split()) for cell in spellings}) > 1
    typed = (word, word.upper(), word.title(), word.capitalize())
    is_doubled = len(word) % 2 == 0 and word[::2] == word[1::2]
    return is_doubled or (len(word) <= _LONGEST_CODE and any(s not in typed for s in spellings))


def _rank(level: str) -> tuple[float, str, str]:
    is_number = level.isascii() and level.removeprefix("-").replace(".", "", 1).isdigit()
    return float(level) if is_number else np.inf, level.casefold(), level


def _note(name: str, spellings: int, levels: int, codes: int) -> str:
    if levels < spellings:
        return (
            f"In {quoted(name)}, spellings that differ only in capitals or spaces were joined, "
            f"which makes {count(levels, 'category', 'categories')} of {spellings:,} spellings."
        )
    if codes:
        return (
            f"In {quoted(name)}, short codes that differ only in capitals were kept apart. "
            'The setting spellings = "join" joins them.'
        )
    return ""
