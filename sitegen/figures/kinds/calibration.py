"""Whether what a fit expects is what happens: observed against fitted, in bins."""

from pydantic import Field

from sitegen.figures import styles
from sitegen.figures.axes.axis import span
from sitegen.figures.axes.frame import FULL, Frame
from sitegen.figures.drawing.picture import Picture
from sitegen.figures.drawing.plot import Plot
from sitegen.figures.figure import FigureContext
from sitegen.figures.fits.against import read_against
from sitegen.figures.fits.describe import provenance, sentences
from sitegen.figures.fits.outcomes import observed_variable, separation_note
from sitegen.figures.fits.variables import read_range, variable_axis
from sitegen.figures.options import FitFigure, Level, Limits
from sitegen.figures.views.binned import Binned
from sitegen.problems import in_option
from sitegen.wording import words


class Options(FitFigure):
    bins: int | None = Field(None, ge=1, le=100)
    level: Level = 0.95
    x_range: Limits | None = None
    y_range: Limits | None = None


def draw(options: Options, context: FigureContext) -> Picture:
    model, reveal = options.rows(context), context.reveal
    with in_option("fit"):
        model.require("discrete", "a calibration plot")
    against, observed = read_against(model, "fitted"), observed_variable(model)
    binned = Binned.of(model, against, options.bins, options.level)
    # One range for both, so that the line runs from corner to corner.
    both = span(binned.heights(with_fit=True))
    x_axis = variable_axis(against.variable, limits=read_range("x_range", options.x_range) or both)
    y_axis = variable_axis(observed, limits=read_range("y_range", options.y_range) or both)
    plot = Plot(Frame(x_axis, y_axis, FULL))
    plot.curve(x_axis.along(), x_axis.along(), styles.FIT, "Observed = fitted")
    marked = binned.draw(plot, reveal)
    plot.hidden = int((~plot.frame.holds(binned.bins.x, binned.bins.observed)).sum())
    plot.notes.append(separation_note(model, reveal, at_limits=True))
    description = sentences(
        f"Calibration plot of the {observed.label}, for {words.count(model.n, model.sample.unit)}.",
        marked,
        binned.agreement() if reveal else "",
    )
    values = binned.values(with_fit=True) if reveal else None
    return plot.figure(context, description, values, provenance(model, options.invented))
