"""Whether a column's decimals follow a point or a comma."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from sitegen.data.cells import NumberForm, number_form, shape_of
from sitegen.data.info import DecimalMark
from sitegen.data.values.column import Column

# Thousands never follow a lone 0, so 0,125 is settled although its shape is that of 1,125.
_AFTER_ZERO: dict[DecimalMark, re.Pattern[bytes]] = {
    "point": re.compile(rb"0\.(?<![\d.,' ]0\.)|0\.(?<=\D 0\.)|^ 0\."),
    "comma": re.compile(rb"0,(?<![\d.,' ]0,)|0,(?<=\D 0,)|^ 0,"),
}
_POINT_CURRENCIES = frozenset("$£¥₹")


@dataclass(frozen=True)
class TableHabits:
    """How the table's columns, taken together, write their numbers."""

    marks: set[DecimalMark]
    has_whole_hundreds: bool


def habits_of(columns: Iterable[Column]) -> TableHabits:
    cells = [cell for column in columns for cell in column.sample]
    marks = {mark for cell in cells if (mark := mark_shown_by(cell))}
    return TableHabits(marks, any(re.fullmatch(r" *-?[1-9]\d\d+ *", cell) for cell in cells))


def mark_shown_by(cell: str) -> DecimalMark | None:
    """The mark, if the cell is a number that can be read in only one way."""
    form = number_form(shape_of(cell))
    if form is None or not form.has_mark:
        return None
    return _mark_of(form) or _mark_after_zero([cell.encode()], "point", "comma")


def _mark_of(form: NumberForm) -> DecimalMark | None:
    if form.with_point == form.with_comma:
        return None
    return "point" if form.with_point else "comma"


def _mark_after_zero(pieces: Iterable[bytes], *marks: DecimalMark) -> DecimalMark | None:
    return next((m for piece in pieces for m in marks if _AFTER_ZERO[m].search(piece)), None)


def choose_mark(
    column: Column, forms: dict[str, NumberForm], habits: Callable[[], TableHabits]
) -> DecimalMark:
    """Ask the setting, the column's own cells, the other columns, and last the kind of file."""
    unsure = [shape for shape, form in forms.items() if form.has_mark and not _mark_of(form)]
    shown = {mark for form in forms.values() if (mark := _mark_of(form))}
    in_doubt: dict[DecimalMark, str] = {"point": ".", "comma": ","}
    doubted = [mark for mark, sign in in_doubt.items() if any(sign in shape for shape in unsure)]
    for mark in doubted:
        if mark not in shown and _mark_after_zero(column.pieces(), mark):
            shown.add(mark)
    if given := column.origin.settings.decimal:
        if shown - {given}:
            row = column.first(lambda cell: mark_shown_by(cell) not in (None, given))
            raise column.error(row, f'is not a number when decimal is "{given}".')
        return given
    if len(shown) == 2:
        point = column.first(lambda cell: mark_shown_by(cell) == "point")
        comma = column.first(lambda cell: mark_shown_by(cell) == "comma")
        raise column.error(
            max(point, comma),
            f"has a different decimal mark from {column.example(min(point, comma))}. "
            "Write the whole column one way.",
        )
    if not unsure:
        return shown.pop() if shown else "point"
    shown = shown or habits().marks
    if column.grid.sheet and not any("," in s and _mark_of(f) for s, f in forms.items()):
        # A workbook's true numbers have points, whatever its author types in text.
        shown = shown - {"point"}
    if len(shown) == 1:
        return next(iter(shown))
    if doubted == ["point"] and _point_is_usual(column, forms):
        return "point"
    if doubted == ["comma"] and _comma_parts_thousands(column, forms, habits()):
        return "point"
    raise column.error(
        column.first(lambda cell: shape_of(cell) in unsure),
        "could have three decimals or be in the thousands, and nothing in the file settles which. "
        f"To name the mark before decimals, {column.origin.setting('decimal', 'point', 'comma')}.",
    )


def _comma_parts_thousands(
    column: Column, forms: dict[str, NumberForm], habits: TableHabits
) -> bool:
    """A spreadsheet that parts cells with commas, and has whole numbers, writes decimal points."""
    if any(form.unit in _POINT_CURRENCIES for form in forms.values()):
        return True
    if column.grid.delimiter != b"," or habits.marks or any(f.unit == "€" for f in forms.values()):
        return False
    return habits.has_whole_hundreds or not all(form.has_mark for form in forms.values())


def _point_is_usual(column: Column, forms: dict[str, NumberForm]) -> bool:
    """Semicolons, euros, or 987 beside 1.234 suggest that points may be parting thousands."""
    if any(form.unit == "€" for form in forms.values()):
        return False
    if column.grid.delimiter == b",":
        return True
    has_hundreds = any(not f.has_mark and shape.count("9") == 3 for shape, f in forms.items())
    return column.grid.delimiter != b";" and not has_hundreds
