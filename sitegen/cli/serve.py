"""`sitegen serve`."""

import threading
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sitegen.cli import course_options

if TYPE_CHECKING:
    from sitegen.preview.state import Snapshot


@click.command("serve")
@course_options.folder
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    metavar="N",
    help="The port to listen on; 0 takes any that is free.",
)
@course_options.solutions
@course_options.drafts
@course_options.as_of
def command(folder: Path, port: int, solutions: bool, drafts: bool, as_of: datetime | None) -> None:
    """Preview the course in DIR, updating as you save.

    Only this computer can reach the preview. Mistakes are shown in the page, with their file and
    line. No site is written: use `sitegen build` to publish.

    \b
    Examples:
      sitegen serve
      sitegen serve my-course --port 8080 --solutions --drafts
    """
    from sitegen.course.course import course_root
    from sitegen.course.jobs import Audience
    from sitegen.preview.server import PreviewServer
    from sitegen.preview.state import Preview
    from sitegen.preview.watcher import changes

    root = course_root(folder)
    preview = Preview(root, Audience(solutions, drafts), as_of)
    with PreviewServer(preview, port) as server, suppress(KeyboardInterrupt):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        click.echo(f"Previewing at {server.url} (Ctrl-C stops it)")
        _tell(preview.rebuild())
        preview.limber_up()
        for _ in changes(root, is_due=preview.is_due):
            _tell(preview.rebuild())


def _tell(snapshot: Snapshot | None) -> None:
    if snapshot is None:
        return
    summary = snapshot.summary
    for problem in summary.warnings if summary else snapshot.problems:
        click.echo(problem, err=True)
    if summary:
        click.echo(f"Up to date: {course_options.tally(summary)}.")
        course_options.announce(summary)
