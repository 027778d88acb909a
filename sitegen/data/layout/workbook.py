"""A sheet of an Excel workbook, as delimited text for the one reader."""

import io
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from datetime import timedelta
from decimal import Decimal
from itertools import islice
from xml.etree.ElementTree import ParseError

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from sitegen.data import limits
from sitegen.data.cells import VALUES, kind_of
from sitegen.data.layout.comments import Comments
from sitegen.data.layout.grid import Grid, SheetMarks
from sitegen.data.layout.workbook_parts import WorkbookParts
from sitegen.data.origin import Origin, quoted
from sitegen.problems import closest

_DAMAGE = (
    CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    ParseError,
    LookupError,
    ValueError,
    OverflowError,
    OSError,
    EOFError,
    RuntimeError,
)


def read_workbook(data: bytes, origin: Origin) -> Grid:
    try:
        parts = WorkbookParts(zipfile.ZipFile(io.BytesIO(data)), origin)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheet, marks = _choose_sheet(book, parts, origin)
        text = b"".join(_lines(sheet, marks, origin.settings.decimal == "comma"))
    except _DAMAGE:
        message = "this is not an .xlsx workbook, or it is damaged. Save it again as .xlsx or CSV."
        raise origin.error(message) from None
    return Grid(text, b"\t", origin, Comments(), sheet=marks)


def _choose_sheet(
    book: CalamineWorkbook, parts: WorkbookParts, origin: Origin
) -> tuple[CalamineSheet, SheetMarks]:
    def load(name: str) -> tuple[CalamineSheet, SheetMarks]:
        marks = parts.marks(name)
        return book.get_sheet_by_name(name, load_merged_cells=True), marks

    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    if (wanted := origin.settings.sheet) is not None:
        names = [sheet.name for sheet in sheets]
        for name in names:
            if name.strip().casefold() == wanted.strip().casefold():
                return load(name)
        raise origin.error(f"this workbook has no sheet {quoted(wanted)}." + closest(wanted, names))
    visible = [load(sheet.name) for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    filled = [loaded for loaded in visible if loaded[0].height]
    tables = [loaded for loaded in filled if _holds_numbers(loaded[0])] or filled or visible[:1]
    if len(tables) > 1:
        choice = origin.setting("sheet", *(sheet.name for sheet, _ in tables[:12]))
        raise origin.error(f"this workbook has tables on several sheets. To choose one, {choice}.")
    if len(filled) > 1:
        origin.notes.append("The only sheet with a table of numbers was read.")
    return tables[0]


def _holds_numbers(sheet: CalamineSheet) -> bool:
    rows = islice(sheet.iter_rows(), limits.PREAMBLE)
    numeric = (row for row in rows if any(kind_of(str(cell)) in VALUES for cell in row))
    return len(list(islice(numeric, 3))) == 3


def _lines(sheet: CalamineSheet, marks: SheetMarks, comma: bool) -> Iterator[bytes]:
    if sheet.start is None:
        return
    # Rows come from the top of the sheet, but columns from the first that is in use.
    left = sheet.start[1]
    merged = {
        (top, column - left): bottom
        for (top, column), (bottom, _) in sheet.merged_cell_ranges
        if bottom > top and 0 <= column - left < sheet.width
    }
    merging = {top for top, _ in merged}
    carried: dict[int, tuple[int, str]] = {}
    rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    for number, row in enumerate(rows):
        if not carried and row.count("") == len(row) and number not in marks.unsaved:
            yield b"\n"
            continue
        cells = [_text(cell, comma) for cell in row]
        for column in marks.percents.get(number, ()):
            if 0 <= column - left < len(row) and type(value := row[column - left]) in (int, float):
                cells[column - left] = _text(float(Decimal(repr(value)).scaleb(2)), comma) + "%"
        # A cell merged down several rows shows in each of them.
        carried = {column: held for column, held in carried.items() if held[0] >= number}
        for column, (_, text) in carried.items():
            cells[column] = text
        if number in merging:
            carried |= {
                c: (merged[number, c], t) for c, t in enumerate(cells) if (number, c) in merged
            }
        cells = [""] * left + cells
        for column in marks.unsaved.get(number, ()):
            cells += [""] * (column + 1 - len(cells))
            cells[column] = "#N/A"
        yield ("\t".join(cells) + "\n").encode()


def _text(cell: object, comma: bool) -> str:
    if isinstance(cell, float):
        text = repr(cell).removesuffix(".0")
        # A fourth decimal keeps a true 1.234 from being taken for thousands.
        text += "0" * (1 <= abs(cell) < 1000 and text[-4:-3] == ".")
        return text.replace(".", ",") if comma else text
    if isinstance(cell, str):
        cell = cell.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
        needs_quotes = '"' in cell or "\t" in cell or "\n" in cell
        return '"' + cell.replace('"', '""') + '"' if needs_quotes else cell
    if isinstance(cell, CellError):
        return cell.value
    if isinstance(cell, timedelta):
        minutes, seconds = divmod(cell.total_seconds(), 60)
        return f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}"
    return str(cell).upper()
