"""`sitegen handout`."""

from collections.abc import Iterable
from datetime import datetime
from pathlib import Path

import click

from sitegen.cli import course_options
from sitegen.course.variants import MOST_VARIANTS
from sitegen.problems import Problem
from sitegen.wording.words import count


@click.command("handout")
@click.argument(
    "lessons", metavar="LESSON.md...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
@click.option(
    "-o",
    "--output",
    metavar="OUT",
    required=True,
    type=click.Path(path_type=Path),
    help="A file ending in .html or .pdf; or a folder, for variants.",
)
@click.option(
    "--solutions",
    is_flag=True,
    help="Make the instructor's copy, which prints every answer. With variants, add one for "
    "each student to the teacher's folder.",
)
@click.option(
    "--paper",
    type=click.Choice(["a4", "letter"], case_sensitive=False),
    help="The size of the page.  [default: a4 for a PDF; the printer's own for HTML]",
)
@click.option(
    "--variants",
    metavar="N",
    type=click.IntRange(1, MOST_VARIANTS),
    help='Make N numbered sheets, each with its own draw of every fit that has "vary: true".',
)
@click.option(
    "--roster",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help='Make such a sheet for each row of a table with an "id" and, if you like, a "name".',
)
@click.option("--pdf", is_flag=True, help="With variants, make a PDF of each sheet too.")
@course_options.as_of
def command(
    lessons: tuple[Path, ...],
    output: Path,
    solutions: bool,
    paper: str | None,
    variants: int | None,
    roster: Path | None,
    pdf: bool,
    as_of: datetime | None,
) -> None:
    """Make one file of one or more lessons, to use offline or to print.

    A lesson may be in a course, or alone with its CSV beside it. A PDF is printed by your own
    Chrome, Chromium or Edge; set SITEGEN_BROWSER to the program if it is not found.

    With --variants or --roster, OUT/students has a sheet and data for each student, with the
    answers withheld, and OUT/teacher has the key and mark.html, which marks the files
    that students hand in.

    \b
    Examples:
      sitegen handout content/lessons/residuals.md -o residuals.html
      sitegen handout week1.md week2.md -o worksheet.pdf --paper letter
      sitegen handout homework.md -o key.pdf --solutions
      sitegen handout homework.md -o homework --variants 30
      sitegen handout homework.md -o homework --roster class.csv --pdf
    """
    from sitegen.figures.painter import warm_up

    warm_up()
    shown = click.format_filename(output)
    if variants and roster:
        raise click.UsageError("Give --variants or --roster, not both.")
    if who := roster or variants:
        if as_of:
            raise click.UsageError("Variants withhold their answers on every date. Omit --as-of.")
        if output.suffix.lower() in (".html", ".pdf") and not output.is_dir():
            raise click.UsageError(
                'Variants are many files, so name a folder, as in "-o homework". '
                "For PDFs, add --pdf."
            )
        from sitegen.publish.variants.export import write_variants

        made = write_variants(lessons, output, who, solutions=solutions, paper=paper, pdf=pdf)
        _warn(made.warnings)
        students, teacher = (click.format_filename(folder) for folder in made.folders)
        sheets = count(made.sheets, "sheet")
        click.echo(f"Wrote {sheets} to hand out in {students}, and the key in {teacher}.")
        click.echo("To mark what students hand in, open mark.html beside the key.")
    elif pdf:
        raise click.UsageError('--pdf is for variants. For one PDF, use "-o NAME.pdf".')
    else:
        from sitegen.publish.handout.export import write_handout

        _warn(write_handout(lessons, output, solutions=solutions, paper=paper, as_of=as_of))
        click.echo(f"Wrote {shown}{', with the solutions' if solutions else ''}.")


def _warn(warnings: Iterable[Problem]) -> None:
    for warning in warnings:
        click.echo(str(warning), err=True)
