"""The options that say how to read a table and what to fit to it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from sitegen.problems import SitegenError

# The values are checked by the same schema as in Python and in NAME.toml.
_OPTIONS = (
    ("--x", "COL", "A predictor, of numbers, dates or categories. Repeat it for several."),
    ("--y", "COL", "The column to predict."),
    (
        "--model",
        "FORMULA",
        'Any linear model, such as "log(price) ~ carat * cut", for --x and --y.',
    ),
    (
        "--family",
        "KIND",
        "linear, logistic, poisson or negative-binomial. A y of two words is logistic already.",
    ),
    ("--success", "VALUE", "Which of y's two values a logistic fit counts."),
    ("--trials", "COL", "The number of tries, where y counts the successes among them."),
    ("--exposure", "COL", "The time or size over which each count was made, for a rate."),
    ("--penalty", "firth", "Keep estimates finite where events are few or separated."),
    ("--title", "TEXT", "The report's title."),
    ("--label", "COL", "The column that names each row."),
    ("--group", "COL", "Show the line within each group, and point out a reversal."),
    ("--weights", "COL", 'Weight rows by a column, or by a formula such as "1 / income ** 2".'),
    (
        "--weights-are",
        "counts|precisions",
        "Whether a weight counts identical cases, or says how precise its row is.",
    ),
    ("--order", "COL", "The column that orders rows in time."),
    ("--cluster", "COL", "Allow for rows that share a value of this column being alike."),
    (
        "--errors",
        "KIND",
        "The standard errors: plain, robust, or with --order autoregressive or newey-west.",
    ),
    ("--degree", "N", "Fit a polynomial: 2 adds the square of x."),
    ("--log", "x|y|both", "Fit on a log scale. Predictions stay in the original units."),
    ("--log-base", "N", "The base of the logs.  [default: e]"),
    ("--where", "EXPR", 'Use only the rows that meet a condition, such as "year >= 1900".'),
    ("--exclude", "ROW", "Leave out a row, by its label or number. Repeat it for several."),
    ("--line", "INTERCEPT,SLOPE", "Audit a claimed line, allowing for the digits typed."),
    (
        "--predict",
        "X",
        "Predict at X, or at X1,X2 with several predictors. Repeat it for more.",
    ),
    ("--x-label", "TEXT", "What to call x, in place of its header."),
    ("--x-unit", "TEXT", 'The unit of x, such as "days".'),
    ("--y-label", "TEXT", "What to call y."),
    ("--y-unit", "TEXT", "The unit of y."),
    ("--sheet", "NAME", "The sheet of a workbook to read."),
    ("--encoding", "NAME", "The file's text encoding, such as cp1252."),
    ("--delimiter", "NAME", "What separates cells: comma, semicolon, tab, bar or space."),
    ("--header-line", "N", "The line that holds the headers, or 0 if none does."),
    ("--first-line", "N", "The first line of data."),
    ("--last-line", "N", "The last line of data."),
    ("--totals", "drop|keep", "What to do with a row that looks like totals."),
    ("--hidden-rows", "drop|keep", "What to do with a workbook's hidden or filtered rows."),
    ("--decimal", "point|comma", "The decimal mark."),
    ("--missing", "WORD", "A word that stands for a missing value. Repeat it for several."),
    ("--gap-codes", "keep", "Use numbers such as -999 as true values, though they look like gaps."),
    ("--spellings", "join|keep", "What to do with categories that differ only in capitals."),
    ("--date-order", "ORDER", "How to read dates: day-first, month-first or year-first."),
    (
        "--time-unit",
        "UNIT",
        "The unit of a slope over dates: years, months, weeks, days, hours, minutes or seconds.",
    ),
)
_REPEATED = ("--x", "--exclude", "--predict", "--missing")


class _FileName(click.Path):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        # Windows' shells leave this to the program.
        is_at_home = str(value).startswith(("~/", "~\\"))
        return super().convert(Path(value).expanduser() if is_at_home else value, param, ctx)


FILE = _FileName(path_type=Path, readable=False)


type Command = Callable[..., None]


def with_fit_options(*left_out: str) -> Callable[[Command], Command]:
    def add(function: Command) -> Command:
        for flag, metavar, about in reversed(_OPTIONS):
            if flag not in left_out:
                option = click.option(flag, metavar=metavar, help=about, multiple=flag in _REPEATED)
                function = option(function)
        about = "Force the line through the origin."
        return click.option("--no-intercept", is_flag=True, help=about)(function)

    return add


def given_options(typed: dict[str, Any]) -> dict[str, Any]:
    """As Python takes them. A value that could never be right is wrong usage."""
    from sitegen.publish.report import read_request

    options = {name: value for name, value in typed.items() if value != ()}
    options["intercept"] = False if options.pop("no_intercept") else None
    try:
        read_request(options)
    except SitegenError as error:
        wrong = (f"--{str(p.option[0]).replace('_', '-')}: {p.message}" for p in error.problems)
        raise click.UsageError("\n".join(wrong)) from None
    return options
