"""What can be marked among the points of a scatter plot. Each returns a sentence about itself."""

import numpy as np

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.model import Model
from sitegen.analysis.rows import Slice
from sitegen.figures import styles
from sitegen.figures.drawing.density import MOST_POINTS
from sitegen.figures.drawing.plot import Plot
from sitegen.figures.fits.variables import read_range
from sitegen.figures.views.lines import reverse_x
from sitegen.figures.views.scatter_options import ScatterOptions
from sitegen.problems import SitegenError, in_option
from sitegen.stats.arrays import Floats, Positions
from sitegen.stats.slices import graph_of_averages
from sitegen.wording import words
from sitegen.wording.numbers import UNDEFINED, grouped, show

_FEW = 5


def draw_misses(plot: Plot, model: DataModel, x: Floats, options: ScatterOptions) -> str:
    """Residuals as segments, or as the squares on them."""
    chosen = _missing_rows(model, options)
    x, y, frame = x[chosen], model.y.values[chosen], plot.frame
    sideways = options.residuals == "horizontal"
    x2 = reverse_x(model.moments, y) if sideways else x
    y2 = y if sideways else model.rows.fitted[chosen]
    whose = "each chosen point" if options.residuals_for else "each point"
    if not options.squares:
        plot.segments(x, y, x2, y2, styles.BOLD_SEGMENT if len(x) <= _FEW else styles.SEGMENT)
        return f"A {'horizontal' if sideways else 'vertical'} segment joins {whose} to the line."
    # Square on the page, whatever the units, and on the side that has more room.
    if sideways:
        y2 = y + np.abs(x2 - x) / frame.x_per_y * np.where(frame.y.share(y) < 0.5, 1, -1)
    else:
        x2 = x + np.abs(y2 - y) * frame.x_per_y * np.where(frame.x.share(x) < 0.5, 1, -1)
    plot.boxes(x, y, x2, y2, styles.SQUARE, "Squared residual")
    return f"A square stands on the residual of {whose}."


def _missing_rows(model: DataModel, options: ScatterOptions) -> Positions:
    if options.residuals_for:
        with in_option("residuals_for"):
            return np.array(model.positions(options.residuals_for))
    if model.n > MOST_POINTS:
        with in_option("squares" if options.squares else "residuals"):
            raise SitegenError(
                f"the residuals of {grouped(model.n)} points are too many to draw; the limit is "
                f'{grouped(MOST_POINTS)}. Choose some with "residuals_for", or give the fit a '
                '"sample".'
            )
    return np.arange(model.n)


def draw_averages(plot: Plot, model: DataModel, strips: int, reveal: bool) -> str:
    found = graph_of_averages(model.x.values, model.y.values, strips, model.sample.weights)
    plot.marks(found.mean_x, found.mean_y, styles.AVERAGE, f"Average {model.y.label} in each strip")
    start = (
        f"The average {model.y.label} is marked in {words.count(len(found.n), 'vertical strip')}"
    )
    heights = words.listing(show(height, model.figures_for(height)) for height in found.mean_y)
    return f"{start}: {heights}." if reveal else f"{start}."


def draw_slice(plot: Plot, model: DataModel, limits: tuple[str, str], reveal: bool) -> str:
    ends = read_range("slice", limits, model.x)
    assert ends is not None
    with in_option("slice"):
        inside = Slice(model, *ends)
    where = f"from {limits[0]} to {limits[1]}"
    plot.band(ends, plot.frame.y.low, plot.frame.y.high, styles.STRIP, f"Slice {where}")
    said = f"The slice {where} holds {words.count(inside.n, 'point')}"
    if not reveal:
        return f"{said}."
    return f"{said}, with mean {model.y.amount(inside.mean)} and SD {model.y.amount(inside.sd)}."


def draw_prediction(plot: Plot, model: Model, x: float, reveal: bool) -> str:
    """Up from the x axis to the line, and across to the y axis."""
    y = float((model.height_at if model.discrete else model.line_at)([np.array([x])])[0])
    frame = plot.frame
    plot.segments([x, frame.x.low], [frame.y.low, y], x, y, styles.GUIDE)
    plot.marks(x, y, styles.PREDICTION, "Prediction")
    at = model.x.original.reading(float(f"{model.x.to_original_scale(np.array(x)):.12g}"))
    predicted = float(model.y.to_original_scale(np.array(y)))
    if at == UNDEFINED or not np.isfinite(predicted):
        raise SitegenError("this prediction is too far from the data to draw.")
    if not reveal:
        return f"The prediction at {at} is marked."
    y_variable = model.y.original
    shown = y_variable.amount(predicted, model.figures_for(predicted))
    shown = y_variable.reading(predicted) if y_variable.dates else shown
    shown = model.discrete.reading(predicted) if model.discrete else shown
    plot.name([x], [y], [shown])
    return f"At {at} the {'curve' if model.discrete else 'line'} predicts {shown}."
