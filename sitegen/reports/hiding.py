"""Cells of a section's table that are left for students to fill in."""

from collections.abc import Sequence
from dataclasses import replace

from sitegen.problems import SitegenError, closest, in_option
from sitegen.reports.section import Cell, Table


def hidden(
    table: Table,
    hide: Sequence[str],
    rows: Sequence[str],
    columns: Sequence[str],
    solutions: bool,
) -> Table:
    """Each of `hide` is a column, such as `t`, or one row's cell, such as `gestation.t`."""
    cells = [list(row) for row in table.rows]
    for name in hide:
        row, dot, column = name.rpartition(".")
        with in_option("hide"):
            if column not in columns:
                raise SitegenError(f'the table has no column "{column}".{closest(column, columns)}')
            if dot and row not in rows:
                raise SitegenError(f'the table has no row "{row}".{closest(row, rows)}')
        across = 1 + columns.index(column)
        for down in (down for down, own in enumerate(rows) if own == row or not dot):
            if text := table.rows[down][across]:
                cells[down][across] = Cell(text if solutions else "", tone="to-fill")
    return replace(table, rows=cells, has_blanks=bool(hide))
