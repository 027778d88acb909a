from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from sitegen.settings.moments import instant_of, read_moment

FIVE = "2027-02-08T17:00:00"
TYPED = {
    "2027-02-08T00:00:00": ["2027-02-08", "2027/2/8", "8 Feb 2027", "8.2.2027", "2027–02–07 24:00"],
    FIVE: ["2027-02-08 17:00", FIVE, "February 8th, 2027 at 5 p.m.", "Mon, 8-Feb-2027 17.00"],
    "2027-09-01T00:30:00": ["1 Sept. 2027\xa012:30AM"],
    "2027-10-01T12:00:00": ["Friday 1st October 2027 at noon", "2027-10-01 12pm"],
    f"{FIVE}+00:00": [f"{FIVE}Z", "2027-02-08 17:00 UTC"],
    f"{FIVE}-05:00": ["2027-02-08 17:00:00.0 -0500"],
}


@pytest.mark.parametrize(("typed", "meant"), [(t, m) for m, ways in TYPED.items() for t in ways])
def test_dates_as_people_type_them(typed, meant):
    assert read_moment(typed, "release").isoformat() == meant


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        *((t, "should be a date") for t in ("1/2/2027", "8 Feb", "soon", "2027-02-08 5")),
        ("2027-02-08 17:00 EST", "should be a date"),
        *((t, "no such date") for t in ("2027-02-30", "8 Fob 2027", "2027-02-08 17pm")),
        ("9999-12-31 24:00", "no such date"),
        ("Tuesday 8 February 2027", "is a Monday"),
    ],
)
def test_a_doubtful_date_is_refused(typed, told):
    with pytest.raises(ValueError, match=told):
        read_moment(typed, "release")


@pytest.mark.parametrize(
    ("local", "utc"),
    [
        ("2027-01-15 17:00", "22:00"),
        ("2027-07-15 17:00", "21:00"),
        ("2027-03-14 02:30", "07:30"),
        ("2027-11-07 01:30", "06:30"),
    ],
)
def test_daylight_saving_never_brings_a_time_forward(local, utc):
    instant = instant_of(read_moment(local, "release"), ZoneInfo("America/New_York"))
    assert f"{datetime.fromtimestamp(instant, UTC):%H:%M}" == utc
