"""Box plots of an amount or of residuals, with the points."""

from dataclasses import replace

import numpy as np

from sitegen.analysis.variables import Variable
from sitegen.figures import styles
from sitegen.figures.drawing.density import is_crowd
from sitegen.figures.drawing.picture import Picture
from sitegen.figures.drawing.plot import figure_of
from sitegen.figures.figure import FigureContext
from sitegen.figures.fits.cells import Cells, CellsFigure, written
from sitegen.figures.fits.describe import sentences
from sitegen.figures.fits.source import drawable
from sitegen.figures.fits.variables import read_range, variable_axis
from sitegen.figures.options import Limits
from sitegen.figures.styles import Style
from sitegen.figures.views.slots import Slots
from sitegen.problems import in_option
from sitegen.stats.arrays import Floats
from sitegen.wording.numbers import grouped

_RANKS, _REACH = (25, 50, 75), 1.5
_PARTS = ("Low whisker", "Lower quartile", "Median", "Upper quartile", "High whisker")
_RULE = (
    "A box spans the quartiles, with a line at the median. Whiskers reach the furthest values "
    f"within {_REACH} box lengths of it."
)


class Options(CellsFigure):
    split: str | None = None
    points: bool = True
    log: bool = False
    y_range: Limits | None = None


def draw(options: Options, context: FigureContext) -> Picture:
    source = options.source(context)
    shown = options.shown(source)
    with in_option(options.chooser):
        drawable(shown)
    with in_option("log"):
        shown = shown.logged() if options.log else shown
    cells = Cells.of(source, shown, options.dividers(source, shown, options.split))
    variable, values = shown.variable, shown.values[cells.kept]
    weights = cells.weights_for(shown)
    weights = None if weights is None or weights.min() == weights.max() else weights
    if options.sort:
        cells = cells.ranked(_five_numbers(cells, variable, values, weights)[2])
    five = _five_numbers(cells, variable, values, weights)
    beyond = (values < five[0, cells.place]) | (values > five[4, cells.place])

    limits = read_range("y_range", options.y_range, variable)
    slots = Slots.of(cells, variable_axis(variable, values, limits=limits))
    plot, notes = slots.plot, [*cells.notes, _RULE]
    if shown.role == "residual":
        slots.zero_line()
    _draw_boxes(slots, five)
    is_full = options.points and not is_crowd(len(values), plot.frame)
    slots.scatter(values, beyond | is_full, 0.65)
    notes += ["Only the points beyond them are drawn."] * (not is_full and bool(beyond.any()))
    notes += ["The quartiles are weighted."] * (weights is not None)

    said, table = [f"Box plot of {variable.original.title}{cells.scope()}."], None
    if context.reveal:
        spread = float(np.nanmedian(five[3] - five[1]) or np.ptp(values)) / 2
        said.append(cells.in_words("The median", five[2], written(variable, five[2], spread, True)))
        columns = {
            name: written(variable, row, spread) for name, row in zip(_PARTS, five, strict=True)
        }
        outside = [grouped(round(each)) for each in cells.total(beyond * cells.cases)]
        table = cells.table({**columns, "Beyond the whiskers": outside})
    description = sentences(*said)
    return figure_of(context, [(plot, description)], description, table, notes)


def _five_numbers(
    cells: Cells, variable: Variable, values: Floats, weights: Floats | None
) -> Floats:
    """A row for each of `_PARTS`."""
    five = np.full((len(_PARTS), len(cells.n)), np.nan)
    for cell, rows in cells.rows():
        own = values[rows]
        low, middle, high = _quartiles(variable, own, None if weights is None else weights[rows])
        # A value right on the limit is within it, whatever the rounding.
        reach = _REACH * (high - low) * (1 + 1e-9)
        within = own[(own >= low - reach) & (own <= high + reach)]
        five[:, cell] = within.min(initial=low), low, middle, high, within.max(initial=high)
    return five


def _quartiles(variable: Variable, values: Floats, weights: Floats | None) -> Floats:
    """As a lesson's `percentile` finds them in the original units, so that a log moves none."""
    if weights is not None:
        return np.asarray(np.percentile(values, _RANKS, weights=weights, method="inverted_cdf"))
    found: Floats = np.percentile(values, _RANKS)
    if not variable.scale:
        return found
    original = variable.to_fitted_scale(np.percentile(variable.to_original_scale(values), _RANKS))
    # One that is a value of the data must stay exactly so.
    return np.where(np.abs(original - found) <= 1e-13 * (1 + np.abs(found)), found, original)


def _draw_boxes(slots: Slots, five: Floats) -> None:
    plot, half = slots.plot, 0.42 * slots.width
    for mine, style, name in slots.parts():
        at, (least, low, middle, high, most) = slots.middles[mine], five[:, mine]
        pen = Style(style.fill, 1.3)
        box = replace(pen, fill=style.fill, opacity=0.14)
        plot.boxes(*slots.between(at - half, low, at + half, high), box)
        twice, ends = np.tile(at, 2), np.r_[least, most]
        plot.segments(*slots.between(twice, np.r_[low, high], twice, ends), pen)
        plot.segments(*slots.between(twice - half / 2, ends, twice + half / 2, ends), pen)
        median = slots.between(at - half, middle, at + half, middle)
        plot.segments(*median, Style(styles.INK, 2.4), on_top=True)
        plot.key(style, name)
