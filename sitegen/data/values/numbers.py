"""A column's cells as numbers. Rules look at each shape once, however many cells have it."""

import re
import struct
from collections.abc import Callable
from contextlib import suppress
from functools import cache

import msgspec
import numpy as np
from numpy.typing import NDArray

from sitegen.data.cells import END, TO_SHAPE, NumberForm, is_missing, number_form, shape_of
from sitegen.data.values.column import Column, Values, split
from sitegen.data.values.decimal_mark import TableHabits, choose_mark, mark_shown_by

# Below this many rows, cutting out one column at a time costs next to nothing.
FAST_READER_ROWS = 200_000
_RUN = 1 << 12
_PLAIN = b"0123456789.eE+-"
_NOT_OF_A_NUMBER = bytes(set(range(256)) - set(_PLAIN + END + b","))
# It is not strict, so that it takes "nan" for a gap.
_JSON_NUMBERS = msgspec.json.Decoder(tuple[float, ...], strict=False)


def read_numbers(column: Column, habits: Callable[[], TableHabits]) -> Values:
    column.check_unit()
    values = _read_plain(column, habits) or _read_by_shape(column, habits)
    if np.isinf(values.numbers).any():
        raise column.error(int(np.isinf(values.numbers).argmax()), "is too large a number.")
    for word in column.origin.settings.missing:
        # So that -999 also stands for -999.0.
        if re.fullmatch(r"-?[0-9]+(\.[0-9]+)?([eE][-+]?[0-9]+)?", word):
            values.numbers[values.numbers == float(word)] = np.nan
    return Values(values.numbers, " ".join(filter(None, (values.unit, column.unit))))


def read_clean_table(
    columns: list[Column], wanted: int, habits: Callable[[], TableHabits]
) -> dict[str, Values]:
    """Every column at once, straight from the file, if it is a long, clean block."""
    grid, rows = columns[0].grid, columns[0].rows
    # It takes about half as long for each cell, so it pays if half of the columns are wanted.
    if len(rows) < FAST_READER_ROWS or len(columns) > 2 * wanted:
        return {}
    if (
        columns[0].origin.settings.missing
        or rows[-1] - rows[0] >= len(rows)
        or (grid.widths[rows[0] : rows[-1] + 1] != len(columns)).any()
        or not all(_has_points(column, habits) for column in columns)
    ):
        return {}
    numbers = np.empty((len(columns), len(rows)))
    for at in range(0, len(rows), _RUN):
        run = rows[at : at + _RUN]
        lines = grid.text[grid.start(run[0]) : grid.start(run[-1] + 1)]
        try:
            parsed = _parse(lines, grid.delimiter + b"\n")
            numbers[:, at : at + _RUN] = parsed.reshape(len(run), len(columns)).T
        except ValueError:
            return {}
    finite = (pair for pair in zip(columns, numbers, strict=True) if not np.isinf(pair[1]).any())
    return {column.name: Values(values) for column, values in finite}


def _has_points(column: Column, habits: Callable[[], TableHabits]) -> bool:
    """Whether a point in the column is known to be a decimal point."""
    if given := column.origin.settings.decimal:
        return given == "point"
    has_commas = column.grid.delimiter == b","
    return (
        (has_commas and not column.grid.has_quotes)
        or any(mark_shown_by(cell) == "point" for cell in column.sample)
        or (has_commas and habits().marks != {"comma"})
    )


def _read_plain(column: Column, habits: Callable[[], TableHabits]) -> Values | None:
    """The quick way, for a column of bare numbers."""
    has_points = _has_points(column, habits)
    numbers, done = np.empty(len(column.rows)), 0
    for piece in column.pieces():
        if not has_points and b"." in piece:
            return None
        try:
            parsed = _parse(piece)
        except ValueError:
            return None
        numbers[done : done + len(parsed)] = parsed
        done += len(parsed)
    return Values(numbers)


