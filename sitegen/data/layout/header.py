"""Where the column names are, among titles, comments, export details and units."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property

import numpy as np

from sitegen.data import limits
from sitegen.data.cells import UNIT, VALUES, Kind, kind_of, tidy
from sitegen.data.layout.aligned import names_over
from sitegen.data.layout.comments import SIGN
from sitegen.data.layout.grid import Grid, Records
from sitegen.data.origin import Origin
from sitegen.problems import SitegenError
from sitegen.wording.words import count

_LEADING_SIGN = re.compile(rf"^{SIGN}\s*")
_UNIT = re.compile(
    r"""[(\[].*[)\]] | .*[°%$£€²³µμΩ].* | [-–—] | 1?[a-zA-Z]{0,4}[/^*·][-\w/^*·]{1,8}
    |"""
    + UNIT,
    re.VERBOSE,
)
_SAMPLE = 24
FOOTNOTE_LINES = 100


@dataclass(frozen=True)
class Header:
    record: int | None
    names: list[str]
    units: list[str]
    # The data begin at this record, or at the next that is not blank.
    end: int
    numeric: frozenset[int]
    # The cells of each line of a header that has several, as a survey's export has, by record.
    further: Mapping[int, list[str]] = field(default_factory=dict)

    def other_names(self, position: int) -> list[str]:
        """What else a column may be asked for by."""
        names = [line[position] for line in self.further.values() if position < len(line)]
        return names + [_LEADING_SIGN.sub("", name) for name in self.names[:1] if position == 0]


def spread(records: Records, size: int) -> Records:
    """At most `size` records, evenly spaced, with the first and the last."""
    if len(records) <= size:
        return records
    return records[np.arange(size) * (len(records) - 1) // (size - 1)]


class HeaderSearch:
    """Learns from the table's body which columns hold numbers, and looks for words above them."""

    def __init__(self, grid: Grid, records: Records, origin: Origin) -> None:
        self._grid, self._records, self._origin = grid, records, origin
        self._cells = cache(lambda record: [tidy(cell) for cell in grid.record(record)])
        self._kinds = cache(lambda record: [self._kind(cell) for cell in self._cells(record)])
        settings = origin.settings
        below = max(settings.header_line or 0, (settings.first_line or 1) - 1)
        self._body = self._from(below)
        self._numeric = self._numeric_columns(self._body)

    def find(self) -> Header:
        settings = self._origin.settings
        line, first = settings.header_line, (settings.first_line or 1) - 1
        if line == 0:
            return Header(None, [], [], first, self._numeric)
        if line is not None and (line > len(self._grid) or line - 1 not in self._records):
            raise self._origin.error(f"header_line is {line}, but the table has no such line.")
        record, *further = self._guess() if line is None else [line - 1]
        if (names := self._names(record)) is None:
            raise self._misaligned(record)
        further = [other for other in further if not first or other < first]
        last, units = max([record, *further]), []
        for below in self._from(last + 1)[:1].tolist():
            if self._is_units(below) and first != below:
                last, units = below, [cell.strip("()[] ") for cell in self._names(below) or ()]
        others = {other: self._cells(other) for other in further}
        return Header(record, names, units, max(last + 1, first), self._numeric, others)

    def _from(self, record: int) -> Records:
        return self._records[np.searchsorted(self._records, np.int32(record)) :]

    def _kind(self, cell: str) -> Kind:
        return Kind.MISSING if cell in self._origin.settings.missing else kind_of(cell)

    def _numeric_columns(self, records: Records) -> frozenset[int]:
        sample = spread(records[len(records) // 4 :], _SAMPLE).tolist()
        rows = [self._kinds(r) for r in sample if not self._grid.is_comment(r)]
        rows = [row for row in rows if Kind.NUMBER in row or Kind.DATE in row]
        widths = Counter(map(len, rows))
        rows = [row for row in rows if widths[len(row)] == max(widths.values())]
        values = Counter(c for row in rows for c, kind in enumerate(row) if kind in VALUES)
        words = Counter(c for row in rows for c, kind in enumerate(row) if kind is Kind.WORD)
        return frozenset(column for column in values if values[column] >= words[column])

    def _over_numbers(self, record: int, *kinds: Kind) -> list[str]:
        """The record's cells of these kinds that stand in number columns."""
        cells = enumerate(zip(self._cells(record), self._kinds(record), strict=True))
        return [cell for c, (cell, kind) in cells if kind in kinds and c in self._numeric]

    def _is_data(self, record: int, least: int) -> bool:
        """Whether its number columns have no words, and at least so many values."""
        if self._grid.is_comment(record) or self._over_numbers(record, Kind.WORD):
            return False
        return len(self._over_numbers(record, *VALUES)) >= least

    def _top(self) -> tuple[list[int], int]:
        """The records above the first that is plainly data, and that record."""
        top = self._records[: limits.PREAMBLE + 1].tolist()
        for place, record in enumerate(top):
            if self._is_data(record, least=len(self._numeric) // 2 + 1):
                return top[:place], record
        return top, top[0]

    def _guess(self) -> list[int]:
        """The record that has the names, then any others of the header."""
        above, first = self._top()
        lines = [record for record in above if not self._grid.is_comment(record)]
        if not self._numeric:
            most = Counter(map(self._filled, lines)).most_common(1)
            return [next((record for record in lines if self._filled(record) >= most[0][0]), first)]
        width = max(self._numeric) + 1
        wide = [record for record in lines if self._names_most(record, width)]
        if worded := [record for record in wide if self._is_all_names(record)]:
            # Words below rows of data, however full of gaps those are, are never the header.
            data = (r for r in lines if r > worded[0] and self._is_data(r, least=1))
            limit = next(data, len(self._grid))
            return self._among([record for record in worded if record < limit], lines)
        if len(wide) == 1 or (wide and wide[0] == self._records[0]):
            return wide[:1]
        if self._names_years(first):
            return [first]
        # numpy and many instruments write the names in a comment.
        signed = [r for r in above if self._grid.comments.is_signed(self._grid.line(r))]
        if named := [record for record in signed if self._comment_names(record)]:
            has_units = named[-1] - 1 in named and self._is_units(named[-1])
            return [named[-1] - has_units]
        if not wide and len(lines) == 1 and (self._filled(lines[0]) > 1 or width == 1):
            return lines
        if (later := self._below_details(first, width)) is not None:
            return [later]
        if signed:
            raise self._misaligned(signed[-1])
        raise self._origin.error(
            "this line looks like data, and no line above it clearly names the columns. If the "
            f"table has no names, {self._origin.setting('header_line', 0)}; otherwise set it to "
            "the line that has them.",
            first,
        )

    def _below_details(self, first: int, width: int) -> int | None:
        """In a table of names and values, export details such as `Rate,100` look like data."""
        for record in self._from(first)[:30].tolist():
            if self._names_most(record, width) and self._is_all_names(record):
                is_apart = record - 1 not in self._records[: limits.PREAMBLE + 30]
                return record if is_apart or self._filled(record) > 2 else None
            if self._filled(record) > 2 or self._kinds(record)[0] is not Kind.WORD:
                return None
        return None

    def _filled(self, record: int) -> int:
        return sum(map(bool, self._cells(record)))

    def _names_most(self, record: int, width: int) -> bool:
        cells = self._cells(record)
        # Row names have no name over them: R leaves the cell out, and pandas leaves it empty.
        if len(cells) == width - 1 > 1 and all(cells):
            return True
        named = len(self._over_numbers(record, Kind.WORD, Kind.MISSING, *VALUES))
        wanted = len(self._numeric) - (0 in self._numeric and not cells[0])
        return 2 * named > wanted and bool(self._over_numbers(record, Kind.WORD))

    def _is_all_names(self, record: int) -> bool:
        words = self._over_numbers(record, Kind.WORD)
        spoilt_numbers = all(re.match(r"[<>~≤≥=-]? ?\d|#[A-Z]", word) for word in words)
        return not spoilt_numbers and not any(kind in VALUES for kind in self._kinds(record))

    def _among(self, worded: list[int], lines: list[int]) -> list[int]:
        """The header is the last line of words, and any above it that could as well be."""
        *run, last = worded
        while run and lines[lines.index(last) - 1] == run[-1]:
            upper, words = run.pop(), self._over_numbers(last, Kind.WORD)
            # A survey's export ends its header with a line of JSON.
            if not all(word.startswith("{") for word in words):
                if self._is_title(upper, last):
                    break
                # Units are read apart, and words that repeat are data that cannot be used.
                if last == worded[-1] and (self._is_units(last) or len(set(words)) < len(words)):
                    worded, last = worded[:-1], upper
                    continue
                if last > upper + 1 or (self._filled(last) <= 2 and last == worded[-1]):
                    break
            last = upper
        return worded[worded.index(last) :]

    def _is_title(self, upper: int, lower: int) -> bool:
        words = self._over_numbers(upper, Kind.WORD)
        is_prose = b", " in self._grid.line(upper) and b", " not in self._grid.line(lower)
        return (
            self._filled(upper) < self._filled(lower)
            or self._cells(upper)[0].endswith(":")
            or len(set(words)) < len(words)
            or (is_prose and not self._is_units(lower))
        )

    def _is_units(self, record: int) -> bool:
        words = self._over_numbers(record, Kind.WORD)
        if self._grid.is_comment(record):
            words = self._comment_names(record) or []
        if any(kind in VALUES for kind in self._kinds(record)) or set(words) <= set("-–—"):
            return False
        known = sum(len(word) < 40 and bool(_UNIT.fullmatch(word)) for word in words)
        return 2 * known > len(words) or (2 * known == len(words) and min(map(len, words)) > 1)

    def _names_years(self, record: int) -> bool:
        """As in `country,2019,2020`, above values that are not years."""
        names = self._over_numbers(record, *VALUES)
        later = self._from(record + 1)[:5].tolist()
        below = [cell for other in later for cell in self._over_numbers(other, *VALUES)]
        is_year = re.compile(r"(?:1[89]|20)\d\d").fullmatch
        in_order = len(names) > 1 and names == sorted(set(names))
        return in_order and all(map(is_year, names)) and not any(map(is_year, below))

    def _names(self, record: int) -> list[str] | None:
        """None if they cannot be matched to the columns. They are never dealt out by guess."""
        if self._grid.comments.is_signed(self._grid.line(record)):
            return self._comment_names(record)
        names = [" ".join(cell.split()) for cell in self._cells(record)]
        is_signed = bool(_LEADING_SIGN.fullmatch(names[0]))
        if not (is_signed or self._grid.from_spaces) or self._filled(record) <= self._widest:
            return names
        return self._spaced_names(record) if self._grid.delimiter == b"\t" else None

    def _comment_names(self, record: int) -> list[str] | None:
        names = [" ".join(cell.split()) for cell in self._cells(record)]
        if not names[0].startswith("# of "):
            names[0] = _LEADING_SIGN.sub("", names[0])
        if self._grid.from_spaces or len(names) == 1:
            return self._spaced_names(record)
        if not names[0] and len(names) > self._widest:
            del names[0]
        is_enough = len(names) > max(self._numeric, default=0)
        return names if is_enough and not any(names[self._widest :]) else None

    def _spaced_names(self, record: int) -> list[str] | None:
        typed = self._grid.typed_line
        rows = [typed(row).expandtabs() for row in self._rows[:200].tolist()]
        return names_over(typed(record), rows, self._widest)

    @cached_property
    def _rows(self) -> Records:
        """From the first record that is plainly data, less comments and the last few lines."""
        records = self._from(max(self._top()[1], int(self._body[0]) if len(self._body) else 0))
        grid, ending = self._grid, records[-FOOTNOTE_LINES:]
        marked = records[grid.beginning_with(grid.comments.initials).take(records)].tolist()
        others = [record for record in marked if grid.is_comment(record)]
        others += (r for r in ending.tolist() if not self._over_numbers(r, *VALUES))
        return records[~np.isin(records, others)]

    @cached_property
    def _widest(self) -> int:
        return int(self._grid.widths[self._rows].max() if len(self._rows) else limits.COLUMNS)

    def _misaligned(self, record: int) -> SitegenError:
        return self._origin.error(
            f"the words on this line do not line up with the {count(self._widest, 'column')} "
            "below it, so they cannot be their names. Give each column one name, or "
            f'{self._origin.setting("header_line", 0)} and ask for "column 1" and so on.',
            record,
        )
