"""Bars of counts or shares of a category, or of sums or means of an amount."""

from typing import Literal

import numpy as np

from sitegen.analysis.variables import Variable
from sitegen.figures.axes.axis import Axis, span
from sitegen.figures.drawing.picture import Picture
from sitegen.figures.drawing.plot import figure_of
from sitegen.figures.figure import FigureContext
from sitegen.figures.fits.cells import Cells, CellsFigure, few_enough, written
from sitegen.figures.fits.describe import sentences
from sitegen.figures.fits.source import Series, as_categories, drawable
from sitegen.figures.fits.values import heading
from sitegen.figures.fits.variables import prefixed, read_range
from sitegen.figures.options import Limits
from sitegen.figures.styles import Style
from sitegen.figures.views.slots import Slots
from sitegen.problems import SitegenError, in_option
from sitegen.stats.arrays import Floats

_OPACITIES = (0.85, 0.55)


class Options(CellsFigure):
    show: Literal["count", "share", "sum", "mean"] | None = None
    split: str | None = None
    y_range: Limits | None = None


def draw(options: Options, context: FigureContext) -> Picture:
    source = options.source(context)
    shown = options.shown(source)
    dividers = options.dividers(source, shown, options.split)
    is_amount = not shown.variable.levels and (dividers or not options.column)
    show = options.show or ("mean" if is_amount else "count")
    if show in ("count", "share"):
        dividers = _counted(options, shown, dividers)
    else:
        if show == "sum" and shown.role == "y" and source.model:
            # Events add up, and their shares or rates do not.
            shown = Series(source.model.sample.y_variable, source.model.sample.y)
        shown = _amounts(options, shown, dividers)
    cells = Cells.of(source, shown, dividers)
    if options.sort:
        heights = _heights(cells, shown, show)[1].reshape(cells.shape)
        # Every category's shares have the same average, so the first part decides.
        cells = cells.ranked(
            (heights[:, [0] * cells.shape[1]] if show == "share" else heights).ravel()
        )
    variable, heights = _heights(cells, shown, show)

    low, high = span(heights, 0)
    least, most = np.nanmin(heights, initial=0), np.nanmax(heights, initial=0)
    ends = read_range("y_range", options.y_range) or (low if least else 0.0, high)
    slots = Slots.of(cells, Axis(*ends, heading(variable), whole_numbers=show == "count"))
    plot, half, notes = slots.plot, 0.46 * slots.width, list(cells.notes)
    for number, (mine, style, name) in enumerate(slots.parts()):
        at = slots.middles[mine]
        # Neighbours differ in depth too, for a page printed in grey.
        look = Style(fill=style.fill, opacity=_OPACITIES[number % 2])
        plot.boxes(*slots.between(at - half, 0, at + half, heights[mine]), look, name)
    if ends[0] < 0:
        slots.zero_line()
    if ends[0] > least or ends[1] < most:
        notes.append("The axis cuts some bars short.")
    notes += ["The means are weighted."] * (show == "mean" and source.has_precisions)

    said, table = [f"Bar chart of the {variable.title}{cells.scope()}."], None
    if context.reveal:
        spread = 0 if show == "count" else float(np.nanmax(heights) - np.nanmin(heights))
        texts = written(variable, heights, spread, with_unit=True)
        said.append(cells.in_words(f"The {show}", heights, texts))
        table = cells.table(
            {} if show == "count" else {heading(variable): written(variable, heights, spread)}
        )
    description = sentences(*said)
    return figure_of(context, [(plot, description)], description, table, notes)


def _counted(options: Options, shown: Series, dividers: list[Series]) -> list[Series]:
    """The column's own categories have the bars. With "by", they split each of its categories."""
    if options.split:
        with in_option("split"):
            raise SitegenError('counts and shares take a "column" and "by", and no "split".')
    if not (shown.variable.levels or options.column or options.of):
        return _needed(dividers)
    with in_option(options.chooser):
        counted = as_categories(shown)
        return [*dividers, few_enough(counted)] if dividers else [counted]


def _amounts(options: Options, shown: Series, dividers: list[Series]) -> Series:
    """Bars start at zero, so any log is undone."""
    _needed(dividers)
    with in_option(options.chooser):
        if drawable(shown).variable.dates:
            raise SitegenError(
                f'"{shown.variable.name}" holds dates, which have no zero for a bar.'
            )
    return shown.original()


def _needed(dividers: list[Series]) -> list[Series]:
    if not dividers:
        raise SitegenError('this bar chart needs categories, but has none. Name a column as "by".')
    return dividers


def _heights(cells: Cells, shown: Series, show: str) -> tuple[Variable, Floats]:
    unit, values = cells.source.unit, shown.values[cells.kept]
    if show == "count":
        return Variable(show, f"number of {unit}s"), cells.n
    if show == "share" and cells.is_split:
        sizes = cells.n.reshape(cells.shape)
        shares = sizes / sizes.sum(axis=1, keepdims=True)
        return Variable(show, f"share within each {cells.by.label}", "%"), 100 * shares.ravel()
    if show == "share":
        return Variable(show, f"share of {unit}s", "%"), 100 * cells.n / cells.whole
    if show == "sum":
        return prefixed("total", shown.variable), cells.total(values * cells.cases)
    return prefixed("mean", shown.variable), cells.average(values, cells.weights_for(shown))
