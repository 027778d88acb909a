"""Stata and SPSS store a date as a number, and only its display format says what that counts."""

import re
from datetime import timedelta

import numpy as np
from numpy.typing import NDArray

from sitegen.data.formats.cell_text import cell_text

_STATA = re.compile(r"%-?(?:t([cdwmqh])|d)")
_SPSS_DATE = re.compile(r"(?:[AEJS]?DATE|DATETIME|YMDHMS|QYR|MOYR|WKYR)[\d.]*")
_SPSS_TIME = re.compile(r"[DM]?TIME[\d.]*")
_STATA_START, _SPSS_START = np.datetime64("1960-01", "M"), np.datetime64("1582-10-14", "D")
_MONTHS_IN = {"m": 1, "q": 3, "h": 6}
_DAY = 86_400_000


def date_cells(values: NDArray[np.float64], display_format: str) -> list[bytes]:
    """Nothing, unless the format is of a date or a time."""
    if _SPSS_TIME.fullmatch(display_format):
        return _times(_whole(values * 1000))
    if _SPSS_DATE.fullmatch(display_format):
        return _dates(_SPSS_START + _whole(values * 1000).astype("m8[ms]"))
    if not (found := _STATA.match(display_format)):
        return []
    period, counts = found[1] or "d", _whole(values if found[1] == "c" else np.floor(values))
    if period == "c":
        is_time_of_day = ((counts >= 0) & (counts < _DAY)).all()
        return _times(counts) if is_time_of_day else _dates(_STATA_START + counts.astype("m8[ms]"))
    counts = counts.clip(-(10**8), 10**8)
    if period == "d":
        return _dates(_STATA_START + counts.astype("m8[D]"))
    if period == "w":
        # Every year has 52 weeks, and the first begins on 1 January.
        years, weeks = np.divmod(counts, 52)
        return _dates(_STATA_START + years.astype("m8[Y]") + (7 * weeks).astype("m8[D]"))
    return _dates(_STATA_START + (counts * _MONTHS_IN[period]).astype("m8[M]"))


def _whole(values: NDArray[np.float64]) -> NDArray[np.int64]:
    """An absurd value stays absurd, for the reader to name, but does not overflow."""
    return np.rint(values.clip(-1e16, 1e16)).astype(np.int64)


def _times(milliseconds: NDArray[np.int64]) -> list[bytes]:
    return [cell_text(timedelta(milliseconds=time)).encode() for time in milliseconds.tolist()]


def _dates(moments: NDArray[np.datetime64]) -> list[bytes]:
    """To the day or the second, if that loses nothing."""
    coarse = (moments.astype(f"M8[{unit}]") for unit in ("D", "s", "ms"))
    exact = next(rounded for rounded in coarse if (rounded == moments).all())
    return [text.replace(b"T", b" ") for text in exact.astype("S").tolist()]
