"""A table made from arrays in memory."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import date, datetime
from decimal import Decimal
from functools import cache
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sitegen.data.categories import Distinct, distinct
from sitegen.data.origin import quoted
from sitegen.data.values.column import Values
from sitegen.data.values.dates import on_scale, seconds_of
from sitegen.problems import SitegenError
from sitegen.wording.numbers import grouped
from sitegen.wording.words import count


class ArrayTable:
    row_names = None

    def __init__(self, columns: Mapping[str, Any]) -> None:
        # A Series is converted only if it is used. It copies itself if its owner changes it.
        self._given = {
            str(name): cells.copy(deep=False) if hasattr(cells, "iloc") else _as_array(name, cells)
            for name, cells in columns.items()
        }
        self._array = cache(lambda name: _as_array(name, self._given[name], copy=None))
        self._orders = {
            str(name): [_as_text(level) for level in levels]
            for name, cells in columns.items()
            if (levels := getattr(getattr(cells, "dtype", None), "categories", None)) is not None
        }
        self._values: dict[str, Values] = {}
        self.is_numeric = cache(self._is_numeric)
        self.names = tuple(self._given)
        self.n_rows = len(next(iter(self._given.values()), ()))
        for name, array in self._given.items():
            if len(array) != self.n_rows:
                raise SitegenError(
                    f"{quoted(self.names[0])} has {count(self.n_rows, 'value')}, "
                    f"but {quoted(name)} has {grouped(len(array))}."
                )

    def on_rows(self, rows: NDArray[np.intp]) -> ArrayTable:
        return ArrayTable({name: cells.take(rows) for name, cells in self._given.items()})

    def check_name(self, matches: list[str], asked: str) -> None:
        if len(matches) > 1:
            choices = " or ".join(map(quoted, matches))
            raise SitegenError(f"more than one column is called {quoted(asked)}. Use {choices}.")

    def typed_name(self, name: str) -> str:
        return name

    def other_names(self, name: str) -> list[str]:
        return []

    def header_advice(self) -> str:
        return ""

    def gap_note(self, name: str) -> str:
        return ""

    def category_order(self, name: str) -> list[str] | None:
        """The levels of a pandas categorical, which is a category whatever its cells look like."""
        return self._orders.get(name)

    def stated_unit(self, name: str) -> str:
        return ""

    def holds_codes(self, name: str) -> bool:
        return False

    def holds_truths(self, name: str) -> bool:
        first = self._first(name)
        cells = (
            [cell for cell in first if not _is_gap(cell)] if first.dtype == object else first[:1]
        )
        return len(cells) > 0 and all(isinstance(cell, bool | np.bool_) for cell in cells)

    def _is_numeric(self, name: str) -> bool:
        if name in self._orders:
            return False
        array = self._first(name)
        if array.dtype != object:
            return array.dtype.kind in "biufMm"
        cells = [_dated(cell) for cell in array if not _is_gap(cell)]
        return 2 * sum(isinstance(cell, Real | Decimal | date) for cell in cells) >= len(cells)

    def values(self, name: str) -> Values:
        if name in self._orders:
            raise SitegenError(
                f"{quoted(name)} is a pandas categorical, so it holds categories and not amounts. "
                "If it should be numbers, convert it with .astype(float)."
            )
        if name not in self._values:
            values = self._values[name] = _convert(name, self._array(name))
            if (infinite := np.isinf(values.numbers)).any():
                del self._values[name]
                raise SitegenError(f"row {infinite.argmax() + 1} of {quoted(name)} is infinite.")
        return self._values[name]

    def text(self, name: str) -> NDArray[np.object_]:
        codes, cells = self.distinct(name)
        return np.asarray(np.array(cells, object)[codes])

    def first_cells(self, name: str) -> NDArray[np.object_]:
        return np.array([_as_text(cell) for cell in self._first(name)], object)

    def _first(self, name: str) -> NDArray[Any]:
        given = self._given[name]
        return _as_array(name, getattr(given, "iloc", given)[:1000])

    def distinct(self, name: str) -> Distinct:
        if hasattr(given := self._given[name], "factorize"):
            with suppress(TypeError):  # cells such as lists
                codes, cells = given.factorize(use_na_sentinel=False)
                return codes, [_as_text(cell) for cell in cells]
        return distinct(np.array([_as_text(cell) for cell in self._array(name)], object))

    def lines(self, rows: NDArray[np.integer]) -> NDArray[np.int64]:
        """As if the table had been saved under a header."""
        return rows.astype(np.int64) + 2


class DerivedTable(ArrayTable):
    """One column that a formula made. It is infinite where the formula has no value."""

    def __init__(self, name: str, values: NDArray[np.float64]) -> None:
        self._undefined = int(np.isinf(values).sum())
        super().__init__({name: np.where(np.isinf(values), np.nan, values)})

    def gap_note(self, name: str) -> str:
        rows = count(self._undefined, "row")
        note = f"The formula for {quoted(name)} has no value in {rows}, as when it divides by zero."
        return note if self._undefined else ""


def _as_array(name: str, cells: ArrayLike, copy: bool | None = True) -> NDArray[Any]:
    try:
        array = np.array(cells, copy=copy)
    except ValueError:
        array = np.empty(())
    if array.ndim != 1:
        raise SitegenError(f"{quoted(name)} should be one column of values.")
    if array.dtype.kind in "US":
        # numpy turns every number in a list to text when one item is text.
        array = np.array(cells, object)
    if isinstance(cells, np.ma.MaskedArray):
        array = np.where(np.ma.getmaskarray(cells), np.array(None), array.astype(object))
    return array


def _convert(name: str, array: NDArray[Any]) -> Values:
    if array.dtype.kind == "M":
        return on_scale(seconds_of(array), None)
    if array.dtype.kind == "m":
        return on_scale(array / np.timedelta64(1, "s"), None, has_days=False)
    if array.dtype.kind in "biuf":
        return Values(array.astype(np.float64, copy=False))
    cells = [None if _is_gap(cell) else _dated(cell) for cell in array.tolist()]
    if all(isinstance(cell, date | None) for cell in cells) and any(cells):
        return on_scale(seconds_of(np.array([_in_utc(c) for c in cells], "datetime64[us]")), None)
    for row, cell in enumerate(cells, 1):
        if not isinstance(cell, Real | Decimal | np.bool_ | None):
            shown = quoted(str(cell))
            raise SitegenError(f"row {row} of {quoted(name)} is {shown}, which is not a number.")
    return Values(np.array(cells, np.float64))


def _dated(cell: Any) -> Any:
    """pandas leaves a file's ISO dates as text, and they mean what they do in the file."""
    if isinstance(cell, str) and cell[4:8:3] == "--":
        with suppress(ValueError):
            return datetime.fromisoformat(cell)
    return cell


def _in_utc(moment: Any) -> Any:
    if getattr(moment, "tzinfo", None) is None:
        return moment
    return moment.replace(tzinfo=None) - moment.utcoffset()


def _is_gap(cell: object) -> bool:
    """None, NaN, NaT and pandas' NA, which has no truth value."""
    return cell is None or type(cell).__name__ == "NAType" or bool(np.any(cell != cell))


def _as_text(cell: object) -> str:
    if isinstance(cell, str):
        return cell.strip()
    if _is_gap(cell):
        return ""
    return str(cell).removesuffix(".0" if isinstance(cell, float) else " 00:00:00")
