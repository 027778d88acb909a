"""`sitegen build`."""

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
    help="The folder to write to.  [default: DIR/site, or with --solutions or --drafts, "
    "DIR/site-instructor]",
)
@course_options.solutions
@course_options.drafts
def command(folder: Path, output: Path | None, solutions: bool, drafts: bool) -> None:
    """Build the site of the course in DIR.

    Nothing is written unless the whole course is sound, and only files that sitegen wrote are
    ever replaced or removed. One that you have edited is moved to DIR/set-aside. Open
    OUT/index.html, or copy OUT to any web server.

    A build with --solutions or --drafts is the teacher's, and never goes in a students' folder.

    \b
    Examples:
      sitegen build
      sitegen build my-course -o public
      sitegen build --solutions --drafts
    """
    from sitegen.api.build import build

    built = build(folder, output, solutions=solutions, drafts=drafts)
    for warning in built.warnings:
        click.echo(warning, err=True)
    made = course_options.tally(built.pages, built.reports, built.drafts_left_out)
    changes = len(built.changed) + len(built.removed)
    click.echo(
        f"Built {made}{', with withheld solutions,' if solutions else ''} in "
        f"{click.format_filename(built.folder)}: "
        f"{count(changes, 'file') if changes else 'nothing'} changed."
    )
