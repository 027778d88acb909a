"""`sitegen build`."""

from datetime import datetime
from pathlib import Path

import click

from sitegen.cli import course_options
from sitegen.wording.words import count


@click.command("build")
@course_options.folder
@click.option(
    "-o",
    "--output",
    metavar="OUT",
    type=click.Path(path_type=Path),
    help="The folder to write to.  [default: DIR/site, or for the teacher, DIR/site-instructor]",
)
@course_options.solutions
@course_options.drafts
@course_options.as_of
def command(
    folder: Path, output: Path | None, solutions: bool, drafts: bool, as_of: datetime | None
) -> None:
    """Build the site of the course in DIR.

    Nothing is written unless the whole course is sound, and only files that sitegen wrote are
    ever replaced or removed. One that you have edited is moved to DIR/set-aside. Open
    OUT/index.html, or copy OUT to any web server.

    A build with --solutions, --drafts or a future --as-of is the teacher's, and never goes in a
    students' folder.

    \b
    Examples:
      sitegen build
      sitegen build my-course -o public
      sitegen build --solutions --drafts
      sitegen build --as-of 2027-02-08
    """
    from sitegen.api.build import build

    built = build(folder, output, solutions=solutions, drafts=drafts, as_of=as_of)
    for warning in built.warnings:
        click.echo(warning, err=True)
    made = course_options.tally(built)
    changes = len(built.changed) + len(built.removed)
    click.echo(
        f"Built {made}{', with withheld solutions,' if solutions else ''} in "
        f"{click.format_filename(built.folder)}: "
        f"{count(changes, 'file') if changes else 'nothing'} changed."
    )
    course_options.announce(built)
