"""Excel's workbooks. calamine gives the values, but not a sheet's size or how its cells show."""

import io
import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import cast
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from sitegen.data.formats.cell_text import Percentage, shows_percentage
from sitegen.data.formats.workbook import DAMAGED, Worksheet, check_extent
from sitegen.data.layout.grid import SheetMarks
from sitegen.data.origin import Origin

_BUILT_IN_PERCENT_FORMATS = {"9", "10"}
# The opening tag of a cell that is not empty.
_CELL = rb"<(?:\w+:)?c(?=\s)%b[^<>]*?\sr=[\"']([A-Za-z]+)(\d+)[^<>]*+(?<!/)>"
_HIDDEN_ROW = (
    rb"<(?:\w+:)?row(?=\s)(?=[^<>]*?\s(?:hidden=[\"'](?:1|true)|ht=[\"']0)[\"'])"
    rb"[^<>]*?\sr=[\"'](\d+)"
)
_HIDDEN_COLUMNS = (
    rb"<(?:\w+:)?col(?=\s)(?=[^<>]*?\s(?:hidden=[\"'](?:1|true)|width=[\"']0)[\"'])"
    rb"(?=[^<>]*?\smin=[\"'](\d+))[^<>]*?\smax=[\"'](\d+)"
)
# A formula's cell and its saved result. One of text, even of none, has been worked out.
_FORMULA = (
    _CELL % rb"(?![^<>]*?\st=[\"']str)"
    + rb"\s*<(?:\w+:)?f\b(?:[^<>]*/>|[^<]*+<[^<>]*>)\s*(?:<(?:\w+:)?v>([^<]*))?"
)


class XlsxWorkbook:
    def __init__(self, data: bytes, archive: ZipFile, origin: Origin) -> None:
        self._archive, self._origin = archive, origin
        self._names = {name.replace("\\", "/").lower(): name for name in archive.namelist()}
        targets = {
            link.get("Id"): link.attrib["Target"].removeprefix("/").removeprefix("xl/")
            for link in self._xml("_rels/workbook.xml.rels")
        }
        book = self._xml("workbook.xml")
        self._awaits_calculation = any(
            part.get("fullCalcOnLoad") in ("1", "true") for part in book.iterfind("{*}calcPr")
        )
        self._parts = {
            sheet.get("name"): targets[value]
            for sheet in book.iterfind("{*}sheets/{*}sheet")
            for key, value in sheet.items()
            if key.endswith("}id")
        }
        self._percent_styles = self._find_percent_styles() if "xl/styles.xml" in self._names else []
        try:
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        except CalamineError:
            raise origin.error(DAMAGED) from None
        self.sheets = {
            sheet.name: sheet.visible == SheetVisibleEnum.Visible
            for sheet in self._book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet
        }

    def load(self, name: str) -> Worksheet:
        marks, percents = self._survey(name)
        try:
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=True)
        except CalamineError:
            raise self._origin.error(DAMAGED) from None

        def rows() -> Iterator[Sequence[object]]:
            if sheet.start is None:
                return
            # Rows come from the top of the sheet, but columns from the first that is in use.
            margin: list[object] = [""] * sheet.start[1]
            stored: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
            for number, row in enumerate(stored):
                cells = [*margin, *row]
                for column in percents.get(number, ()):
                    if column < len(cells) and type(share := cells[column]) in (int, float):
                        cells[column] = Percentage(cast(float, share))
                yield cells

        return Worksheet(rows, marks, {first: last[0] for first, last in sheet.merged_cell_ranges})

    def _xml(self, part: str) -> Element:
        return fromstring(self._archive.read(self._names[f"xl/{part}".lower()]))

    def _find_percent_styles(self) -> list[bytes]:
        styles = self._xml("styles.xml")
        formats = _BUILT_IN_PERCENT_FORMATS | {
            custom.get("numFmtId")
            for custom in styles.iterfind("{*}numFmts/{*}numFmt")
            if shows_percentage(custom.get("formatCode", ""))
        }
        used = enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
        return [b"%d" % number for number, style in used if style.get("numFmtId") in formats]

    def _survey(self, sheet: str) -> tuple[SheetMarks, dict[int, list[int]]]:
        """The marks, and each row's percentages. An oversized sheet is refused before it loads."""
        styled = rb"(?=[^<>]*?\ss=[\"'](?:%b)[\"'])" % b"|".join(self._percent_styles)
        marks, formulas = SheetMarks(), list[tuple[bytes, ...]]()
        percents: dict[int, list[int]] = {}
        height = width = filled = 0
        for piece in self._pieces(sheet):
            if cells := re.findall(_CELL % b"", piece):
                letters, rows = zip(*cells, strict=True)
                height = max(height, *map(int, set(rows)))
                width = max(width, *map(_column_number, set(letters)))
                filled += len(cells)
            for letter, row in re.findall(_CELL % styled, piece) if self._percent_styles else ():
                percents.setdefault(int(row) - 1, []).append(_column_number(letter) - 1)
            marks.hidden_rows += (int(row) - 1 for row in re.findall(_HIDDEN_ROW, piece))
            for first, last in re.findall(_HIDDEN_COLUMNS, piece) if b"col " in piece else ():
                marks.hidden_columns.append(range(int(first) - 1, int(last)))
            formulas += re.findall(_FORMULA, piece) if re.search(rb"[<:]f[ >]", piece) else ()
        # Some programs write 0 for every result, and ask Excel to work them out on opening.
        are_stand_ins = self._awaits_calculation and all(f[2] in (b"", b"0") for f in formulas)
        for letter, row, result in formulas:
            if are_stand_ins or not result:
                marks.unsaved.setdefault(int(row) - 1, []).append(_column_number(letter) - 1)
        check_extent(sheet, height, width, filled, self._origin)
        return marks, percents

    def _pieces(self, sheet: str) -> Iterator[bytes]:
        """A sheet's XML, never cut inside a row of ordinary length."""
        rest = b""
        with self._archive.open(self._names[f"xl/{self._parts[sheet]}".lower()]) as part:
            while piece := part.read(1 << 20):
                text = rest + piece
                end = text.rfind(b"row>") + 4 if b"row>" in piece else text.rfind(b">") + 1
                yield text[:end]
                rest = text[end:][-(1 << 20) :]
        yield rest


@cache
def _column_number(letters: bytes) -> int:
    """A is 1."""
    return sum((letter - 64) * 26**place for place, letter in enumerate(letters.upper()[:-5:-1]))
