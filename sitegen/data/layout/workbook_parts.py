"""What calamine does not tell: a sheet's size before it is loaded, and how its cells show."""

import re
from collections.abc import Iterator
from functools import cache
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from sitegen.data import limits
from sitegen.data.layout.grid import SheetMarks
from sitegen.data.origin import Origin, quoted
from sitegen.wording.numbers import grouped

_BUILT_IN_PERCENT_FORMATS = {"9", "10"}
_LITERAL = re.compile(r'"[^"]*"|[\\_*].')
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
# calamine holds the whole rectangle around a sheet's cells in memory, filled or not.
_EMPTY_CELLS = 10_000_000


class WorkbookParts:
    def __init__(self, archive: ZipFile, origin: Origin) -> None:
        self._archive, self._origin = archive, origin
        if sum(part.file_size for part in archive.infolist()) > limits.BYTES:
            limit = f"{limits.BYTES / 1e9:g} GB"
            raise origin.error(f"this workbook unpacks to more than the limit of {limit}.")
        self._names = {name.replace("\\", "/").lower(): name for name in archive.namelist()}
        targets = {
            link.get("Id"): link.attrib["Target"].removeprefix("/").removeprefix("xl/")
            for link in self._xml("_rels/workbook.xml.rels")
        }
        book = self._xml("workbook.xml")
        self._awaits_calculation = any(
            part.get("fullCalcOnLoad") in ("1", "true") for part in book.iterfind("{*}calcPr")
        )
        self._sheets = {
            sheet.get("name"): targets[value]
            for sheet in book.iterfind("{*}sheets/{*}sheet")
            for key, value in sheet.items()
            if key.endswith("}id")
        }
        self._percent_styles = self._find_percent_styles() if "xl/styles.xml" in self._names else []

    def _xml(self, part: str) -> Element:
        return fromstring(self._archive.read(self._names[f"xl/{part}".lower()]))

    def _find_percent_styles(self) -> list[bytes]:
        styles = self._xml("styles.xml")
        formats = _BUILT_IN_PERCENT_FORMATS | {
            custom.get("numFmtId")
            for custom in styles.iterfind("{*}numFmts/{*}numFmt")
            if "%" in _LITERAL.sub("", custom.get("formatCode", ""))
        }
        used = enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
        return [b"%d" % number for number, style in used if style.get("numFmtId") in formats]

    def marks(self, sheet: str) -> SheetMarks:
        """An oversized sheet is refused here, before it is loaded."""
        styled = rb"(?=[^<>]*?\ss=[\"'](?:%b)[\"'])" % b"|".join(self._percent_styles)
        marks, formulas = SheetMarks(), list[tuple[bytes, ...]]()
        height = width = filled = 0
        for piece in self._pieces(sheet):
            if cells := re.findall(_CELL % b"", piece):
                letters, rows = zip(*cells, strict=True)
                height = max(height, *map(int, set(rows)))
                width = max(width, *map(_column_number, set(letters)))
                filled += len(cells)
            for letter, row in re.findall(_CELL % styled, piece) if self._percent_styles else ():
                marks.percents.setdefault(int(row) - 1, []).append(_column_number(letter) - 1)
            marks.hidden_rows += (int(row) - 1 for row in re.findall(_HIDDEN_ROW, piece))
            for first, last in re.findall(_HIDDEN_COLUMNS, piece) if b"col " in piece else ():
                marks.hidden_columns.append(range(int(first) - 1, int(last)))
            formulas += re.findall(_FORMULA, piece) if re.search(rb"[<:]f[ >]", piece) else ()
        # Some programs write 0 for every result, and ask Excel to work them out on opening.
        are_stand_ins = self._awaits_calculation and all(f[2] in (b"", b"0") for f in formulas)
        for letter, row, result in formulas:
            if are_stand_ins or not result:
                marks.unsaved.setdefault(int(row) - 1, []).append(_column_number(letter) - 1)
        if width > limits.COLUMNS:
            limit = f"the limit of {grouped(limits.COLUMNS)} columns"
            raise self._origin.error(f"sheet {quoted(sheet)} has more than {limit}.")
        if height * width > 2 * filled + _EMPTY_CELLS:
            raise self._origin.error(
                f"sheet {quoted(sheet)} spreads {grouped(filled)} cells over {grouped(height)} "
                f"rows and {grouped(width)} columns. Delete the cells that lie far outside the "
                "table."
            )
        return marks

    def _pieces(self, sheet: str) -> Iterator[bytes]:
        """A sheet's XML, never cut inside a row of ordinary length."""
        rest = b""
        with self._archive.open(self._names[f"xl/{self._sheets[sheet]}".lower()]) as part:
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
