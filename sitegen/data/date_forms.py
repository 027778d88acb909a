"""The ways that a date or a time is written."""

import re
from datetime import date

from sitegen.data.info import DateOrder

MONTHS = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
]
_MONTH_NUMBERS = {name[:size]: n for n, name in enumerate(MONTHS, 1) for size in (3, 4, 9)}
_NAME = "(?P<name>" + "|".join(sorted(_MONTH_NUMBERS, key=len, reverse=True)) + r")\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
_CLOCK = (
    r"(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d(?:[.,]\d+)?))?"
    r"(?: ?(?P<half>[ap])\.?m\.?)?(?: ?(?P<zone>z|utc|gmt|[-+]\d\d(?::?\d\d)?))?"
)
_DAYS = (
    r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
    r"(?P<first>\d\d?)(?:[-/]|\. ?)(?P<middle>\d\d?)(?:[-/]|\. ?)" + _YEAR,
    rf"(?:[a-z]+, )?{_DAY}[- /]?{_NAME},?[- /]?{_YEAR}",
    rf"(?:[a-z]+, )?{_NAME}[- ]{_DAY},?[- ]{_YEAR}",
    rf"{_NAME},?[- ](?P<year>\d{{4}})",
    rf"(?P<year>\d{{4}})[- ]{_NAME}(?:[- ]{_DAY})?",
    r"(?P<year>\d{4})[-/m](?P<month>\d\d)",
    r"(?P<month>\d\d?)/(?P<year>\d{4})",
    r"(?P<year>\d{4})[- ]?q(?P<quarter>\d)",
    r"q(?P<quarter>\d)[- ](?P<year>\d{4})",
)
# Compiled on first use, as most tables have no dates.
_FORMS = (
    *(rf"{day}(?:(?:t|,? +){_CLOCK})?" for day in _DAYS),
    r"(?P<hour>\d{1,4}):(?P<minute>\d\d):(?P<second>\d\d(?:[.,]\d+)?)(?: ?(?P<half>[ap])m)?",
    r"(?P<hour>\d\d?):(?P<minute>\d\d) ?(?P<half>[ap])m",
)
_COULD_BE = re.compile(r"\d.*\d.*\d")
_EPOCH = date(1970, 1, 1).toordinal()
# POSIX's rule for a year of two digits.
FIRST_SHORT_YEAR = 1969

DateParts = dict[str, str | None]


def date_form(cell: str) -> DateParts | None:
    """The named parts of a date, or of a date's shape."""
    text = cell.strip().lower()
    if len(text) < 60 and _COULD_BE.search(text):
        for form in _FORMS:
            if found := re.fullmatch(form, text, re.ASCII):
                return found.groupdict()
    return None


def short_month(cell: str) -> bool:
    """Whether it is like `Jan-20`, which only the rest of its column can show to be a month."""
    name, _, number = cell.strip().lower().partition("-")
    return name in _MONTH_NUMBERS and len(number) == 2 and number.isascii() and number.isdigit()


def seconds_since_1970(parts: DateParts, order: DateOrder) -> float:
    """Raises ValueError if there is no such day or time. A bare time counts from 0."""
    if parts.get("year") is None:
        return _clock(parts, hours_in_day=10_000)
    return (day_of(parts, order).toordinal() - _EPOCH) * 86_400 + _clock(parts, hours_in_day=24)


def day_of(parts: DateParts, order: DateOrder) -> date:
    year, month, day = parts["year"], parts.get("month"), parts.get("day")
    if first := parts.get("first"):
        middle = parts["middle"]
        day, month, year = {
            "day-first": (first, middle, year),
            "month-first": (middle, first, year),
            "year-first": (year, middle, first),
        }[order]
    if name := parts.get("name"):
        month = str(_MONTH_NUMBERS[name])
    if quarter := parts.get("quarter"):
        month = str(3 * int(quarter) - 2)
    full_year = int(year or "")
    if len(year or "") <= 2:
        full_year = FIRST_SHORT_YEAR + (full_year - FIRST_SHORT_YEAR) % 100
    return date(full_year, int(month or ""), int(day or 1))


def _clock(parts: DateParts, hours_in_day: int) -> float:
    hour, minute = int(parts["hour"] or 0), int(parts["minute"] or 0)
    second = float((parts.get("second") or "0").replace(",", "."))
    if minute > 59 or second >= 61 or hour > (12 if parts["half"] else hours_in_day):
        raise ValueError("no such time")
    if parts["half"]:
        hour = hour % 12 + (12 if parts["half"] == "p" else 0)
    zone = (parts.get("zone") or "").replace(":", "")
    if zone.startswith(("+", "-")):
        hour -= int(zone[:3])
        minute -= int(zone[0] + (zone[3:] or "0"))
    return hour * 3600 + minute * 60 + second
