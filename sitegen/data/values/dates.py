"""Dates as numbers: the time since the column's first date, in a stated unit."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sitegen.data.cells import END, TO_SHAPE, is_missing
from sitegen.data.date_forms import DateParts, date_form, seconds_since_1970, short_month
from sitegen.data.info import DateOrder, TimeUnit
from sitegen.data.origin import quoted
from sitegen.data.values.column import Column, Values, split
from sitegen.data.values.date_doubts import check_not_seasons, check_readings
from sitegen.problems import SitegenError

_DAY = 86_400
_YEAR = 365.25 * _DAY
SECONDS: dict[TimeUnit, float] = {
    "years": _YEAR,
    "months": _YEAR / 12,
    "weeks": 7 * _DAY,
    "days": _DAY,
    "hours": 3600,
    "minutes": 60,
    "seconds": 1,
}
_USUAL_UNITS: tuple[TimeUnit, ...] = ("years", "days", "hours", "minutes")
_ISO_SHAPE = re.compile(rb"(9999-99-99([T ]99:99(:99(\.9{1,6})?)?)?)?")
_BEFORE_TIME = re.compile(r"[Tt, ] *(?=\d\d?:)")
_COMPACT = re.compile(r" *((?:1[89]|20)\d\d)(0[1-9]|1[0-2])([0-2]\d|3[01])? *")


@dataclass(frozen=True)
class DateScale:
    """Counts `unit`s from `start`, which is in seconds since 1970."""

    start: float
    unit: TimeUnit
    has_days: bool = True
    has_times: bool = False

    def to_text(self, number: float) -> str:
        """`2024-03-01`, `2024-03-01 14:30:00`, or for bare times `14:30:00`."""
        seconds = self.start + number * SECONDS[self.unit]
        if not abs(seconds) < 1e15:
            return "undefined"
        if not self.has_days:
            minutes, second = divmod(round(abs(seconds)), 60)
            return f"{'−' * (seconds <= -0.5)}{minutes // 60}:{minutes % 60:02}:{second:02}"
        if self.has_times:
            return str(np.datetime64(round(seconds), "s")).replace("T", " ")
        return str(np.datetime64(round(seconds / _DAY), "D"))

    @property
    def since(self) -> str:
        """What the numbers count: `days since 2024-03-01`."""
        return f"{self.unit} since {self.to_text(0)}"

    def seconds(self, numbers: Any) -> NDArray[np.float64]:
        """Seconds since 1970, without the noise that dividing by the unit left."""
        return np.asarray(np.round(self.start + numbers * SECONDS[self.unit], 3))

    def shift_to(self, other: DateScale) -> float:
        """What to add to a number so that it counts from the start of `other`."""
        if (self.unit, self.has_days) != (other.unit, other.has_days):
            raise SitegenError("these fits count time differently, so they cannot share a plot.")
        return (self.start - other.start) / SECONDS[self.unit]

    def from_text(self, text: str) -> float:
        parts = date_form(text)
        try:
            if parts and not parts.get("first") and bool(parts.get("year")) == self.has_days:
                return (seconds_since_1970(parts, "day-first") - self.start) / SECONDS[self.unit]
        except ValueError:
            pass
        kind = "date" if self.has_days else "time"
        raise SitegenError(f'{quoted(text)} is not a {kind} written like "{self.to_text(0)}".')


def on_scale(seconds: NDArray[np.float64], unit: TimeUnit | None, has_days: bool = True) -> Values:
    """Without a unit, take the largest that the dates span three of."""
    known = seconds[~np.isnan(seconds)]
    start, span = (float(known.min()), float(np.ptp(known))) if len(known) else (0.0, 0.0)
    has_times = bool((known % _DAY).any()) or not has_days
    if unit is None:
        span = span if has_times else max(span, 3 * _DAY)
        unit = next((name for name in _USUAL_UNITS if span >= 3 * SECONDS[name]), "seconds")
    scale = DateScale(start if has_days else 0.0, unit, has_days, has_times)
    return Values((seconds - scale.start) / SECONDS[unit], unit, scale)


def in_unit(values: Values, unit: str | None) -> Values:
    """Dates counted in another unit of time. Anything else is left as it is."""
    wanted = next((name for name in SECONDS if name == unit), None)
    if values.dates is None or wanted is None:
        return values
    numbers = values.numbers * SECONDS[values.dates.unit] / SECONDS[wanted]
    return Values(numbers, wanted, replace(values.dates, unit=wanted))


def seconds_of(moments: NDArray[np.datetime64]) -> NDArray[np.float64]:
    since = moments.astype("datetime64[us]") - np.datetime64(0, "us")
    return np.asarray(since / np.timedelta64(1, "s"), np.float64)


def has_compact_dates(column: Column) -> bool:
    """20240131 is a date under a header that says so; as a number it would jump each month."""
    is_announced = column.origin.settings.date_order == "year-first" or re.search(
        r"(?i)dat[eu]|day|time|ymd|month|period|yymm", column.name
    )
    return bool(is_announced) and all(is_missing(c) or _COMPACT.fullmatch(c) for c in column.sample)


def read_dates(column: Column) -> Values:
    unit = column.origin.settings.time_unit
    if (seconds := _read_iso(column)) is not None:
        return on_scale(seconds, unit)
    check_not_seasons(column)
    kinds = _kinds(column)
    _check_alike(column, kinds)
    seconds = _read_in_best_order(column, any(parts.get("first") for parts in kinds))
    if any(len(parts.get("year") or "") == 2 for parts in kinds):
        _check_century(column, seconds)
    has_days = any(parts.get("year") for parts in kinds)
    check_readings(column, seconds, has_days)
    return on_scale(seconds, unit, has_days)


def _read_iso(column: Column) -> NDArray[np.float64] | None:
    parts = []
    for piece in column.pieces():
        if not all(map(_ISO_SHAPE.fullmatch, set(piece.translate(TO_SHAPE).split(END)))):
            return None
        try:
            parts.append(seconds_of(np.array(split(piece), "datetime64[us]")))
        except ValueError:
            return None
    return np.concatenate(parts)


def _parts(cell: str) -> DateParts | None:
    compact = _COMPACT.fullmatch(cell)
    if compact:
        return date_form("-".join(filter(None, compact.groups())))
    return date_form(f"01-{cell.strip()}" if short_month(cell) else cell)


def _kinds(column: Column) -> list[DateParts]:
    """The parts of one date of each shape."""
    examples: dict[str, str] = {}
    for piece in column.pieces():
        examples.update(zip(split(piece.translate(TO_SHAPE)), split(piece), strict=True))
        if not all(is_missing(cell) or _parts(cell) for cell in examples.values()):
            raise column.stray(column.first(lambda c: not (is_missing(c) or _parts(c))), "a date")
    return [parts for cell in examples.values() if (parts := _parts(cell))]


def _check_alike(column: Column, kinds: list[DateParts]) -> None:
    def first(part: str, present: bool) -> int:
        return column.first(lambda c: (p := _parts(c)) and bool(p.get(part)) == present)

    for part, what in (("year", "a day"), ("zone", "a time zone")):
        if len({bool(parts.get(part)) for parts in kinds}) > 1:
            complaint = f"lacks {what}, unlike {column.example(first(part, True))}."
            raise column.error(first(part, False), complaint)
    # A spreadsheet set to the other order converts 02/01 wrongly, and leaves 13/01 as text.
    if column.grid.sheet and len({bool(parts.get("first")) for parts in kinds}) > 1:
        raise column.error(
            first("first", True),
            f"is stored as text, unlike {column.example(first('first', False))}, which may have "
            "had its day and month swapped. Check the column, and store it all as dates.",
        )


def _read_in_best_order(column: Column, needs_order: bool) -> NDArray[np.float64]:
    given = column.origin.settings.date_order
    orders: list[DateOrder] = [given or "day-first"]
    if needs_order and not given:
        orders.append("month-first")
    readings = [_read_in_order(column, order) for order in orders]
    failures = [np.flatnonzero(np.isinf(seconds))[:1].tolist() for seconds in readings]
    sound = [seconds for seconds, failed in zip(readings, failures, strict=True) if not failed]
    choice = column.origin.setting("date_order", "day-first", "month-first", "year-first")
    if not sound:
        early, late = min(failures)[0], max(failures)[0]
        if early != late:
            complaint = f"cannot have day and month in the same order as {column.example(early)}."
            raise column.error(late, f"{complaint} Write the whole column one way.")
        advice = f" To give the order of its parts, {choice}." if needs_order else ""
        raise column.error(late, f"is not a real date.{advice}")
    if (differ := np.abs(sound[0] - sound[-1]) > 0).any():
        complaint = f"could have the day or the month first. To say which, {choice}."
        raise column.error(int(differ.argmax()), complaint)
    return sound[0]


def _read_in_order(column: Column, order: DateOrder) -> NDArray[np.float64]:
    """Stops at the first cell that is no date in this order, and gives infinity for it."""

    # Days and times of day each recur, even in a column where no cell does.
    @lru_cache(maxsize=200_000)
    def read(text: str) -> float:
        return np.nan if is_missing(text) else seconds_since_1970(_parts(text) or {}, order)

    seconds, done = np.full(len(column.rows), np.nan), 0
    for piece in column.pieces():
        found: list[float] = []
        try:
            for cell in split(piece):
                day, *time = _BEFORE_TIME.split(cell.strip(), 1)
                found.append(read(day) + read("1970-01-01 " + time[0]) if time else read(day))
        except ValueError, KeyError:
            seconds[done + len(found)] = np.inf
            return seconds
        seconds[done : done + len(found)] = found
        done += len(found)
    return seconds


def _check_century(column: Column, seconds: NDArray[np.float64]) -> None:
    """Years of two digits that run through 68 and 69 would be read a century apart."""
    if np.nanmax(seconds) - np.nanmin(seconds) > 70 * _YEAR:
        complaint = "could be in either of two centuries. Write the years with four digits."
        raise column.error(int(np.nanargmax(seconds)), complaint)
