"""Delimited text with the place of every cell, so that any column can be cut out alone."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from sitegen.data import limits
from sitegen.data.cells import END
from sitegen.data.codebook import CodebookEntry
from sitegen.data.layout.comments import Comments
from sitegen.data.origin import Origin
from sitegen.wording.numbers import grouped

Records = NDArray[np.int32]
_LINE_FEED, _QUOTE = ord("\n"), ord('"')
# Work goes in pieces of about this many bytes, which keeps the temporary arrays small.
_PIECE = 1 << 18
_PIECE_ROWS = 1 << 17


@dataclass
class SheetMarks:
    """What a workbook says of a sheet besides its values. Rows and columns count from 0."""

    hidden_rows: list[int] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    # The columns of each row that hold a formula with no saved result.
    unsaved: dict[int, list[int]] = field(default_factory=dict)


class Grid:
    """A record is a line as a spreadsheet counts them: a quoted line break does not end one."""

    def __init__(
        self,
        text: bytes,
        delimiter: bytes,
        origin: Origin,
        comments: Comments,
        spaced_head: bytes = b"",
        *,
        sheet: SheetMarks | None = None,
        codebook: Mapping[str, CodebookEntry] = {},
    ) -> None:
        """Where spaces parted the cells, `spaced_head` is the start of the file as it was typed.

        A `codebook` names the columns, and then every record is a row.
        """
        self.codebook = codebook
        self.comments, self.from_spaces = comments, bool(spaced_head)
        self._spaced_lines = spaced_head.split(b"\n")
        self.delimiter, self._origin, self.sheet = delimiter, origin, sheet
        self.text = text if text.endswith(b"\n") else text + b"\n"
        if not self._index():
            self.text = _requoted(self.text, delimiter)
            self._index()

    def _index(self) -> bool:
        """Find the byte that ends each cell. False if some quote is out of place."""
        self._bytes = data = np.frombuffer(self.text, np.uint8)
        self.has_quotes = b'"' in self.text
        place: type[np.integer] = np.int32 if len(data) < 2**31 else np.int64
        lines = count_of(self.text, b"\n")
        most = count_of(self.text, self.delimiter) + lines + 1
        # The first entry stands for a line end before the text.
        ends, firsts = np.empty(most, place), np.empty(lines + 1, place)
        ends[0], firsts[0] = -1, 0
        cells, records, quotes_seen = 1, 1, 0
        quoted_breaks = []
        for start in range(0, len(data), _PIECE):
            found = self._cell_ends(start)
            if self.has_quotes:
                quotes = np.flatnonzero(data[start : start + _PIECE] == _QUOTE) + start
                if not self._in_place(quotes, quotes_seen % 2):
                    return False
                inside = (np.searchsorted(quotes, found) + quotes_seen) % 2 == 1
                quoted_breaks.append(found[inside & (data[found] == _LINE_FEED)])
                found, quotes_seen = found[~inside], quotes_seen + len(quotes)
            closing = np.flatnonzero(data.take(found) == _LINE_FEED) + cells
            ends[cells : cells + len(found)] = found
            firsts[records : records + len(closing)] = closing
            cells, records = cells + len(found), records + len(closing)
            self._check_size(firsts[:records], len(closing), ends[:cells], len(found))
        if quotes_seen % 2:
            return False
        self._ends, self._firsts = ends[:cells], firsts[:records]
        self.widths = np.diff(self._firsts).astype(np.int16)
        self.multiline = self.records_at(np.concatenate(quoted_breaks or [ends[:0]]))
        return True

    def _cell_ends(self, start: int) -> NDArray[np.intp]:
        """Each delimiter and line feed in one piece, whether or not it is quoted."""
        piece = self._bytes[start : start + _PIECE]
        return np.flatnonzero((piece == _LINE_FEED) | (piece == self.delimiter[0])) + start

    def _in_place(self, quotes: NDArray[np.intp], already_open: int) -> bool:
        """Quotes may only open a cell, close it, or be doubled inside it."""
        before = self._bytes[quotes[already_open::2] - 1]
        after = self._bytes[quotes[1 - already_open :: 2] + 1]
        edges = [_QUOTE, _LINE_FEED, self.delimiter[0]]
        return bool(np.isin(np.concatenate([before, after]), edges).all())

    def _check_size(
        self, firsts: NDArray[np.integer], records: int, ends: NDArray[np.integer], cells: int
    ) -> None:
        """Look at the latest `records` and `cells`, and at the record that is still open."""
        widths = np.diff(firsts[-records - 1 :], append=len(ends) - 1)
        if widths.max() > limits.COLUMNS:
            message = f"this line has more than the limit of {grouped(limits.COLUMNS)} columns."
            raise self._origin.error(message, len(firsts) - records - 1 + int(widths.argmax()))
        sizes = np.diff(ends[-cells - 1 :])
        if sizes.max(initial=0) > limits.CELL_BYTES:
            cell = len(ends) - cells - 1 + sizes.argmax()
            message = f"a cell here is over the limit of {limits.CELL_BYTES / 1e6:g} MB."
            raise self._origin.error(message, int(np.searchsorted(firsts, cell, "right")) - 1)

    def __len__(self) -> int:
        return len(self.widths)

    def line(self, record: int) -> bytes:
        return self.text[
            self._ends[self._firsts[record]] + 1 : self._ends[self._firsts[record + 1]]
        ]

    def typed_line(self, record: int) -> str:
        """A line with its spaces as the file has them. Far down a spaced file, it is empty."""
        if not self.from_spaces:
            return self.line(record).decode()
        return b"".join(self._spaced_lines[record : record + 1]).decode(errors="ignore")

    def is_comment(self, record: int) -> bool:
        return self.line(record) in self.comments

    def record(self, record: int) -> list[str]:
        line = self.line(record)
        if b'"' not in line:
            return line.decode().split(self.delimiter.decode())
        ends = self._ends[self._firsts[record] : self._firsts[record + 1] + 1].tolist()
        cells = (self.text[a + 1 : b].decode() for a, b in pairwise(ends))
        return [c[1:-1].replace('""', '"') if c.startswith('"') else c for c in cells]

    def start(self, record: int) -> int:
        return int(self._ends[self._firsts[record]]) + 1

    def holds(self, word: bytes, start: int) -> bool:
        """Looks for one byte first, which is far quicker and rules out a body of numbers."""
        return self.text.find(max(word), start) >= 0 and self.text.find(word, start) >= 0

    def records_at(self, places: NDArray[np.integer]) -> Records:
        """The records that hold these bytes, each once."""
        cells = np.searchsorted(self._ends, places.astype(self._ends.dtype)) - 1
        records = np.searchsorted(self._firsts, cells.astype(self._firsts.dtype), "right") - 1
        return records[np.diff(records, prepend=-1) > 0].astype(np.int32)

    def with_uneven_lines(self, cells: int) -> Records:
        """The records with a line that would not have so many cells, if quotes meant nothing."""
        breaks, counts, seen = [], [], 0
        for start in range(0, len(self._bytes), _PIECE):
            found = self._cell_ends(start)
            closing = np.flatnonzero(self._bytes.take(found) == _LINE_FEED)
            breaks.append(found[closing])
            counts.append(closing + seen)
            seen += len(found)
        places = np.concatenate(breaks)
        is_uneven = np.diff(np.concatenate(counts), prepend=-1) != cells
        return self.records_at(places[is_uneven & (np.diff(places, prepend=-1) > 1)])

    def beginning_with(self, characters: bytes) -> NDArray[np.bool_]:
        table = bytes(byte in characters for byte in range(256))
        return np.frombuffer(self._initials.translate(table), bool).copy()

    @cached_property
    def _initials(self) -> bytes:
        pieces = np.array_split(self._firsts[:-1], len(self) // _PIECE_ROWS + 1)
        return b"".join(self._bytes.take(self._ends.take(p) + 1).tobytes() for p in pieces)

    def blank(self) -> NDArray[np.bool_]:
        """Which records have nothing in any cell."""
        filler = b' \t"\xc2\xa0' + self.delimiter
        blank = self.beginning_with(filler + b"\n")
        # Most records that begin with filler show something else within a few bytes.
        unsure = np.flatnonzero(blank)
        places = self._ends[self._firsts[unsure]] + 1
        for _ in range(12 if len(unsure) > 100 else 0):
            found = self._bytes[places]
            going = np.isin(found, list(filler))
            blank[unsure[~going & (found != _LINE_FEED)]] = False
            unsure, places = unsure[going], places[going] + 1
        blank[unsure] = [not self.line(record).strip(filler) for record in unsure.tolist()]
        return blank

    def column(self, column: int, records: Records) -> Iterator[bytes]:
        """A column's cells in pieces, unquoted, each followed by END. An absent cell is empty."""
        for at in range(0, len(records), _PIECE_ROWS):
            some = records[at : at + _PIECE_ROWS]
            present = self.widths.take(some) > column
            cells = self._firsts.take(some) + column * present
            starts = self._ends.take(cells) + 1
            sizes = (self._ends.take(cells + 1) - starts) * present
            if self.has_quotes:
                in_quotes = (self._bytes.take(starts) == _QUOTE) & present
                starts, sizes = starts + in_quotes, sizes - 2 * in_quotes
            step = max(1, len(some) * 16 * _PIECE // int(sizes.sum() + 1))
            for part in range(0, len(some), step):
                piece = self._joined(starts[part : part + step], sizes[part : part + step] + 1)
                yield piece.replace(b'""', b'"') if self.has_quotes else piece

    def _joined(self, starts: NDArray[np.integer], sizes: NDArray[np.integer]) -> bytes:
        stops = np.cumsum(sizes)
        places = np.repeat(starts - stops + sizes, sizes)
        places += np.arange(len(places))
        joined = self._bytes.take(places)
        joined[stops - 1] = END[0]
        return joined.tobytes()


def count_of(text: bytes, character: bytes) -> int:
    """Several times as fast as bytes.count for a character that is common."""
    data = np.frombuffer(text, np.uint8)
    pieces = (data[start : start + _PIECE] for start in range(0, len(data), _PIECE))
    return sum(int(np.count_nonzero(piece == character[0])) for piece in pieces)


def _requoted(text: bytes, delimiter: bytes) -> bytes:
    """Drop spaces around a quoted cell, and make a stray quote, as in 5'10", part of its cell."""
    other = b"[^\n" + re.escape(delimiter) + b"]"
    unquoted = b'[^"\n' + re.escape(delimiter) + b"]"
    cell = rb'(?<!%b)(?: *+("(?:[^"]++|"")*+") *+(?!%b)|%b*+"%b*+)' % (
        other,
        other,
        unquoted,
        other,
    )
    return re.sub(cell, lambda found: found[1] or b'"%b"' % found[0].replace(b'"', b'""'), text)
