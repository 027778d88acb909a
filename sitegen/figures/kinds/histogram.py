"""How residuals, x, y or any column are distributed."""

import math
from dataclasses import replace
from decimal import Decimal

import numpy as np
from pydantic import Field

from sitegen.analysis.variables import Column
from sitegen.figures import styles
from sitegen.figures.axes.axis import Axis, span
from sitegen.figures.axes.frame import SHORT, Frame
from sitegen.figures.axes.ticks import round_steps
from sitegen.figures.drawing.picture import Picture
from sitegen.figures.drawing.plot import Plot
from sitegen.figures.figure import FigureContext, Values
from sitegen.figures.fits.describe import sentences
from sitegen.figures.fits.distribution import ColumnFigure, Distribution
from sitegen.figures.fits.values import heading
from sitegen.figures.fits.variables import read_range, variable_axis
from sitegen.figures.options import Limits
from sitegen.problems import SitegenError, in_option
from sitegen.stats.arrays import Floats, is_constant
from sitegen.wording import words
from sitegen.wording.numbers import exact, percent, show

_MOST_BARS = 200


class Options(ColumnFigure):
    bins: int | None = Field(None, ge=1, le=_MOST_BARS // 2)
    bin_width: float | None = Field(None, gt=0, le=1e100)
    normal: bool = False
    sd_marks: bool = False
    x_range: Limits | None = None
    y_range: Limits | None = None


def draw(options: Options, context: FigureContext) -> Picture:
    shown = options.distribution(context)
    column = shown.column
    edges = _edges(column, options)
    counts = np.histogram(column.values, edges, weights=column.weights)[0].astype(float)
    centre, spread = shown.centre_and_spread
    area = counts.sum() * (edges[1] - edges[0])
    peak = area / (spread * math.sqrt(2 * math.pi)) if options.normal and spread else 0
    reach = spread * (3 if options.normal else 2 if options.sd_marks else 0)

    x_limits = read_range("x_range", options.x_range, column, original_units=False)
    x_axis = variable_axis(
        column,
        edges,
        [centre - reach, centre + reach] if reach else [],
        limits=x_limits,
        original_units=False,
    )
    counted = "Number of points" if shown.model else "Number of rows"
    y_axis = Axis(
        *(read_range("y_range", options.y_range) or span(counts, peak, from_zero=True)),
        counted if column.weights is None else "Total weight",
        whole_numbers=column.weights is None,
    )
    plot = Plot(Frame(x_axis, y_axis, SHORT))
    # One point among a million still gets a bar that can be seen.
    least = y_axis.high * 2 / plot.frame.height
    plot.bars(edges, np.where(counts > 0, np.maximum(counts, least), 0))
    if peak:
        z = np.linspace(-4, 4, 49)
        key = "Standard normal curve" if shown.is_standard else "Normal curve"
        plot.curve(centre + spread * z, peak * np.exp(-(z**2) / 2), styles.FIT, key)
    if options.sd_marks and spread:
        _mark_spreads(plot, shown, context.reveal)
    plot.hidden = int((~x_axis.holds(column.values)).sum()) if x_limits else 0

    ends = [column.reading(edge) if column.dates else exact(edge) for edge in edges]
    rows = [[ends[k], ends[k + 1], show(counts[k], 4)] for k in np.flatnonzero(counts)]
    values = Values([f"{heading(column)}, from", "Up to", y_axis.title], rows)
    said = [f"Histogram of {column.title}, for {words.count(column.n, 'value')}."]
    if not shown.secret(context):
        tallest = int(np.argmax(counts))
        said.append(f"The bars run from {ends[0]} to {ends[-1]}.")
        said.append(f"The tallest is from {ends[tallest]} to {ends[tallest + 1]}.")
    if context.reveal and spread:
        said.append(_summary(shown))
    return plot.figure(
        context, sentences(*said), None if shown.secret(context) else values, shown.note
    )


def _edges(column: Column, options: Options) -> Floats:
    """Round numbers. A bar holds its low edge and not its high one."""
    low, high = float(column.min), float(column.max)
    if is_constant(column.values) and not options.bin_width:
        half = abs(low) / 100 or 0.5
        return np.array([low - half, low + half])
    if options.bin_width:
        width = Decimal(repr(options.bin_width))
        if (high - low) / options.bin_width > _MOST_BARS or options.bin_width < abs(low) * 1e-14:
            with in_option("bin_width"):
                raise SitegenError(f"this width is too small: the limit is {_MOST_BARS} bars.")
    else:
        wanted = options.bins or min(2 * column.n ** (1 / 3) + 2, 40)
        least = max((high - low) / wanted / 1.5, abs(low) * 1e-14)
        # Whole numbers in narrower bars would leave every other bar empty.
        whole = least < 1 and not (column.values % 1).any()
        width = next(round_steps(1 if whole else least))
    first, last = (math.floor(Decimal(repr(end)) / width) for end in (low, high))
    return np.array([float(width * step) for step in range(first, last + 2)])


def _spread_name(shown: Distribution, number: int) -> str:
    if shown.is_standard:
        return str(number)
    return words.count(number, "rms error" if shown.of_residuals else "SD")


def _mark_spreads(plot: Plot, shown: Distribution, reveal: bool) -> None:
    centre, spread = shown.centre_and_spread
    for number, style in ((1, styles.ONE_OUT), (2, styles.TWO_OUT)):
        key = f"{'' if shown.of_residuals else 'Mean '}±{_spread_name(shown, number)}"
        key += f" ({percent(shown.share_within(number), 0)} inside)" if reveal else ""
        for side in (-1, 1):
            plot.upright(centre + side * number * spread, replace(style, stroke=styles.INK), key)


def _summary(shown: Distribution) -> str:
    column = shown.column
    if shown.is_standard:
        start, centre = f"The SD is {show(column.sd)}, where a right fit gives about 1", "zero"
    elif shown.of_residuals:
        start, centre = f"The rms error is {column.amount(shown.centre_and_spread[1])}", "zero"
    else:
        mean = column.reading(column.mean) if column.dates else column.amount(column.mean)
        start, centre = f"The mean is {mean} and the SD is {column.amount(column.sd)}", "the mean"
    one, two = (percent(shown.share_within(number), 0) for number in (1, 2))
    return f"{start}: {one} lie within {_spread_name(shown, 1)} of {centre}, and {two} within 2."
