"""`sitegen quiz`."""

from pathlib import Path

import click

from sitegen.course.variants import MOST_VARIANTS
from sitegen.wording.words import count


@click.command("quiz")
@click.argument(
    "lessons", metavar="LESSON.md...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
@click.option(
    "--format",
    required=True,
    type=click.Choice(["moodle", "qti"], case_sensitive=False),
    help="Moodle XML, or the QTI 1.2 zip that Canvas imports.",
)
@click.option(
    "-o",
    "--output",
    metavar="OUT",
    required=True,
    type=click.Path(path_type=Path),
    help="The file to write: .xml for Moodle, .zip for QTI.",
)
@click.option(
    "--variants",
    metavar="N",
    type=click.IntRange(1, MOST_VARIANTS),
    help='Make N versions of each question that uses a fit with "vary: true".',
)
def command(lessons: tuple[Path, ...], format: str, output: Path, variants: int | None) -> None:
    """Export the exercises of lessons as a quiz for Moodle or Canvas.

    The file holds every answer, withheld or not, so it is for the teacher only. Anything that
    the format cannot carry is reported by exercise.

    \b
    Examples:
      sitegen quiz content/lessons/residuals.md --format moodle -o residuals.xml
      sitegen quiz week1.md week2.md --format qti -o weeks.zip --variants 30
    """
    from sitegen.figures.painter import warm_up

    warm_up()
    from sitegen.publish.quiz.export import export_quiz
    from sitegen.wording.numbers import show

    made = export_quiz(lessons, format, output, variants)
    for warning in made.warnings:
        click.echo(str(warning), err=True)
    click.echo(
        f"Wrote {count(made.exercises, 'exercise')} as {count(made.questions, 'question')}, "
        f"with the answers, to {click.format_filename(output)}."
    )
    if made.points is not None:
        click.echo(f"Total points: {show(made.points, 4)}.")
