"""`sitegen figure`."""

import csv
from pathlib import Path
from typing import Any

import click

from sitegen.cli.fit_options import FILE, given_options, with_fit_options
from sitegen.problems import Place, located


@click.command("figure", short_help="Save one figure of a table, as a picture or a spec.")
@click.argument("file", type=FILE)
@click.option("--kind", metavar="KIND", default="scatter", help="Which figure.  [default: scatter]")
@click.option(
    "-o",
    "--output",
    metavar="OUT",
    type=FILE,
    required=True,
    help="The file to write: .svg, .png, .pdf or .vl.json.",
)
@click.option(
    "--set",
    "settings",
    metavar="NAME=VALUE",
    multiple=True,
    help="An option of the figure, as in a lesson. Repeat it for several.",
)
@with_fit_options("--title", "--line", "--predict")
def command(file: Path, kind: str, output: Path, settings: tuple[str, ...], **options: Any) -> None:
    """Fit the table in FILE as `sitegen report` does, and save one figure of it.

    \b
    Examples:
      sitegen figure mammals.csv --x gestation --y life_span -o mammals.svg
      sitegen figure engel.csv --log both --kind residuals --set smooth=true -o engel.png
      sitegen figure engel.csv --kind histogram --set column=income -o income.vl.json
    """
    from sitegen.analysis.options import FitOptions
    from sitegen.api.chart import picture_for
    from sitegen.publish.audiences import refuse_if_published
    from sitegen.publish.figure import SUFFIXES, figure_file
    from sitegen.publish.report import diagnose_table, read_request, read_table
    from sitegen.storage.output_file import OutputFile, check_output_file, write_files

    request, own = read_request(given_options(options)), dict(map(_setting, settings))
    check_output_file(output, suffixes=SUFFIXES, inputs=[file])
    # Like a report, it has not been checked for withheld answers.
    refuse_if_published(output)
    names_columns = bool(own.keys() & {"column", "columns"})
    if names_columns and (unused := request.model_fields_set & {*FitOptions.model_fields}):
        flag = min(unused).replace("_", "-").replace("intercept", "no-intercept")
        raise click.UsageError(
            f"--{flag} is for a fit, and a figure of named columns has none. "
            "Choose the columns with --x and --y instead."
        )
    subject = read_table(file, request) if names_columns else diagnose_table(file, request)[0].model
    with located(Place(file.as_posix())):
        picture = picture_for(subject, kind, own)
    made = OutputFile(output, figure_file(picture, output.suffix.lower()), SUFFIXES)
    for warning in write_files([made], inputs=[file], home=output.parent.resolve()):
        click.echo(str(warning), err=True)
    click.echo(f"Wrote {click.format_filename(output)}. {picture.note}".strip())


def _setting(typed: str) -> tuple[str, object]:
    """Values stay text, as a lesson's do. Brackets make a list."""
    name, sign, value = (part.strip() for part in typed.partition("="))
    if not (name and sign):
        raise click.UsageError(f'--set takes NAME=VALUE, as in smooth=true, and not "{typed}".')
    if value.startswith("[") and value.endswith("]"):
        return name.replace("-", "_"), next(csv.reader([value[1:-1]], skipinitialspace=True))
    return name.replace("-", "_"), value
