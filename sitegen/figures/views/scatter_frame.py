"""The axes of a scatter plot: wide enough for all that it shows, unless they are fixed."""

from dataclasses import replace

import numpy as np

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.model import Estimated, Model
from sitegen.analysis.variables import Variable
from sitegen.figures.axes.axis import Axis, Range, span
from sitegen.figures.axes.frame import Frame, Size
from sitegen.figures.fits.against import Against
from sitegen.figures.fits.outcomes import observed_variable, outcome_variable
from sitegen.figures.fits.variables import read_range, variable_axis
from sitegen.figures.views.lines import CURVE_STEPS, interval, is_line_on
from sitegen.figures.views.scatter_options import ScatterOptions
from sitegen.problems import SitegenError, in_option
from sitegen.stats.arrays import Floats
from sitegen.wording.words import capitalised

# A line with no points is drawn over this many SDs each side of the mean, or else over this range.
_SDS = 3
_BARE_RANGE = (0.0, 10.0)


def scatter_frame(
    model: Model,
    against: Against | None,
    overlays: list[Model],
    options: ScatterOptions,
    predict_at: Floats,
    size: Size,
    binned: Floats | None = None,
) -> Frame:
    """`binned` has the heights that a family's bins reach."""
    x_variable, x, y = _extents(model, against)
    if options.standard_units:
        with in_option("standard_units"):
            return _in_standard_units(model, options, np.append(x, predict_at), y, size)
    units = options.original_units
    x_limits = read_range("x_range", options.x_range, x_variable, units)
    if not isinstance(model, Estimated) and not x_limits:
        x_limits = span([0], predict_at) if predict_at.any() else _BARE_RANGE
    x_axis = variable_axis(x_variable, x, predict_at, limits=x_limits, original_units=units)
    heights = [y] if binned is None else [binned, y] if options.points else [binned]
    if model.has_one_x:
        over = x if len(x) else x_axis.along()
        heights += _heights(model, options, np.linspace(over[0], over[1], CURVE_STEPS))
        # A curve, or a line on other scales, could run far enough to flatten everything else.
        heights += [other.line_at([over]) for other in overlays if is_line_on(model, other)]
        heights += [model.line_at([predict_at])] if len(predict_at) else []
    y_limits = read_range("y_range", options.y_range, model.y, units)
    y_variable = (observed_variable if against and against.role == "fitted" else outcome_variable)(
        model
    )
    return Frame(
        x_axis, variable_axis(y_variable, *heights, limits=y_limits, original_units=units), size
    )


def _extents(model: Model, against: Against | None) -> tuple[Variable, Floats, Floats]:
    """What runs along the x axis, and the least and greatest x and y."""
    if against:
        x, y = against.values, model.with_rows().y.values
        return against.variable, np.array([x.min(), x.max()]), np.array([y.min(), y.max()])
    if isinstance(model, Estimated):
        about, reach = model.moments, np.array([-_SDS, _SDS])
        return model.x, about.mean_x + about.sd_x * reach, about.mean_y + about.sd_y * reach
    return model.x, np.zeros(0), np.zeros(0)


def _heights(model: Model, options: ScatterOptions, x: Floats) -> list[Floats]:
    """A hidden line must not show in the axes, and so is left out."""
    line = model.line_at([x])
    heights = [line] if options.line or not isinstance(model, DataModel) else []
    if isinstance(model, DataModel):
        for kind in options.band:
            heights += interval(model, kind, options.level, x)
    if options.rms_bands and isinstance(model, Estimated):
        reach = max(options.rms_bands) * model.rms_error
        heights += [line - reach, line + reach]
    return [each[np.isfinite(each)] for each in heights]


def _in_standard_units(
    model: Model, options: ScatterOptions, x: Floats, y: Floats, size: Size
) -> Frame:
    """Centred on the averages, with an SD as long across as up, so the SD line is at 45°."""
    about = model.with_moments().moments
    if not about.sd_y:
        raise SitegenError("y is constant, so it has no standard units.")

    def axis(variable: Variable, mean: float, sd: float, ends: Range) -> Axis:
        title = capitalised(f"{variable.label}, in standard units")
        low, high = mean + sd * ends[0], mean + sd * ends[1]
        if low >= high:
            raise SitegenError("this range is too narrow to draw.")
        return Axis(low, high, title, standard=(mean, sd))

    across = span((x - about.mean_x) / about.sd_x, symmetric=True)
    up = span((y - about.mean_y) / about.sd_y, symmetric=True)
    size = size.with_plot_height(round(size.width * 0.72))
    trial = Frame(axis(model.x, 0, 1, across), axis(model.y, 0, 1, up), size)
    aspect = trial.width / trial.height
    reach = max(up[1], across[1] / aspect)
    across = read_range("x_range", options.x_range) or (-reach * aspect, reach * aspect)
    up = read_range("y_range", options.y_range) or (-reach, reach)
    return replace(
        trial,
        x=axis(model.x, about.mean_x, about.sd_x, across),
        y=axis(model.y, about.mean_y, about.sd_y, up),
    )
