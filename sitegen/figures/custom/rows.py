"""A chart's rows: only the columns that it names, in an order that tells nothing."""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

from sitegen.figures.custom import limits
from sitegen.figures.custom.fields import Use
from sitegen.figures.custom.tree import Spec, mistake, objects
from sitegen.problems import in_option
from sitegen.wording.numbers import grouped


@dataclass(frozen=True)
class Column:
    title: str
    # Numbers or text, with None for a gap. Dates are written as in ISO 8601.
    cells: Sequence[Any]
    is_date: bool = False
    # Whether a fit worked it out.
    is_computed: bool = False
    # The order that the dataset gives its categories, if it gives one.
    levels: Sequence[str] = ()


class Source(Protocol):
    """The lesson's table."""

    @property
    def columns(self) -> Collection[str]: ...

    @property
    def size(self) -> int: ...

    def has(self, name: str) -> bool: ...

    def column(self, name: str) -> Column: ...


@dataclass(frozen=True)
class TypedRows:
    rows: list[Spec]

    @cached_property
    def columns(self) -> Collection[str]:
        return dict.fromkeys(name for row in self.rows for name in row)

    def has(self, name: str) -> bool:
        return name in self.columns

    def named(self, uses: Sequence[Use]) -> list[Spec]:
        names = {use.key: use.name for use in uses}
        return [{key: row.get(name) for key, name in names.items()} for row in self.rows]


def named_columns(source: Source, uses: Sequence[Use]) -> dict[str, Column]:
    """By their keys in the rows."""
    if source.size > limits.ROWS:
        raise mistake(
            f"a chart is limited to {grouped(limits.ROWS)} rows, and this has "
            f'{grouped(source.size)}. Use a fit with "where" or "sample".'
        )
    columns: dict[str, Column] = {}
    for use in uses:
        with in_option(*use.path):
            if use.key not in columns:
                columns[use.key] = source.column(use.name)
            if use.encoding:
                _suit(use.encoding, use, columns[use.key])
    return columns


def rows_of(spec: Spec, columns: dict[str, Column], uses: Sequence[Use], size: int) -> list[Spec]:
    """A file's own order could identify people, so it is not kept unasked."""
    cells = [_cells(c, [u.encoding for u in uses if u.key == key]) for key, c in columns.items()]
    rows: Iterable[tuple[Any, ...]] = zip(*cells, strict=True) if cells else [()] * size
    if not _asks_for_order(spec):
        rows = sorted(rows, key=lambda row: [(cell is None, cell) for cell in row])
    return [dict(zip(columns, row, strict=True)) for row in rows]


def _asks_for_order(spec: Spec) -> bool:
    """As a running mean does that has no `sort`. In another order, its numbers would be wrong."""
    return any(
        ("window" in node and not node.get("sort") and node.get("frame") != [None, None])
        or ("sort" in node and node["sort"] is None)
        or node.get("order", True) in (None, False, {"value": None})
        for node, _ in objects(spec)
    )


def categories_along_x(columns: dict[str, Column], uses: Sequence[Use]) -> set[str]:
    def is_category(encoding: Spec) -> bool:
        is_plain = not any(map(encoding.get, ("aggregate", "bin", "timeUnit")))
        return is_plain and encoding.get("type", "nominal") in ("nominal", "ordinal")

    keys = {u.key for u in uses if u.encoding and u.channel == "x" and is_category(u.encoding)}
    return {str(cell) for key in keys for cell in columns[key].cells}


def most_side_by_side(columns: dict[str, Column], uses: Sequence[Use]) -> int:
    """How many marks share one category along x."""
    return max([1, *(len(set(columns[u.key].cells)) for u in uses if u.channel == "xOffset")])


def _suit(encoding: Spec, use: Use, column: Column) -> None:
    """Vega would leave out every row that it cannot take as a number, and say nothing."""
    is_counted = encoding.get("aggregate") in ("count", "distinct", "valid", "missing")
    if encoding.get("type") == "quantitative" and not is_counted and not encoding.get("timeUnit"):
        if any(isinstance(cell, str) and not _is_number(cell) for cell in column.cells):
            holds, kind = ("dates", "temporal") if column.is_date else ("words", "nominal")
            raise mistake(f'"{use.name}" holds {holds}, so its type should be "{kind}".')
    elif column.levels and use.channel in _ORDERED and "aggregate" not in encoding:
        encoding.setdefault("sort", list(column.levels))


_ORDERED = ("x", "y", "xOffset", "yOffset", "color", "fill", "stroke", "shape", "row", "column")


def _is_number(text: str) -> bool:
    try:
        return math.isfinite(float(text))
    except ValueError:
        return False


def _cells(column: Column, encodings: Sequence[Spec | None]) -> Sequence[Any]:
    """A browser reads a bare date as midnight at Greenwich, which is the day before in America."""
    in_time = [bool(e and (e.get("type") == "temporal" or e.get("timeUnit"))) for e in encodings]
    known = [cell for cell in column.cells if cell is not None]
    if column.is_date and (any(in_time) or not all(encodings)):
        return [cell and _with_time(cell) for cell in column.cells]
    if any(in_time) and all(isinstance(cell, int) and 1000 <= cell < 3000 for cell in known):
        return [cell and f"{cell}-01-01T00:00:00" for cell in column.cells]
    return column.cells


def _with_time(moment: str) -> str:
    if ":" not in moment:
        return f"{moment}T00:00:00"
    return moment.replace(" ", "T") if " " in moment else f"1970-01-01T{moment:0>8}"
