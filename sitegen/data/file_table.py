"""A table in a file. Its layout is checked at once; a column is converted when it is asked for."""

import copy
import re
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sitegen.data.categories import Distinct, distinct
from sitegen.data.cells import VALUES, Kind, is_missing
from sitegen.data.codebook import CodebookEntry
from sitegen.data.formats.recognise import read_grid
from sitegen.data.layout.body import check_alignment, data_rows, first_filled, has_row_names
from sitegen.data.layout.grid import Grid
from sitegen.data.layout.header import Header, HeaderSearch
from sitegen.data.origin import Origin, quoted
from sitegen.data.values.column import Column, Values
from sitegen.data.values.dates import has_compact_dates, read_dates
from sitegen.data.values.decimal_mark import TableHabits, habits_of
from sitegen.data.values.gaps import gap_codes
from sitegen.data.values.numbers import read_clean_table, read_numbers
from sitegen.data.values.totals import find_totals
from sitegen.wording.words import count, listing


class FileTable:
    # How many are about to be read, as far as is known.
    columns_wanted = 2

    def __init__(self, path: Path, origin: Origin) -> None:
        self._origin = origin
        grid = read_grid(path, origin)
        self.codebook = grid.codebook
        is_record = np.ones(len(grid), bool) if grid.codebook else ~grid.blank()
        records = np.flatnonzero(is_record[: origin.settings.last_line]).astype(np.int32)
        if not len(records):
            raise origin.error("this table is empty.")
        if grid.codebook:
            units, first = [e.unit for e in grid.codebook.values()], origin.settings.first_line or 1
            header = Header(None, list(grid.codebook), units, first - 1, frozenset())
        else:
            header = HeaderSearch(grid, records, origin).find()
        self._header = header
        self._rows = data_rows(grid, records, header, origin)
        self._habits = cache(self._find_habits)
        self._values: dict[str, Values] = {}
        self._trusted: set[str] = set()
        self._clean: dict[str, Values] | None = None
        self._columns = self._name_columns(grid, header)
        if origin.settings.totals != "keep":
            self._settle_totals()
        self.names = tuple(self._columns)
        self.n_rows = len(self._rows)

    def _name_columns(self, grid: Grid, header: Header) -> dict[str, Column]:
        rows, names, self._units = self._rows, header.names, header.units
        if not names:
            names = [""] * int(np.bincount(grid.widths[rows]).argmax())
        elif has_row_names(grid, rows, header):
            names = ["", *names]
            self._origin.notes.append("The first column has no header, and was read as row names.")
        check_alignment(grid, rows, header, len(names), self._origin)
        uses = Counter(names)
        columns: dict[str, Column] = {}
        self._repeated: dict[str, list[str]] = {}
        self.row_names: str | None = None
        for position, typed in enumerate(names):
            if not typed and not first_filled(grid, position, rows):
                continue
            name = typed or f"column {position + 1}"
            if uses[name] > 1 or (not typed and name in uses):
                name = f"{name} (column {position + 1})"
                self._repeated.setdefault(typed, []).append(name)
            if not columns and header.record is not None and typed in ("", "Unnamed: 0"):
                self.row_names = name
            columns[name] = Column(name, position, grid, rows, self._origin)
        if not columns:
            raise self._origin.error("this table is empty.")
        return columns

    def _settle_totals(self) -> None:
        origin = self._origin
        totals = find_totals(list(self._columns.values()), self._numbers)
        if not totals:
            return
        records = self._rows[sorted(totals)].tolist()
        if origin.settings.totals is None:
            lines = listing((str(record + 1) for record in records[1:]), most=8)
            others = f" So {'do lines' if records[2:] else 'does line'} {lines}." if lines else ""
            raise origin.error(
                f"this looks like a row of totals or averages: {totals[min(totals)]}.{others} To "
                f"leave {'them' if lines else 'it'} out or to use {'them' if lines else 'it'} as "
                f"data, {origin.setting('totals', 'drop', 'keep')}.",
                records[0],
            )
        origin.note_lines(records, "totals")
        self._rows = rows = np.delete(self._rows, list(totals))
        if not len(rows):
            raise origin.error("this table has only rows of totals.")
        self._columns = {name: replace(c, rows=rows) for name, c in self._columns.items()}
        self._values, self._clean = {}, None

    def on_rows(self, rows: NDArray[np.intp]) -> FileTable:
        """The same table with only these rows, which are all that it will then convert."""
        part = copy.copy(self)
        part._rows, part.n_rows = self._rows[rows], len(rows)
        part._columns = {name: replace(c, rows=part._rows) for name, c in self._columns.items()}
        part._values, part._trusted, part._clean = {}, set(), {}
        return part

    def _find_habits(self) -> TableHabits:
        return habits_of(c for c in list(self._columns.values())[:100] if c.kind is Kind.NUMBER)

    def _numbers(self, column: Column) -> NDArray[np.float64]:
        """Of a whole column, or of some of its rows."""
        if column.rows is self._rows:
            return self._converted(column).numbers
        return read_numbers(column, self._habits).numbers

    def check_name(self, matches: list[str], asked: str) -> None:
        """Refuse a name that the header uses twice, or that several columns answer to."""
        if len(matches) > 1:
            choices = " or ".join(map(quoted, matches[:6]))
            message = (
                f"more than one column is called {quoted(asked)}. Rename one, or use {choices}."
            )
            raise self._origin.error(message, self._header.record)

    def typed_name(self, name: str) -> str:
        """The header as it was typed, which for a repeated one is not the column's name."""
        return next((typed for typed, names in self._repeated.items() if name in names), name)

    def other_names(self, name: str) -> list[str]:
        if name in self.codebook:
            return [self.codebook[name].description]
        return self._header.other_names(self._columns[name].position)

    def header_advice(self) -> str:
        """For "no such column": the names may have been taken from the wrong line."""
        record = self._header.record
        if not record or self._origin.settings.header_line is not None:
            return ""
        return f" The names were read from line {record + 1}; header_line chooses another."

    def is_numeric(self, name: str) -> bool:
        return self._columns[name].kind in VALUES

    def is_hidden(self, name: str) -> bool:
        column = self._columns[name]
        hidden = column.grid.sheet.hidden_columns if column.grid.sheet else ()
        return any(column.position in columns for columns in hidden)

    def holds_codes(self, name: str) -> bool:
        cells = [cell.strip() for cell in self._columns[name].sample]
        has_zeros = any(re.fullmatch(r"0[0-9]+", cell) for cell in cells)
        return has_zeros and all(cell.isalnum() or is_missing(cell) for cell in cells)

    def category_order(self, name: str) -> None:
        return None

    def values(self, name: str) -> Values:
        column = self._columns[name]
        values = self._converted(column)
        if name not in self._trusted:
            _check_formulas(column, values)
            if name in self.codebook:
                _check_labelled_codes(column, values, self.codebook[name])
            _check_gap_codes(column, values)
            self._trusted.add(name)
        return values

    def _converted(self, column: Column) -> Values:
        if column.name in self._values:
            return self._values[column.name]
        if column.kind is Kind.DATE or (column.kind is Kind.NUMBER and has_compact_dates(column)):
            values = read_dates(column)
        else:
            if self._clean is None:
                self._clean = read_clean_table(
                    list(self._columns.values()), self.columns_wanted, self._habits
                )
            values = self._clean.get(column.name) or read_numbers(column, self._habits)
        self._values[column.name] = values
        return values

    def gap_note(self, name: str) -> str:
        """Why a column has gaps that its author may not see."""
        return _unsaved_formulas(self._columns[name])[0]

    def text(self, name: str) -> NDArray[np.object_]:
        return self._columns[name].text()

    def distinct(self, name: str) -> Distinct:
        return distinct(self.text(name))

    def stated_unit(self, name: str) -> str:
        position = self._columns[name].position
        unit = self._units[position] if position < len(self._units) else ""
        return "" if unit in ("-", "–", "—", name) or not self.is_numeric(name) else unit

    def lines(self, rows: NDArray[np.integer]) -> NDArray[np.int64]:
        return np.asarray(self._rows[rows] + 1, np.int64)


