"""OpenDocument spreadsheets.

calamine tells nothing of their hidden rows, merged cells or percentages, and writes out repeated
cells before their number can be checked. So the XML is read here, once.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import chain, repeat
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from sitegen.data import limits
from sitegen.data.formats.cell_text import Percentage
from sitegen.data.formats.workbook import HAS_PASSWORD, Worksheet, check_extent
from sitegen.data.layout.grid import SheetMarks
from sitegen.data.origin import Origin, quoted

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "style", "table", "text")
)
_ROW, _COLUMN = _TABLE + "table-row", _TABLE + "table-column"
_TYPE, _VALUE = _OFFICE + "value-type", _OFFICE + "value"
_ACROSS, _DOWN = _TABLE + "number-columns-repeated", _TABLE + "number-rows-repeated"
_SPANNED, _FORMULA = _TABLE + "number-rows-spanned", _TABLE + "formula"
_GROUPS = re.compile(r".*\}table-(?:header-)?(?:row|column)(?:s|-group)")
_DURATION = re.compile(r"(-?)P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?")


@dataclass(slots=True)
class _StoredRow:
    """Runs of like cells, up to the last that is filled."""

    times: int
    values: list[object] = field(default_factory=list)
    runs: list[int] = field(default_factory=list)
    # How many rows the merged cell in a column spans.
    spans: dict[int, int] = field(default_factory=dict)
    unsaved: list[range] = field(default_factory=list)
    filled: int = 0
    characters: int = 0


class OdsWorkbook:
    def __init__(self, archive: ZipFile, origin: Origin) -> None:
        if b"encryption-data" in archive.read("META-INF/manifest.xml"):
            raise origin.error(HAS_PASSWORD)
        self._origin = origin
        self._rows: dict[Element, _StoredRow] = {}
        with archive.open("content.xml") as content:
            for _, element in iterparse(content):
                if element.tag == _ROW:
                    self._rows[element] = _stored_row(element)
                    del element[:]
        hidden = {
            style.get(_STYLE + "name")
            for style in element.iterfind("{*}automatic-styles/{*}style")
            if any(part.get(_TABLE + "display") == "false" for part in style)
        }
        tables = element.iterfind("{*}body/{*}spreadsheet/{*}table")
        self._tables = {table.get(_TABLE + "name", ""): table for table in tables}
        self.sheets = {
            name: table.get(_TABLE + "style-name", "") not in hidden
            for name, table in self._tables.items()
        }

    def load(self, name: str) -> Worksheet:
        marks, merged = SheetMarks(), dict[tuple[int, int], int]()
        placed, top, left = list[tuple[range, _StoredRow, bool]](), 0, 0
        for element, is_hidden in _rows_and_columns(self._tables[name]):
            if element.tag == _COLUMN:
                columns = range(left, left := left + _count(element, _ACROSS))
                marks.hidden_columns += [columns] * is_hidden
            else:
                row = self._rows[element]
                placed.append((range(top, top := top + row.times), row, is_hidden))
        # A formatted sheet ends with a million empty rows.
        while placed and not placed[-1][1].values:
            placed.pop()
        stored = [row for _, row, _ in placed]
        width = max((sum(row.runs) for row in stored), default=0)
        self._check_size(name, stored, width)
        for numbers, row, is_hidden in placed:
            marks.hidden_rows += numbers if is_hidden else ()
            if row.unsaved:
                marks.unsaved.update(zip(numbers, repeat([*chain(*row.unsaved)])))
            for column, span in row.spans.items():
                merged[numbers.start, column] = numbers.start + span - 1

        def rows() -> Iterator[Sequence[object]]:
            for row in stored:
                cells = list(chain.from_iterable(map(repeat, row.values, row.runs, strict=True)))
                yield from repeat(cells + [""] * (width - len(cells)), row.times)

        return Worksheet(rows, marks, merged)

    def _check_size(self, name: str, rows: list[_StoredRow], width: int) -> None:
        height, filled = sum(row.times for row in rows), sum(r.times * r.filled for r in rows)
        check_extent(name, height, width, filled, self._origin)
        # No more can be read by repeating cells than could be by writing each one out.
        size = len("<table:table-cell/>") * filled + sum(r.times * r.characters for r in rows)
        if size > limits.BYTES:
            limit = f"{limits.BYTES / 1e9:g} GB"
            message = f"sheet {quoted(name)} unpacks to more than the limit of {limit}."
            raise self._origin.error(message)


def _rows_and_columns(parent: Element, is_folded: bool = False) -> Iterator[tuple[Element, bool]]:
    """Each with whether it is hidden, by itself or in a group."""
    for child in parent:
        if child.tag in (_ROW, _COLUMN):
            yield child, is_folded or child.get(_TABLE + "visibility", "visible") != "visible"
        elif _GROUPS.fullmatch(child.tag):
            yield from _rows_and_columns(
                child, is_folded or child.get(_TABLE + "display") == "false"
            )


def _count(element: Element, attribute: str) -> int:
    return max(1, int(element.get(attribute, 1)))


def _stored_row(element: Element) -> _StoredRow:
    row, column, used = _StoredRow(_count(element, _DOWN)), 0, 0
    for cell in element:
        given = cell.attrib
        run = _count(cell, _ACROSS) if _ACROSS in given else 1
        value = _value(cell)
        if _FORMULA in given and _TYPE not in given and cell.find(_TEXT + "p") is None:
            row.unsaved.append(range(column, column + run))
            value = "#N/A"
        if _SPANNED in given:
            row.spans[column] = _count(cell, _SPANNED)
        row.values.append(value)
        row.runs.append(run)
        column += run
        if value != "":
            used = len(row.values)
            row.filled += run
            row.characters += run * len(value) if isinstance(value, str) else 0
    del row.values[used:], row.runs[used:]
    return row


def _value(cell: Element) -> object:
    match cell.get(_TYPE):
        case "float" | "currency":
            return float(cell.attrib[_VALUE])
        case "percentage":
            return Percentage(cell.attrib[_VALUE])
        case "date":
            return cell.attrib[_OFFICE + "date-value"].replace("T", " ").removesuffix(" 00:00:00")
        case "time" if found := _DURATION.fullmatch(cell.attrib[_OFFICE + "time-value"]):
            days, hours, minutes, seconds = (float(part or 0) for part in found.groups()[1:])
            elapsed = timedelta(days, seconds, minutes=minutes, hours=hours)
            return -elapsed if found[1] else elapsed
        case "boolean":
            return cell.attrib[_OFFICE + "boolean-value"].lower() in ("true", "1")
    # An error has an empty value and shows its text. A comment's paragraphs lie deeper.
    paragraphs = cell.findall(_TEXT + "p")
    return cell.get(_OFFICE + "string-value") or "\n".join(map(_words, paragraphs))


def _words(element: Element) -> str:
    if element.tag == _TEXT + "s":
        return " " * min(_count(element, _TEXT + "c"), 100)
    if element.tag == _TEXT + "tab":
        return "\t"
    if element.tag == _TEXT + "line-break":
        return "\n"
    if not element.tag.startswith(_TEXT):
        return ""
    return (element.text or "") + "".join(_words(part) + (part.tail or "") for part in element)
