"""What `build`, `check` and `serve` have in common."""

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sitegen.settings.moments import read_moment
from sitegen.wording.words import count, listing

if TYPE_CHECKING:
    from sitegen.api.build import Built
    from sitegen.publish.site.record import Summary

folder = click.argument("folder", metavar="[DIR]", default=".", type=click.Path(path_type=Path))
solutions = click.option(
    "--solutions", is_flag=True, help="Include withheld answers. This is the instructor's copy."
)
drafts = click.option(
    "--drafts", is_flag=True, help='Include unreleased pages, and those marked "draft: true".'
)


def _moment(context: click.Context, option: click.Parameter, typed: str | None) -> datetime | None:
    try:
        return None if typed is None else read_moment(typed, "--as-of")
    except ValueError as error:
        raise click.UsageError(str(error)) from None


as_of = click.option(
    "--as-of",
    metavar="DATE",
    callback=_moment,
    help='See the course as it is at the start of a day, or at a time such as "2027-02-08 17:00". '
    "One in the future is for the teacher only.",
)


def tally(made: Summary | Built) -> str:
    """`14 pages and 2 reports (1 draft left out)`."""
    done = count(made.pages, "page")
    done += f" and {count(made.reports, 'report')}" if made.reports else ""
    kinds = {"draft": made.drafts_left_out, "unreleased page": made.unreleased}
    left_out = [count(number, kind) for kind, number in kinds.items() if number]
    return f"{done} ({listing(left_out)} left out)" if left_out else done


def announce(made: Summary | Built) -> None:
    if made.coming_next:
        click.echo(made.coming_next)
