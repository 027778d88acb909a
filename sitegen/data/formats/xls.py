"""The workbooks of Excel 2003 and before. Unlike calamine, xlrd tells how their cells show."""

import io
import re
import struct
from collections.abc import Callable, Iterator, Sequence
from datetime import timedelta
from functools import cache

import xlrd
from xlrd.compdoc import CompDoc, CompDocError

from sitegen.data.formats.cell_text import Percentage, shows_percentage
from sitegen.data.formats.workbook import DAMAGED, HAS_PASSWORD, Worksheet
from sitegen.data.layout.grid import SheetMarks
from sitegen.data.origin import Origin

# An .xlsx with a password is wrapped in the same container as an .xls.
_ENCRYPTED_XLSX = "EncryptedPackage".encode("utf-16-le")
_ELAPSED = re.compile(r"(?i)\[(?:h+|m+|s+)\]")
# The types of record, from Microsoft's [MS-XLS].
_FORMULA, _END, _SHEET, _CALCULATED_BY = 0x06, 0x0A, 0x85, 0x1C1
# What scripts save in place of a result: 0, or no text.
_STAND_INS = (bytes(8), b"\x03\0\0\0\0\0\xff\xff")


class XlsWorkbook:
    def __init__(self, data: bytes, origin: Origin) -> None:
        try:
            self._book = xlrd.open_workbook(
                file_contents=data,
                formatting_info=True,
                encoding_override=origin.settings.encoding,
                logfile=io.StringIO(),
            )
        # xlrd checks much of a file by assertion, and trips over the rest.
        except (xlrd.XLRDError, CompDocError, AssertionError, TypeError, AttributeError) as error:
            is_locked = "encrypted" in str(error) or _ENCRYPTED_XLSX in data
            raise origin.error(HAS_PASSWORD if is_locked else DAMAGED) from None
        self.sheets = {sheet.name: not sheet.visibility for sheet in self._book.sheets()}
        has_container = data.startswith(xlrd.compdoc.SIGNATURE)
        self._unsaved = list(_unsaved_formulas(data)) if has_container else []
        self._converter = cache(self._find_converter)

    def load(self, name: str) -> Worksheet:
        sheet = self._book.sheet_by_name(name)
        marks = SheetMarks(
            [row for row, info in sheet.rowinfo_map.items() if info.hidden or not info.height],
            [
                range(c, c + 1)
                for c, info in sheet.colinfo_map.items()
                if info.hidden or not info.width
            ],
            self._unsaved[sheet.number] if self._unsaved else {},
        )

        def rows() -> Iterator[Sequence[object]]:
            for row in range(sheet.nrows):
                cells = enumerate(zip(sheet.row_types(row), sheet.row_values(row), strict=True))
                yield [
                    value
                    if value == ""
                    else self._converter(kind, sheet.cell_xf_index(row, c))(value)
                    for c, (kind, value) in cells
                ]

        merged = {(top, left): below - 1 for top, below, left, _ in sheet.merged_cells}
        return Worksheet(rows, marks, merged)

    def _find_converter(self, kind: int, style: int) -> Callable[[float], object]:
        if kind == xlrd.XL_CELL_TEXT:
            return str
        if kind == xlrd.XL_CELL_BOOLEAN:
            return bool
        if kind == xlrd.XL_CELL_ERROR:
            return lambda code: xlrd.error_text_from_code[int(code)]
        shown = self._book.format_map.get(self._book.xf_list[style].format_key)
        number_format = (shown and shown.format_str) or ""
        if _ELAPSED.search(number_format):
            return timedelta
        if kind == xlrd.XL_CELL_DATE:
            return self._moment
        return Percentage if shows_percentage(number_format) else float

    def _moment(self, days: float) -> object:
        if 0 <= days < 1:
            return timedelta(days)
        try:
            moment = xlrd.xldate_as_datetime(days, self._book.datemode)
        except OverflowError:
            return days
        return moment if days % 1 else moment.date()


def _unsaved_formulas(data: bytes) -> Iterator[dict[int, list[int]]]:
    """For each sheet, if no spreadsheet program has calculated it. xlrd gives only results."""
    stream = CompDoc(data, logfile=io.StringIO()).get_named_stream("Workbook") or b""
    book = list(_records(stream, 0))
    if any(kind == _CALCULATED_BY for kind, _ in book):
        return
    for entry in (body for kind, body in book if kind == _SHEET):
        start, is_other_than_worksheet = struct.unpack_from("<IxB", entry)
        if is_other_than_worksheet:
            continue
        formulas = [body for kind, body in _records(stream, start) if kind == _FORMULA]
        unsaved: dict[int, list[int]] = {}
        if all(formula[6:14] in _STAND_INS for formula in formulas):
            for row, column in (struct.unpack_from("<HH", formula) for formula in formulas):
                unsaved.setdefault(row, []).append(column)
        yield unsaved


def _records(stream: bytes, place: int) -> Iterator[tuple[int, bytes]]:
    kind = None
    while kind != _END and place < len(stream):
        kind, size = struct.unpack_from("<HH", stream, place)
        place += 4 + size
        yield kind, stream[place - size : place]