def _unsaved_formulas(column: Column) -> tuple[str, list[int]]:
    """A sentence on the column's formulas that have no saved result, and their records."""
    unsaved = column.grid.sheet.unsaved if column.grid.sheet else {}
    marked = [record for record, places in unsaved.items() if column.position in places]
    records = np.intersect1d(marked, column.rows).astype(int).tolist() if marked else []
    cells = count(len(records), "cell is a gap, since its", "cells are gaps, since their")
    sentence = (
        f"In {quoted(column.name)}, {cells} formula has no saved result. Open the workbook in a "
        "spreadsheet program and save it, which works the formulas out."
    )
    return sentence if records else "", records


def _check_formulas(column: Column, values: Values) -> None:
    sentence, records = _unsaved_formulas(column)
    if records and np.count_nonzero(~np.isnan(values.numbers)) < 3:
        raise column.origin.error(sentence[0].lower() + sentence[1:], records[0])


def _check_gap_codes(column: Column, values: Values) -> None:
    origin = column.origin
    if values.dates or origin.settings.keeps_gap_codes or not (codes := gap_codes(values.numbers)):
        return
    rows = np.flatnonzero(np.isin(values.numbers, codes))
    marks = [f"{code:.15g}" for code in codes]
    raise column.error(
        int(rows[0]),
        f"looks like a code for a gap: it stands far from the other values, in "
        f"{count(len(rows), 'row')}. If it is one, {origin.missing_setting(marks)}. "
        f"If it is a true value, {_to_keep_codes(origin)}.",
    )


def _check_labelled_codes(column: Column, values: Values, entry: CodebookEntry) -> None:
    origin = column.origin
    rows = np.flatnonzero(np.isin(values.numbers, list(entry.doubted)))
    if len(rows) and not origin.settings.keeps_gap_codes:
        label = quoted(entry.doubted[values.numbers[rows[0]]])
        raise column.error(
            int(rows[0]),
            f"is labelled {label}, so it looks like a code for a gap, but the file does not mark "
            f"it as missing. If it is one, {origin.missing_setting(entry.doubted.values())}. "
            f"If it is a true value, {_to_keep_codes(origin)}.",
        )


def _to_keep_codes(origin: Origin) -> str:
    setting = 'gap_codes = "keep"' if origin.settings.missing else "missing = []"
    return f"set {setting} (or pass --gap-codes keep)"
