"""`sitegen report`."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from sitegen.cli.fit_options import FILE, given_options, with_fit_options
from sitegen.cli.unused_imports import put_off_unused_imports


@click.command("report", short_help="Say whether a line suits the data in a table.")
@click.argument("file", type=FILE)
@click.option(
    "-o",
    "--output",
    metavar="OUT.html",
    type=FILE,
    help="The page to write.  [default: NAME-report.html]",
)
@click.option(
    "--json", "as_json", is_flag=True, help="Print the results as JSON; write a page only with -o."
)
@click.option(
    "--rows",
    metavar="OUT.csv",
    type=FILE,
    help="Also write each row's fitted value, residual, leverage and flags.",
)
@with_fit_options()
def command(
    file: Path,
    output: Path | None,
    as_json: bool,
    rows: Path | None,
    **options: Any,
) -> None:
    """Fit a line to the table in FILE, and write one page that says whether it suits the data.

    FILE is text (.csv, .tsv or .txt, perhaps with .gz), a workbook (.xlsx, .xls or .ods), Stata's
    .dta or SPSS's .sav. It needs no --x or --y if it has exactly two number columns, or a
    NAME.toml beside it with a [report] table. The exit status is 0 whatever the verdicts, 1 for a
    problem in the files and 2 for wrong usage.

    \b
    Examples:
      sitegen report mammals.csv --x gestation --y life_span --label species
      sitegen report engel.csv --log both --predict 1500 --rows engel-rows.csv
      sitegen report penguins.csv --x bill_length --y bill_depth --group species
      sitegen report cars.csv --x horsepower --x origin --y mpg --json
      sitegen report cars.csv --model "log(mpg) ~ weight * origin + factor(year)"
      sitegen report mammals.csv --exclude Man --line 7.9,0.07 -o check.html
    """
    if output or not as_json:
        from sitegen.figures.painter import warm_up

        warm_up()
    put_off_unused_imports()
    from sitegen.api.report import report

    result = report(file, output, html=not as_json, rows=rows, **given_options(options))
    for note in (*result.notes, *result.warnings):
        click.echo(note, err=True)
    if as_json:
        click.echo(json.dumps(result.to_dict(), allow_nan=False, indent=2))
    if written := [click.format_filename(path) for path in (result.path, rows) if path]:
        click.echo(f"Wrote {' and '.join(written)}. {result.headline}", err=as_json)
    if result.path and result.source:
        from sitegen.reports.sections import remedies

        source = replace(result.source, file=click.format_filename(file.as_posix()))
        for trial in remedies.suggestions(result)[:1]:
            again = remedies.command_for(trial, result, source)
            click.echo(f"{remedies.next_step(result)}\n  {again}", err=as_json)
