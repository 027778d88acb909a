"""One column of a file, read a piece at a time, and what it becomes."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from sitegen.data.cells import END, TO_SHAPE, Kind, kind_of, plain, tidy, unit_after
from sitegen.data.date_forms import short_month
from sitegen.data.layout.grid import Grid, Records
from sitegen.data.layout.header import spread
from sitegen.data.origin import Origin, quoted
from sitegen.problems import SitegenError
from sitegen.wording.words import singular

if TYPE_CHECKING:
    from sitegen.data.values.dates import DateScale

_SAMPLE = 60
_MOST_GAP_WORDS = 12
_LONGEST_HEADER = 20
_HALF_DATES = {
    r"\d+:\d\d(\.\d+)?$": "could count hours or minutes. Write all three parts, as in 0:12:30.",
    r"\d\d?-[A-Za-z]{3}$": "is a date with a part left out. Save it as in 2024-03-01.",
}


@dataclass(frozen=True)
class Values:
    numbers: NDArray[np.float64]
    unit: str = ""
    dates: DateScale | None = None


def split(piece: bytes) -> list[str]:
    return piece.decode().split(END.decode())[:-1]


@dataclass(frozen=True)
class Column:
    name: str
    position: int
    grid: Grid
    rows: Records
    origin: Origin

    def cell(self, row: int) -> str:
        cells = self.grid.record(self.rows[row])
        return tidy(cells[self.position]) if self.position < len(cells) else ""

    def text(self) -> NDArray[np.object_]:
        cells, done = np.empty(len(self.rows), object), 0
        for piece in self.grid.column(self.position, self.rows):
            typed = split(piece)
            # Rows with the same label share one string.
            tidied = {cell: tidy(cell) for cell in set(typed)}
            cells[done : done + len(typed)] = list(map(tidied.__getitem__, typed))
            done += len(typed)
        return cells

    def pieces(self) -> Iterator[bytes]:
        """The cells, ready to be converted: plain, and without the unit that they share."""
        pieces = self._plain_pieces(self.rows)
        return map(self._without_unit, pieces) if self.unit else pieces

    def _without_unit(self, piece: bytes) -> bytes:
        spellings = "|".join(map(re.escape, {self.unit, singular(self.unit)}))
        return re.sub(rf"(?<=\d) ?(?:{spellings}) *(?=\r)".encode(), b"", piece)

    def _plain_pieces(self, rows: Records) -> Iterator[bytes]:
        """The cells with plain signs and spaces, and with the `missing` setting's words emptied."""
        missing = {plain(word).strip() for word in self.origin.settings.missing}
        for piece in self.grid.column(self.position, rows):
            if not piece.isascii() or b"\t" in piece:
                piece = plain(piece.decode()).encode()
            if any(word.encode() in piece for word in missing):
                kept = (b"" if c.strip() in missing else c.encode() for c in split(piece))
                piece = END.join(kept) + END
            yield piece

    @cached_property
    def unit(self) -> str:
        """The unit typed after most of the column's numbers, as in `12 kg`."""
        filled = [cell.strip() for cell in self._typed_sample if _is_filled(cell)]
        units = Counter(filter(None, map(unit_after, filled)))
        if 2 * units.total() <= len(filled):
            return ""
        usual = singular(units.most_common(1)[0][0])
        return max((unit for unit in units if singular(unit) == usual), key=len)

    def check_unit(self) -> None:
        """A bare 500 among kilograms could be in grams."""
        done = 0
        for piece in self._plain_pieces(self.rows) if self.unit else ():
            shapes = split(piece.translate(TO_SHAPE))
            for shape in dict.fromkeys(shapes):
                unit = unit_after(self.cell(done + shapes.index(shape)))
                if kind_of(shape) is Kind.NUMBER or singular(unit) not in ("", singular(self.unit)):
                    complaint = f"is not in {self.unit}, as most are. Write them all in one unit."
                    raise self.error(done + shapes.index(shape), complaint)
            done += len(shapes)

    @cached_property
    def sample(self) -> list[str]:
        cells = self._typed_sample
        if self.unit:
            return split(self._without_unit(END.join(map(str.encode, cells)) + END))
        return cells

    @cached_property
    def _typed_sample(self) -> list[str]:
        """Some cells from all along the column. A sparse column is searched for a few more."""
        cells = split(b"".join(self._plain_pieces(spread(self.rows, _SAMPLE))))
        if len(self.rows) > _SAMPLE and sum(map(_is_filled, cells)) < 5:
            cells = []
            for piece in self._plain_pieces(self.rows):
                cells += filter(_is_filled, dict.fromkeys(split(piece)))
                if len(cells) >= _SAMPLE:
                    break
        return cells[:_SAMPLE]

    @cached_property
    def kind(self) -> Kind:
        """What most of the column is: NUMBER, DATE, WORD, or EMPTY if it has only gaps."""
        counts = Counter(Kind.DATE if short_month(c) else kind_of(c) for c in self.sample)
        commonest = max((Kind.NUMBER, Kind.DATE, Kind.WORD), key=counts.__getitem__)
        return commonest if counts[commonest] else Kind.EMPTY

    def first(self, test: Callable[[str], object]) -> int:
        """The first row whose cell passes a test that some cell is known to pass."""
        done = 0
        for piece in self.pieces():
            cells = split(piece)
            for cell in dict.fromkeys(cells):
                if test(cell):
                    return done + cells.index(cell)
            done += len(cells)
        raise LookupError("no cell passes the test")

    def error(self, row: int, complaint: str) -> SitegenError:
        """`"abc" in column "x" ` and then the complaint."""
        subject = f"{quoted(self.cell(row))} in column {quoted(self.name)}"
        return self.origin.error(f"{subject} {complaint}", self.rows[row])

    def example(self, row: int) -> str:
        return f"{quoted(self.cell(row))} on line {self.rows[row] + 1}"

    def stray(self, row: int, wanted: str) -> SitegenError:
        """The error for a cell that is not `wanted`, with the settings that could deal with it."""

        if self.kind is Kind.WORD:
            hints = (hint for form, hint in _HALF_DATES.items() if re.match(form, self.cell(row)))
            return self.error(row, next(hints, f"is not {wanted}: this column holds text."))
        advice = "Correct it."
        if marks := self._other_words():
            setting = self.origin.missing_setting(marks)
            advice = f"Correct it, or if it marks a gap, {setting}."
        cells = map(self.grid.record, self.rows[row : row + _LONGEST_HEADER].tolist())
        has_values = [any(kind_of(cell) is self.kind for cell in record) for record in cells]
        if row == 0 or not has_values[0]:
            if row < 3 and True in has_values[1:]:
                first = self.rows[row + has_values.index(True, 1)] + 1
                advice += f" If the data begin below it, set first_line = {first}."
            elif row:
                advice += f" If the data end above it, set last_line = {self.rows[row - 1] + 1}."
        return self.error(row, f"is not {wanted}. {advice}")

    def _other_words(self) -> list[str]:
        """The cells that are not of the column's kind, unless there are too many to mark gaps."""
        words: dict[str, None] = {}
        for piece in self.pieces():
            shapes = split(piece.translate(TO_SHAPE))
            odd = {s for s in set(shapes) if _is_filled(s) and kind_of(s) is not self.kind}
            cells = zip(split(piece), shapes, strict=True) if odd else ()
            words |= dict.fromkeys(cell.strip() for cell, shape in cells if shape in odd)
            if len(words) > _MOST_GAP_WORDS:
                return []
        return list(words) if max(map(len, words), default=0) <= 60 else []


def _is_filled(cell: str) -> bool:
    return kind_of(cell) not in (Kind.EMPTY, Kind.MISSING)
