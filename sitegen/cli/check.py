"""`sitegen check`."""

from datetime import datetime
from pathlib import Path

import click

from sitegen.cli import course_options
from sitegen.wording.words import count


@click.command("check")
@course_options.folder
@course_options.drafts
@course_options.as_of
def command(folder: Path, drafts: bool, as_of: datetime | None) -> None:
    """Report every problem in the course in DIR, and write nothing.

    This checks all that a build does, withheld solutions included. The exit status is 1 if a
    build would fail.

    \b
    Examples:
      sitegen check
      sitegen check my-course --drafts
    """
    from sitegen.course.course import open_course
    from sitegen.course.jobs import Audience
    from sitegen.publish.site.maker import SiteMaker

    maker = SiteMaker(open_course(folder, read_only=True, as_of=as_of), Audience(drafts=drafts))
    summary = (maker.unchanged() or maker.make()).summary
    for warning in summary.warnings:
        click.echo(warning, err=True)
    checked = course_options.tally(summary)
    found = count(len(summary.warnings), "warning") if summary.warnings else "no problems"
    click.echo(f"Checked {checked}: {found}.")
    course_options.announce(summary)
