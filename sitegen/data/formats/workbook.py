"""What every kind of workbook shares: the choice of a sheet, and its cells as text."""

import struct
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import Protocol
from xml.etree.ElementTree import ParseError

from sitegen.data import limits
from sitegen.data.cells import VALUES, kind_of
from sitegen.data.formats.cell_text import cell_text
from sitegen.data.layout.comments import Comments
from sitegen.data.layout.grid import Grid, SheetMarks
from sitegen.data.origin import Origin, quoted
from sitegen.problems import closest
from sitegen.wording.numbers import grouped

HAS_PASSWORD = "this workbook has a password or is protected. Save a copy with neither."
DAMAGED = "this is not a workbook, or it is damaged. Save it again as .xlsx or CSV."
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    struct.error,
    ParseError,
    LookupError,
    ValueError,
    ArithmeticError,
    OSError,
    EOFError,
    RuntimeError,
)
# The whole rectangle around a sheet's cells is held in memory, filled or not.
_EMPTY_CELLS = 10_000_000


@dataclass(frozen=True)
class Worksheet:
    """Rows and columns count from 0, at A1."""

    # An empty cell is "".
    rows: Callable[[], Iterator[Sequence[object]]]
    marks: SheetMarks
    # The last row of each merged range, by the row and column of its first cell.
    merged: Mapping[tuple[int, int], int]


class Workbook(Protocol):
    # Each sheet's name, and whether it is visible.
    sheets: dict[str, bool]

    def load(self, name: str) -> Worksheet: ...


@contextmanager
def reading_workbook(origin: Origin) -> Iterator[None]:
    try:
        yield
    except _DAMAGE:
        raise origin.error(DAMAGED) from None


def check_extent(sheet: str, height: int, width: int, filled: int, origin: Origin) -> None:
    if width > limits.COLUMNS:
        limit = f"the limit of {grouped(limits.COLUMNS)} columns"
        raise origin.error(f"sheet {quoted(sheet)} has more than {limit}.")
    if height * width > 2 * filled + _EMPTY_CELLS:
        raise origin.error(
            f"sheet {quoted(sheet)} spreads {grouped(filled)} cells over {grouped(height)} "
            f"rows and {grouped(width)} columns. Delete the cells that lie far outside the table."
        )


def sheet_grid(book: Workbook, origin: Origin) -> Grid:
    sheet = _choose_sheet(book, origin)
    text = b"".join(_lines(sheet, origin.settings.decimal == "comma"))
    return Grid(text, b"\t", origin, Comments(), sheet=sheet.marks)


def _choose_sheet(book: Workbook, origin: Origin) -> Worksheet:
    if (wanted := origin.settings.sheet) is not None:
        for name in book.sheets:
            if name.strip().casefold() == wanted.strip().casefold():
                return book.load(name)
        advice = closest(wanted, book.sheets)
        raise origin.error(f"this workbook has no sheet {quoted(wanted)}.{advice}")
    visible = {name: book.load(name) for name, is_visible in book.sheets.items() if is_visible}
    filled = [name for name, sheet in visible.items() if not all(map(_is_blank, sheet.rows()))]
    tables = [name for name in filled if _holds_numbers(visible[name])] or filled or [*visible][:1]
    if len(tables) > 1:
        choice = origin.setting("sheet", *tables[:12])
        raise origin.error(f"this workbook has tables on several sheets. To choose one, {choice}.")
    if len(filled) > 1:
        origin.notes.append("The only sheet with a table of numbers was read.")
    return visible[tables[0]]


def _is_blank(row: Sequence[object]) -> bool:
    return row.count("") == len(row)


def _holds_numbers(sheet: Worksheet) -> bool:
    rows = islice(sheet.rows(), limits.PREAMBLE)
    numeric = (row for row in rows if any(kind_of(cell_text(cell)) in VALUES for cell in row))
    return len(list(islice(numeric, 3))) == 3


def _lines(sheet: Worksheet, comma: bool) -> Iterator[bytes]:
    merged, unsaved = sheet.merged, sheet.marks.unsaved
    merging = {top for (top, _), bottom in merged.items() if bottom > top}
    carried: dict[int, tuple[int, str]] = {}
    for number, row in enumerate(sheet.rows()):
        if not carried and _is_blank(row) and number not in unsaved:
            yield b"\n"
            continue
        cells = [cell_text(cell, comma) for cell in row]
        # A cell merged down several rows shows in each of them.
        carried = {column: held for column, held in carried.items() if held[0] >= number}
        for column, (_, text) in carried.items():
            cells[column] = text
        if number in merging:
            carried |= {
                c: (merged[number, c], t) for c, t in enumerate(cells) if (number, c) in merged
            }
        for column in unsaved.get(number, ()):
            cells += [""] * (column + 1 - len(cells))
            cells[column] = "#N/A"
        yield ("\t".join(cells) + "\n").encode()
