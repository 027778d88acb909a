"""The moment that a course is seen at, and what is still to come out."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, tzinfo
from time import time as clock
from typing import NamedTuple

from sitegen.problems import SitegenError
from sitegen.settings.moments import instant_of, read_moment, written
from sitegen.wording.words import listing

type AsOf = str | date | None


class Awaited(NamedTuple):
    instant: float
    when: str
    what: str


@dataclass(frozen=True)
class Calendar:
    timezone: str
    # In seconds since 1970. It stands still, so that all of one build sees the same moment.
    now: float
    # That moment in words if it is still to come, which makes whatever is built the teacher's.
    ahead: str = ""

    @property
    def zone(self) -> tzinfo:
        if not self.timezone:
            return UTC
        from zoneinfo import ZoneInfo

        return ZoneInfo(self.timezone)

    def instant(self, moment: datetime) -> float:
        return instant_of(moment, self.zone)

    def written(self, moment: datetime) -> str:
        return written(moment, self.zone)

    def announce(self, awaited: Iterable[Awaited]) -> str:
        """What comes out next, and when; or ""."""
        if not (in_order := sorted(set(awaited))):
            return ""
        first = in_order[0]
        things = listing(event.what for event in in_order if event.instant == first.instant)
        advice = "" if self.timezone else ' For local times, set "timezone" in course.toml.'
        return f"Next to come out: {things}, in the first build from {first.when}.{advice}"


def calendar_at(as_of: AsOf, timezone: str) -> Calendar:
    today = Calendar(timezone, clock())
    if as_of is None:
        return today
    moment = _moment(as_of)
    instant = today.instant(moment)
    return Calendar(timezone, instant, today.written(moment) if instant > today.now else "")


def _moment(as_of: str | date) -> datetime:
    if isinstance(as_of, date):
        return as_of if isinstance(as_of, datetime) else datetime.combine(as_of, time())
    try:
        return read_moment(str(as_of), "as_of")
    except ValueError as error:
        raise SitegenError(str(error)) from None
