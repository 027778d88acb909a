"""A table made from arrays in memory."""

from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sitegen.data.origin import quoted
from sitegen.data.values.column import Values
from sitegen.data.values.dates import on_scale, seconds_of
from sitegen.problems import SitegenError
from sitegen.wording.words import count


class ArrayTable:
    row_names = None

    def __init__(self, columns: Mapping[str, ArrayLike]) -> None:
        self._arrays = {str(name): _as_array(str(name), cells) for name, cells in columns.items()}
        self._orders = {
            str(name): [_as_text(level) for level in levels]
            for name, cells in columns.items()
            if (levels := getattr(getattr(cells, "dtype", None), "categories", None)) is not None
        }
        self._values: dict[str, Values] = {}
        self.names = tuple(self._arrays)
        self.n_rows = len(next(iter(self._arrays.values()), ()))
        for name, array in self._arrays.items():
            if len(array) != self.n_rows:
                raise SitegenError(
                    f"{quoted(self.names[0])} has {count(self.n_rows, 'value')}, "
                    f"but {quoted(name)} has {len(array):,}."
                )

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

    def is_numeric(self, name: str) -> bool:
        array = self._arrays[name]
        if name in self._orders:
            return False
        if array.dtype != object:
            return array.dtype.kind in "biufMm"
        cells = [cell for cell in array[:1000] if not _is_gap(cell)]
        return 2 * sum(isinstance(cell, Real | Decimal | date) for cell in cells) >= len(cells)

    def values(self, name: str) -> Values:
        if name in self._orders:
            raise SitegenError(
                f"{quoted(name)} is a pandas categorical, so it holds categories and not amounts. "
                "If it should be numbers, convert it with .astype(float)."
            )
        if name not in self._values:
            values = self._values[name] = _convert(name, self._arrays[name])
            if (infinite := np.isinf(values.numbers)).any():
                del self._values[name]
                raise SitegenError(f"row {infinite.argmax() + 1} of {quoted(name)} is infinite.")
        return self._values[name]

    def text(self, name: str) -> NDArray[np.object_]:
        return np.array([_as_text(cell) for cell in self._arrays[name]], object)

    def lines(self, rows: NDArray[np.integer]) -> NDArray[np.int64]:
        """As if the table had been saved under a header."""
        return rows.astype(np.int64) + 2


def _as_array(name: str, cells: ArrayLike) -> NDArray[Any]:
    try:
        array = np.array(cells)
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
    cells = [None if _is_gap(cell) else cell for cell in array.tolist()]
    if all(isinstance(cell, date | None) for cell in cells) and any(cells):
        return on_scale(seconds_of(np.array([_in_utc(c) for c in cells], "datetime64[us]")), None)
    for row, cell in enumerate(cells, 1):
        if not isinstance(cell, Real | Decimal | np.bool_ | None):
            shown = quoted(str(cell))
            raise SitegenError(f"row {row} of {quoted(name)} is {shown}, which is not a number.")
    return Values(np.array(cells, np.float64))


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
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)
