"""The numbers beside a chart. A kind's script replaces each by its name."""

from collections.abc import Sequence
from dataclasses import dataclass

from sitegen.analysis.data_model import DataModel
from sitegen.figures.fits.describe import provenance
from sitegen.problems import SitegenError
from sitegen.stats.arrays import Mask, is_constant
from sitegen.wording.numbers import UNDEFINED, fixed, grouped, show
from sitegen.wording.words import listing

_LABELS = {
    "n": "Points",
    "slope": "Slope",
    "intercept": "Intercept",
    "r": "r",
    "r_squared": "R²",
    "rms_error": "rms error",
    "deviance": "Deviance",
    "null_deviance": "Null deviance",
}

# Why some points have no line, or no r, by the names that the browser's fit gives.
NO_LINE = {
    "too-few": "A line needs at least two points.",
    "upright": "These points lie in one vertical line, so they have no slope and no r.",
    "flat": "Every point has the same y, so the line is level and r is undefined.",
}


@dataclass(frozen=True)
class Number:
    name: str
    label: str
    text: str
    # False for one that means nothing until the student has done something.
    on_paper: bool = True


@dataclass(frozen=True)
class Row:
    """A line of a table that sets fits side by side."""

    heading: str
    numbers: Sequence[Number]


def fit_numbers(model: DataModel, *names: str, prefix: str = "") -> list[Number]:
    texts = {
        "n": grouped(model.n),
        "slope": show(model.slope) if model.is_straight else UNDEFINED,
        "intercept": show(model.intercept),
        "r": fixed(model.r, 3) if model.is_straight else UNDEFINED,
        "r_squared": fixed(model.r_squared, 3),
        "rms_error": show(model.rms_error),
        "deviance": fixed(model.deviance, 1),
        "null_deviance": fixed(model.null_deviance, 1),
    }
    return [Number(prefix + name, _LABELS[name], texts[name]) for name in names]


def side_by_side(model: DataModel, now: DataModel, heading: str, *names: str) -> list[Row]:
    return [
        Row("All", fit_numbers(model, *names, prefix="all_")),
        Row(heading, fit_numbers(now, *names, prefix="now_")),
    ]


def part_of(model: DataModel, kept: Mask) -> DataModel:
    """The fit to the rows that a figure starts with."""
    if kept.all():
        return model
    if kept.sum() < 3 or is_constant(model.x.values[kept]):
        raise SitegenError("this leaves too few points for a line. Keep three, with some spread.")
    return model.on(model.sample.take(kept))


def problem_with(model: DataModel) -> str:
    return NO_LINE["flat"] if model.r is None else ""


def fit_notes(model: DataModel, invented: bool) -> list[str]:
    """An axis of logarithms or dates is not labelled in the units of the numbers beside it."""
    used = [
        f"{column.label} as {column.dates.since}" if column.dates else column.label
        for column in (*model.predictors, model.y)
        if column.scale or column.dates
    ]
    scale = f"The fit and its numbers use {listing(used)}." if used else ""
    return [provenance(model, invented), scale]
