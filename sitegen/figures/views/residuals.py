"""A residual plot, built up along with its description."""

from typing import Self

import numpy as np
from pydantic import model_validator

from sitegen.figures import styles
from sitegen.figures.axes.axis import span
from sitegen.figures.axes.frame import SHORT, Frame, Size
from sitegen.figures.drawing.density import MOST_POINTS
from sitegen.figures.drawing.plot import Plot
from sitegen.figures.figure import FigureContext, Values
from sitegen.figures.fits import describe
from sitegen.figures.fits.against import claimed_residuals, plotted_residuals, read_against
from sitegen.figures.fits.outcomes import RANDOMISED, separation_note
from sitegen.figures.fits.values import Field, data_fields, fit_fields, heading, tabulate
from sitegen.figures.fits.variables import read_range, variable_axis
from sitegen.figures.options import FitFigure, Marking, Ranges, RmsWidths
from sitegen.figures.views.lines import draw_rms_bands
from sitegen.figures.views.picked import Picked
from sitegen.problems import in_option
from sitegen.stats.arrays import Floats, rms
from sitegen.stats.slices import equal_width_edges, slices
from sitegen.stats.smoothing import smooth
from sitegen.wording import words
from sitegen.wording.numbers import rounded, show

# Beyond this, a line from each point to the next hides more than it shows.
_MOST_JOINED = 300
_LEAST_FOR_THIRDS = 15


class ResidualOptions(FitFigure, Ranges, Marking):
    against: str | None = None
    smooth: bool = False
    rms_bands: RmsWidths = ()
    segments: bool = False
    # The intercept and slope of someone's claimed line, whose residuals are to be shown instead.
    line: tuple[float, float] | None = None

    @model_validator(mode="after")
    def _judge_only_the_fit(self) -> Self:
        if self.line and (self.smooth or self.flagged):
            raise ValueError('"smooth" and "flagged" are about the fit, and cannot go with "line".')
        return self


class Residuals:
    def __init__(
        self, options: ResidualOptions, context: FigureContext, size: Size = SHORT
    ) -> None:
        self.options, self.reveal = options, context.reveal
        self.model = model = options.rows(context)
        if options.rms_bands:
            with in_option("rms_bands"):
                model.require("linear", '"rms_bands"')
        self.against = against = read_against(model, options.against)
        self.variable, self.residuals = plotted_residuals(model)
        if options.line:
            with in_option("line"):
                self.variable, self.residuals = claimed_residuals(model, *options.line)
        self.picked = Picked.of(model, options, context.reveal)

        units = options.original_units
        x_limits = read_range("x_range", options.x_range, against.variable, units)
        reach = max(options.rms_bands) * rms(self.residuals) if options.rms_bands else 0
        y_limits = read_range("y_range", options.y_range) or _about_zero(self.residuals, reach)
        self.frame = Frame(
            variable_axis(against.variable, against.values, limits=x_limits, original_units=units),
            variable_axis(self.variable, limits=y_limits),
            size,
        )

    def draw(self, frame: Frame | None = None) -> tuple[Plot, str]:
        """The plot and its description."""
        options, model = self.options, self.model
        plot, x, y = Plot(frame or self.frame), self.against.values, self.residuals
        plot.level(0, styles.FIT)
        if options.rms_bands:
            draw_rms_bands(plot, plot.frame.x.along(), np.zeros(2), rms(y), options.rms_bands)
        if options.segments and model.n <= MOST_POINTS:
            plot.segments(x, y, x, 0, styles.SEGMENT)
        if self.against.role == "order" and model.n <= _MOST_JOINED:
            in_turn = np.lexsort((y, x))
            plot.curve(x[in_turn], y[in_turn], styles.TRAIL)
        plot.cloud(x, y)
        plot.notes += [RANDOMISED] * bool(model.discrete)
        if self.against.role == "fitted":
            plot.notes.append(separation_note(model, self.reveal, at_limits=True))
        self.picked.draw(plot, x, y)
        # What the fit itself says of its rows is not so of a claimed line.
        of_fit = self.reveal and not options.line
        said = [describe.describe_residuals(model, of_fit, self.against.variable)]
        if options.line:
            said.append("They are the residuals from a claimed line.")
        if self.reveal and y.any():
            said.append(self._thirds())
        if options.smooth:
            said.append(self._draw_smooth(plot))
        return plot, describe.sentences(*said, *self.picked.in_words(of_fit))

    def values(self) -> Values:
        model, against = self.model, self.against
        fields = data_fields(model)
        listed = {field.heading for field in fields}
        if against.role != "fitted" and heading(against.variable.original) not in listed:
            fields.insert(0, Field.observed(against.variable, against.values))
        if self.reveal and not self.options.line:
            fields += fit_fields(model)
        if self.reveal and self.residuals is not model.rows.residual:
            fields.append(Field(heading(self.variable), self.residuals))
        return tabulate(model, fields, self.picked.named)

    def _thirds(self) -> str:
        """The shape of the plot in numbers, with no verdict on it."""
        x = self.against.values
        if self.model.n < _LEAST_FOR_THIRDS or self.against.variable.levels:
            return ""
        found = slices(x, self.residuals, equal_width_edges(x, 3), sample_sd=self.model.y.sample_sd)
        if len(found.n) < 3 or found.n.min() < 3:
            return ""
        means, sds = (
            words.listing(show(_as_seen(value, found.sd_y.max())) for value in column)
            for column in (found.mean_y, found.sd_y)
        )
        return f"In the left, middle and right thirds they average {means}, with SDs of {sds}."

    def _draw_smooth(self, plot: Plot) -> str:
        against = self.against
        if against.variable.levels or self.model.overall.is_exact:
            return ""
        x, y = smooth(against.values, self.residuals)
        if len(x) < 2:
            return ""
        plot.curve(x, y, styles.SMOOTH, "Average residual, smoothed")
        if not self.reveal:
            return "A dashed curve follows their average."
        low, high = (show(_as_seen(end, rms(self.residuals))) for end in (y.min(), y.max()))
        return f"A dashed curve follows their average, which stays between {low} and {high}."


def _as_seen(value: float, scatter: float) -> float:
    """Two figures of the scatter are all that an eye could see."""
    return rounded(value, 1 - int(np.floor(np.log10(scatter or 1))))


def _about_zero(residuals: Floats, reach: float) -> tuple[float, float]:
    """Level about zero, unless a far outlier would then leave half the plot empty."""
    low, high = span(residuals, [-reach, reach])
    return min(low, max(-high, 1.5 * low)), max(high, min(-low, 1.5 * high))
