"""Cells that each read as a date or time, in a column which shows that they mean something else."""

import re

import numpy as np
from numpy.typing import NDArray

from sitegen.data.cells import is_missing
from sitegen.data.date_forms import short_month
from sitegen.data.values.column import Column

_HOUR = 3600
_QUARTER = 93 * 24 * _HOUR
_SEASON = re.compile(r" *(\d{4})[-/](\d\d) *")


def check_readings(column: Column, seconds: NDArray[np.float64], has_days: bool) -> None:
    rows = np.flatnonzero(~np.isnan(seconds))
    steps = np.diff(seconds[rows])
    moves = np.abs(steps[steps != 0])
    # Days such as Jan-20, Jan-21 would be read as a year apart.
    if any(map(short_month, column.sample)) and len(moves) and np.median(moves) > _QUARTER:
        complaint = "could end in a day or in a year. Write the years with four digits."
        raise column.error(column.first(short_month), complaint)
    falls = steps[steps < 0]
    is_clock = not has_days and np.nanmax(seconds) < 24 * _HOUR
    if is_clock and 0 < 2 * len(falls) <= len(steps) and falls.max() < -12 * _HOUR:
        complaint = (
            "seems to be on the next day. Give each time its date, or count on past 24:00:00."
        )
        raise column.error(int(rows[1 + np.argmax(steps < 0)]), complaint)


def check_not_seasons(column: Column) -> None:
    """2010-11 followed by 2011-12 are school years or seasons, not November and December."""
    cells = {cell for cell in column.sample if not is_missing(cell)}
    found = [season for cell in cells if (season := _SEASON.fullmatch(cell))]
    if len(found) == len(cells) > 1 and all((int(s[1]) + 1) % 100 == int(s[2]) for s in found):
        complaint = "looks like a span of two years. Write only its first year."
        raise column.error(column.first(_SEASON.fullmatch), complaint)
