"""A date, with or without a time, as people type it. One that could mean two days is refused."""

import re
from datetime import UTC, datetime, timedelta, tzinfo

MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July", "August"),
    *("September", "October", "November", "December"),
)
_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_YEAR, _DAY, _NAME = r"(?P<year>\d{4})", r"(?P<day>\d\d?)", r"(?P<month>[a-z]{3,9})"
_DATES = (
    rf"{_YEAR}[-/.](?P<month>\d\d?)[-/.]{_DAY}",
    rf"{_DAY}\. ?(?P<month>\d\d?)\. ?{_YEAR}",
    rf"{_DAY}(?:st|nd|rd|th|\.)?[ -]{_NAME}\.?,?[ -]{_YEAR}",
    rf"{_NAME}\.? {_DAY}(?:st|nd|rd|th)?,? {_YEAR}",
)
_WEEKDAY = r"(?:(?P<weekday>mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
_TIME = (
    r"(?:(?:t|,? (?:at )?)(?P<hour>\d\d?)(?=[:.]| ?[ap])"
    r"(?:[:.](?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d)(?:\.\d+)?)?)?"
    r"(?: ?(?P<half>[ap])\.?m\.?)?(?: ?(?P<offset>z|utc|[+-]\d\d:?\d\d))?)?"
)


def read_moment(typed: str, name: str) -> datetime:
    """With no time zone, unless one is typed. Raises ValueError, about the option called `name`."""
    text = re.sub("[‐-―−]", "-", " ".join(typed.lower().split())).replace("noon", "12:00")
    matches = (re.fullmatch(_WEEKDAY + date + _TIME, text) for date in _DATES)
    if (found := next(filter(None, matches), None)) is None:
        raise ValueError(
            f'"{name}" should be a date such as 2027-02-01, or a date and a time such as '
            f'2027-02-01 17:00, not "{typed[:60]}".'
        )
    try:
        day = datetime(int(found["year"]), _month(found["month"]), int(found["day"]))
        moment = (day + _time_of_day(found)).replace(tzinfo=_zone(found["offset"]))
    except ValueError, OverflowError:
        raise ValueError(f'"{name}" is "{typed}", but there is no such date or time.') from None
    weekday = _DAYS[day.weekday()]
    if found["weekday"] and not weekday.lower().startswith(found["weekday"]):
        raise ValueError(f'"{name}" is "{typed}", but that date is a {weekday}.')
    return moment


def instant_of(moment: datetime, zone: tzinfo) -> float:
    """In seconds since 1970. A time that the clocks repeat or skip is never taken early."""
    if moment.tzinfo:
        return moment.timestamp()
    return max(moment.replace(tzinfo=zone, fold=fold).timestamp() for fold in (0, 1))


def written(moment: datetime, zone: tzinfo) -> str:
    """`Monday 1 February 2027 at 17:00 (Europe/Berlin)`."""
    day = f"{_DAYS[moment.weekday()]} {moment.day} {MONTHS[moment.month - 1]} {moment.year}"
    return f"{day} at {moment:%H:%M} ({moment.tzinfo or zone})"


def _month(typed: str) -> int:
    if typed.isdigit():
        return int(typed)
    return [month.lower().startswith(typed) for month in MONTHS].index(True) + 1


def _time_of_day(found: re.Match[str]) -> timedelta:
    hour, minute, second = (int(found[part] or 0) for part in ("hour", "minute", "second"))
    if found["half"] and 1 <= hour <= 12:
        hour = hour % 12 + 12 * (found["half"] == "p")
    elif found["half"] or (hour, minute, second) > (24, 0, 0):
        raise ValueError
    return timedelta(hours=hour, minutes=minute, seconds=second)


def _zone(offset: str | None) -> tzinfo | None:
    if offset in ("z", "utc"):
        return UTC
    return datetime.strptime(offset, "%z").tzinfo if offset else None
