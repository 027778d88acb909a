"""The SD of the residuals in each vertical slice, beside the rms error of the whole."""

from dataclasses import replace

import numpy as np
from pydantic import Field

from sitegen.analysis.checks.plotted import spread_slices
from sitegen.figures import styles
from sitegen.figures.axes.axis import Axis, span
from sitegen.figures.axes.frame import SHORT, Frame
from sitegen.figures.drawing.picture import Picture
from sitegen.figures.drawing.plot import Plot
from sitegen.figures.figure import FigureContext, Values
from sitegen.figures.fits.against import plotted_residuals, read_against
from sitegen.figures.fits.describe import provenance, sentences
from sitegen.figures.fits.outcomes import RANDOMISED
from sitegen.figures.fits.values import heading
from sitegen.figures.fits.variables import read_range, variable_axis
from sitegen.figures.options import FitFigure, Ranges
from sitegen.stats.arrays import rms
from sitegen.wording import words
from sitegen.wording.numbers import grouped, show


class Options(FitFigure, Ranges):
    against: str | None = None
    slices: int | None = Field(None, ge=2, le=40)


def draw(options: Options, context: FigureContext) -> Picture:
    model = options.rows(context)
    against = read_against(model, options.against)
    along, x = against.variable, against.values
    residual, residuals = plotted_residuals(model)
    edges, found = spread_slices(model, along, x, options.slices)
    low, high, n, sd, error = found.low, found.high, found.n, found.sd_y, rms(residuals)
    key = "rms error of all points"
    if model.discrete:
        error, key = 1.0, "SD if the fit is right"

    # Twice the standard error of an SD of normal values.
    chance = error * np.sqrt(2 / n)

    units = options.original_units
    sd_variable = replace(
        residual, label="SD of the " + residual.label.replace("residual", "residuals", 1)
    )
    x_limits = read_range("x_range", options.x_range, along, units)
    y_limits = read_range("y_range", options.y_range) or span(
        1.1 * sd, error + chance, from_zero=True
    )
    x_axis = variable_axis(along, edges, limits=x_limits, original_units=units)
    plot = Plot(Frame(x_axis, Axis(*y_limits, heading(sd_variable)), SHORT))
    plot.segments(low, sd, high, sd, styles.SPAN)
    plot.marks(found.mean_x, sd, styles.SLICE, "SD within a slice")
    plot.level(error, styles.FIT, key)
    plot.notes += [RANDOMISED] * bool(model.discrete)
    if error:
        plot.boxes(
            low, error - chance, high, error + chance, styles.CHANCE, "Usual range by chance"
        )

    said = [f"The {sd_variable.label} in {words.count(len(sd), 'slice')} of {along.label}."]
    values = None
    if context.reveal and len(sd):
        sizes = words.amount(words.listing(map(show, sd)), residual.unit)
        said.append(f"From left to right it is {sizes}.")
        said.append(f"The {key} is {residual.amount(error)}.")

        def place(start: float, end: float) -> str:
            if along.levels:
                return along.reading(start + 0.5)
            return " to ".join(
                along.reading(v) if along.dates else show(v, 4) for v in (start, end)
            )

        rows = [
            [place(a, b), grouped(m), show(s)] for a, b, m, s in zip(low, high, n, sd, strict=True)
        ]
        values = Values([heading(along), "Points", heading(sd_variable)], rows, named=True)
    return plot.figure(context, sentences(*said), values, provenance(model, options.invented))
