"""Ticks on the first of the year or month, at midnight or on the hour."""

import math
from collections.abc import Iterator
from datetime import datetime, timedelta

from sitegen.data.values.dates import SECONDS, DateScale
from sitegen.figures.axes.ticks import Ticks, round_steps
from sitegen.settings.moments import MONTHS

# Not strftime's names, which follow the machine's locale.
_MONTHS = tuple(month[:3] for month in MONTHS)
_SECONDS = (1, 2, 5, 15, 30, 60, 120, 300, 900, 1800, 3600, 7200, 10800, 21600, 43200)
_DAY = 86400
_MOST = 12


def date_ticks(low: float, high: float, dates: DateScale) -> Iterator[Ticks]:
    """Ever sparser choices, or none for a range that leaves the calendar."""
    unit = SECONDS[dates.unit]
    if not dates.has_days:
        yield from _clock_ticks(low, high, dates)
        return
    try:
        origin = datetime(1970, 1, 1) + timedelta(seconds=dates.start)
        start, end = (origin + timedelta(seconds=value * unit) for value in (low, high))
    except OverflowError:
        return
    for moments, labels, remark in _choices(start, end, dates.has_times):
        shown = [number for number, moment in enumerate(moments) if start <= moment <= end]
        values = [(moments[number] - origin).total_seconds() / unit for number in shown]
        yield Ticks(values, [labels[number] for number in shown], remark)


def _clock_ticks(low: float, high: float, dates: DateScale) -> Iterator[Ticks]:
    for seconds in _SECONDS:
        step = seconds / SECONDS[dates.unit]
        if (high - low) / step <= _MOST:
            values = [step * n for n in range(math.ceil(low / step), math.floor(high / step) + 1)]
            labels = [dates.to_text(value)[: None if seconds < 60 else -3] for value in values]
            yield Ticks(values, labels)


def _choices(
    start: datetime, end: datetime, has_times: bool
) -> Iterator[tuple[list[datetime], list[str], str]]:
    midnight = datetime(start.year, start.month, start.day)
    year = f", {start.year}" if start.year == end.year else f", {start.year}–{end.year}"
    for seconds in (*_SECONDS * has_times, _DAY, 2 * _DAY, 7 * _DAY, 14 * _DAY):
        step = timedelta(seconds=seconds)
        if (end - start) / step <= _MOST:
            numbers = range((start - midnight) // step, (end - midnight) // step + 1)
            moments = [midnight + number * step for number in numbers]
            one_day = start.date() == end.date()
            labels = [_day_or_time(moment, seconds, one_day) for moment in moments]
            yield moments, labels, f", {_day(start)} {start.year}" if one_day else year
    months = range(start.year * 12 + start.month - 1, end.year * 12 + end.month)
    for every in (1, 2, 3, 6):
        if len(months) / every <= _MOST:
            moments = [
                datetime(month // 12, month % 12 + 1, 1) for month in months if month % every == 0
            ]
            if start.year == end.year:
                yield moments, [_MONTHS[moment.month - 1] for moment in moments], year
            else:
                yield moments, [f"{_MONTHS[m.month - 1]} {m.year}" for m in moments], ""
    for every in map(int, round_steps(max(1, (end.year - start.year) / _MOST))):
        years = [y for y in range(start.year, end.year + 1) if y % every == 0]
        yield [datetime(y, 1, 1) for y in years], [str(y) for y in years], ""


def _day_or_time(moment: datetime, step: int, one_day: bool) -> str:
    if moment.time() == datetime.min.time() and not one_day:
        return _day(moment)
    return moment.time().isoformat("seconds" if step < 60 else "minutes")


def _day(moment: datetime) -> str:
    return f"{moment.day} {_MONTHS[moment.month - 1]}"
