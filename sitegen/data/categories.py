"""A column's cells as categories, with one spelling for each."""

import itertools
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from sitegen.data.info import Spellings
from sitegen.data.origin import quoted
from sitegen.problems import SitegenError, closest, in_option
from sitegen.wording.numbers import grouped
from sitegen.wording.words import count

_GAPS = frozenset({"", "NA", "N/A", "n/a", "#N/A", "#NULL!", "NaN", "nan", "<NA>", "."})
_LONGEST_CODE = 6
_POINT_NOUGHT = re.compile(r"-?[0-9]+\.0+")

Distinct = tuple[NDArray[np.intp], list[str]]
"""Each row's place in a list of a column's different cells, and that list."""


@dataclass(frozen=True)
class Categories:
    levels: tuple[str, ...]
    # Each row's place among the levels, or NaN for a gap.
    places: NDArray[np.float64]
    # A sentence on spellings, if any differ only in capitals or spaces. It holds no cell.
    note: str = ""
    # The level that each code stands for.
    names: Mapping[str, str] = field(default_factory=dict)

    def arranged(self, order: Sequence[str], names: Mapping[str, str]) -> Categories:
        """With names for codes, and with the levels in `order` first."""
        named = _matched("names", names, self.levels, {})
        renamed = [names[named[level]] if level in named else level for level in self.levels]
        listed = _matched("levels", order, renamed, names)
        levels = list(dict.fromkeys([*listed, *renamed]))
        place_of = {level: place for place, level in enumerate(levels)}
        moved = np.array([*map(place_of.__getitem__, renamed), np.nan])
        places = moved[np.nan_to_num(self.places, nan=-1).astype(np.intp)]
        return Categories(tuple(levels), places, self.note, names)


def distinct(cells: NDArray[np.object_]) -> Distinct:
    places = defaultdict[str, int](itertools.count().__next__)
    return np.fromiter(map(places.__getitem__, cells), np.intp, len(cells)), list(places)


def categories_of(
    name: str,
    found: Distinct,
    missing: Collection[str],
    spellings: Spellings | None,
    order: Sequence[str] = (),
) -> Categories:
    """Levels come in `order`, and otherwise by number and then by alphabet."""
    codes, cells = found[0], [_whole(cell) for cell in found[1]]
    uses = Counter[str]()
    for cell, times in zip(cells, np.bincount(codes, minlength=len(cells)).tolist(), strict=True):
        uses[cell] += times
    alike = defaultdict(list)
    present = (+uses).keys() - _GAPS - set(map(_whole, missing))
    for cell in sorted(present, key=lambda c: (-uses[c], c[1:] < "a", c)):
        alike[cell if spellings == "keep" else _folded(cell)].append(cell)
    usual: dict[str, str] = {}
    kept_apart = 0
    for same in alike.values():
        is_code = spellings is None and len(same) > 1 and _are_codes(same)
        usual |= {cell: cell if is_code else same[0] for cell in same}
        kept_apart += is_code
    given = {level: place for place, level in enumerate(dict.fromkeys(map(_whole, order)))}
    levels = sorted(set(usual.values()), key=lambda level: (given.get(level, 0), *_rank(level)))
    place_of = {level: place for place, level in enumerate(levels)}
    places = np.array([place_of[usual[cell]] if cell in usual else np.nan for cell in cells], float)
    return Categories(
        tuple(levels), places[codes], _note(name, len(usual), len(levels), kept_apart)
    )


def level_named(name: str, levels: Iterable[str], names: Mapping[str, str] = {}) -> str | None:
    """The level that someone means by a name or a code, whichever of its spellings they typed."""
    name = _whole(name)
    same = [level for level in levels if _folded(level) == _folded(name)]
    if name in same:
        return name
    if name in names:
        return level_named(names[name], levels)
    return same[0] if len(same) == 1 and not _are_codes([name, *same]) else None


def _matched(
    option: str, typed: Iterable[str], levels: Sequence[str], names: Mapping[str, str]
) -> dict[str, str]:
    """Each typed name by its level. One with no rows is a slip only if some level is left over."""
    exact = set(levels)
    pairs = [(name if name in exact else level_named(name, levels, names), name) for name in typed]
    found = {level: name for level, name in pairs if level is not None}
    left = [level for level in levels if level not in found]
    for name in (name for level, name in pairs if level is None and left):
        with in_option(option):
            raise SitegenError(f"no row has {quoted(name)}.{closest(name, left)}")
    return found


def _whole(cell: str) -> str:
    """Programs write 4.0 for 4 once a column has a gap."""
    return cell.partition(".")[0] if cell[-1:] == "0" and _POINT_NOUGHT.fullmatch(cell) else cell


def _folded(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", cell).casefold().split())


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
            f"which makes {count(levels, 'category', 'categories')} of {grouped(spellings)} "
            "spellings."
        )
    if codes:
        return (
            f"In {quoted(name)}, short codes that differ only in capitals were kept apart. "
            'The setting spellings = "join" joins them.'
        )
    return ""
