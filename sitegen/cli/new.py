"""`sitegen new`."""

from pathlib import Path

import click

from sitegen.wording.commands import path_word, shell_words


@click.command("new")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--full", is_flag=True, help="Write the whole regression course that comes with sitegen."
)
def command(folder: Path, full: bool) -> None:
    """Start a course in DIR: a small one that shows each feature.

    It comes with a README, an ignore file for git and a workflow that publishes it on GitHub
    Pages. DIR may exist already. No file is ever overwritten.

    \b
    Examples:
      sitegen new my-course
      sitegen new regression --full
      sitegen new .
    """
    from sitegen.publish.starter.files import write_starter

    for warning in write_starter(folder, full=full):
        click.echo(str(warning), err=True)
    shown = click.format_filename(folder)
    what = "the full course" if full else "a starter course"
    click.echo(f"Wrote {what} in {shown}. To see it, type:\n")
    typed = path_word(click.format_filename(folder.as_posix()))
    click.echo(f"  sitegen serve {shell_words([typed])}")