def _parse(piece: bytes, ends: bytes = END) -> NDArray[np.float64]:
    """Cells that are bare numbers or empty, each followed by one of `ends`. Else a ValueError."""
    cells = piece.translate(_to_commas(ends))[:-1]
    # A JSON parser is several times as quick as `float`. Both round correctly, so they agree.
    with suppress(msgspec.DecodeError):
        return _from_json(cells or b'"nan"')
    with suppress(msgspec.DecodeError):
        # One pass fills only every other cell in a run of empty ones.
        filled = (b",%b," % cells).replace(b",,", b',"nan",').replace(b",,", b',"nan",')
        return _from_json(filled[1:-1])
    # JSON has no such spellings as ".5" and "007".
    return np.array([float(cell or "nan") for cell in cells.split(b",")])


def _from_json(cells: bytes) -> NDArray[np.float64]:
    numbers = _JSON_NUMBERS.decode(b"[%b]" % cells)
    # Packing floats takes a third of the time that NumPy does.
    return np.frombuffer(struct.Struct(f"{len(numbers)}d").pack(*numbers))


@cache
def _to_commas(ends: bytes) -> bytes:
    """What is no part of a bare number becomes a mark that no parser takes."""
    return bytes(ord(",") if b in ends else b if b in _PLAIN else ord("!") for b in range(256))


def _read_by_shape(column: Column, habits: Callable[[], TableHabits]) -> Values:
    forms, gaps = _forms(column)
    mark, unit = choose_mark(column, forms, habits), _unit(column, forms)
    # Deleting every other character is enough, unless a gap, sign or currency would leave a trace.
    awkward = {gap for gap in gaps if gap.encode().translate(None, _NOT_OF_A_NUMBER)} | {
        shape
        for shape, form in forms.items()
        if shape.encode().translate(None, _NOT_OF_A_NUMBER).lstrip(b"+")
        != _bare(shape, form).encode().translate(None, _NOT_OF_A_NUMBER)
    }
    marks = bytes.maketrans(b",", b".")
    unwanted = _NOT_OF_A_NUMBER + (b"," if mark == "point" else b".")
    numbers, done = np.empty(len(column.rows)), 0
    for piece in column.pieces():
        if awkward:
            cells = zip(split(piece), split(piece.translate(TO_SHAPE)), strict=True)
            bare = (_bare(c, forms.get(shape)) if shape in awkward else c for c, shape in cells)
            piece = END.decode().join(bare).encode() + END
        parsed = _parse(piece.translate(marks, unwanted))
        numbers[done : done + len(parsed)] = parsed
        done += len(parsed)
    return Values(numbers, unit)


def _bare(cell: str, form: NumberForm | None) -> str:
    return "" if form is None else "-" * form.negative + cell[form.digits]


def _forms(column: Column) -> tuple[dict[str, NumberForm], set[str]]:
    """The shapes of the column's numbers and of its gaps. Any other shape is an error."""
    forms: dict[str, NumberForm] = {}
    gaps: set[str] = set()
    done = 0
    for piece in column.pieces():
        shapes = split(piece.translate(TO_SHAPE))
        for shape in dict.fromkeys(shapes):
            if is_missing(shape):
                gaps.add(shape)
            elif form := forms.get(shape) or number_form(shape):
                forms[shape] = form
            else:
                raise column.stray(done + shapes.index(shape), "a number")
        done += len(shapes)
    return forms, gaps


def _unit(column: Column, forms: dict[str, NumberForm]) -> str:
    """Accounts put a currency on some rows only. But 0.5 among percentages could be 50%."""
    units = {form.unit for form in forms.values()}
    if "%" not in units:
        units.discard("")
    if len(units) > 1:

        def unit_of(cell: str) -> str | None:
            form = forms.get(shape_of(cell))
            return form.unit if form and form.unit in units else None

        first = column.first(lambda cell: unit_of(cell) is not None)
        usual = number_form(shape_of(column.cell(first)))
        other = column.first(lambda cell: unit_of(cell) not in (None, usual and usual.unit))
        complaint = f"is not in the same unit as {column.example(first)}."
        raise column.error(other, f"{complaint} Write the whole column in one unit.")
    return units.pop() if units else ""
