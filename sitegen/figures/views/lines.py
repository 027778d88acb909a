"""The lines and bands that a scatter plot can carry."""

from collections.abc import Sequence

import numpy as np

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.model import Model
from sitegen.analysis.variables import Variable
from sitegen.figures import styles
from sitegen.figures.drawing.plot import Plot
from sitegen.figures.styles import Style
from sitegen.problems import SitegenError
from sitegen.stats.arrays import Floats
from sitegen.stats.distributions import t_multiplier
from sitegen.stats.moments import Moments
from sitegen.wording import numbers

CURVE_STEPS = 60
# The rise of a chance can take up little of the axis.
_STEEP_STEPS = 150
_INTERVALS = {"prediction": "range for a new point", "confidence": "range for the line"}


def steps_for(model: Model) -> int:
    return _STEEP_STEPS if model.discrete else CURVE_STEPS


def draw_fit(plot: Plot, model: Model, style: Style, key: str, x: Floats | None = None) -> None:
    """Across the whole plot, unless `x` gives its ends."""
    ends = plot.frame.x.along() if x is None else x
    grid = np.linspace(ends[0], ends[-1], 2 if model.is_straight else steps_for(model))
    plot.curve(grid, model.line_at([grid]), style, key)


def draw_overlay(plot: Plot, model: Model, other: Model, style: Style, key: str) -> None:
    """Another fit, carried over to this plot's scales if it takes other logarithms."""
    other.require("one x", "an overlay")
    if model.discrete and other.discrete:
        ours, theirs = model.discrete.predicted, other.discrete.predicted
        # One column can be counted in ways that share no scale.
        if ours.name == theirs.name and ours.label != theirs.label:
            raise SitegenError(f"this plot shows the {ours.label}, not the {theirs.label}.")
    frame = plot.frame
    is_reversed = _is_reversed(model, other)
    along, given, found = (
        (frame.y, model.y, model.x) if is_reversed else (frame.x, model.x, model.y)
    )
    across, up = 0.0, 0.0
    if isinstance(other, DataModel):
        across, up = _shift(given, other.x), _shift(other.y, found)
    same_scales = (other.x.function, other.y.function) == (given.function, found.function)
    grid = along.along(2 if other.is_straight and same_scales else 2 * CURVE_STEPS)
    if same_scales or not isinstance(other, DataModel):
        heights = other.line_at([grid + across]) + up
    else:
        if other.x.log_base:
            grid = grid[given.to_original_scale(grid) > 0]
        at = other.x.to_fitted_scale(given.to_original_scale(grid) + across)
        heights = other.y.to_original_scale(other.line_at([at])) + up
        kept = heights > 0 if found.scale else np.isfinite(heights)
        grid, heights = grid[kept], found.to_fitted_scale(heights[kept])
    plot.curve(*((heights, grid) if is_reversed else (grid, heights)), style, key)


def _shift(variable: Variable, onto: Variable) -> float:
    """Each fit counts time from its own first date."""
    if bool(variable.dates) != bool(onto.dates):
        raise SitegenError("only one of these fits is of dates, so they cannot share a plot.")
    return float(variable.dates.shift_to(onto.dates)) if variable.dates else 0.0


def is_line_on(model: Model, other: Model) -> bool:
    """Whether `other` is a straight line of y on x when drawn on the axes of `model`."""
    if not other.is_straight or _is_reversed(model, other):
        return False
    same_scales = (other.x.function, other.y.function) == (model.x.function, model.y.function)
    same_origins = (other.x.dates, other.y.dates) == (model.x.dates, model.y.dates)
    return (same_scales and same_origins) or not isinstance(other, DataModel)


def _is_reversed(model: Model, other: Model) -> bool:
    return (other.x.name, other.y.name) == (model.y.name, model.x.name)


def interval(model: DataModel, kind: str, level: float, *x: Floats) -> tuple[Floats, Floats]:
    if kind != "prediction":
        return model.rows.limits_at(x, level)
    se = model.rows.se_of_new(x)
    margin, middle = se * t_multiplier(level, model.overall.df_errors), model.line_at(x)
    return middle - margin, middle + margin


def draw_intervals(plot: Plot, model: DataModel, kinds: Sequence[str], level: float) -> list[str]:
    """Returns what the legend calls each band."""
    grid = plot.frame.x.along(CURVE_STEPS // 2 if model.is_straight else steps_for(model))
    keys = []
    for kind, style in (("prediction", styles.OUTER_BAND), ("confidence", styles.INNER_BAND)):
        if kind in kinds and not model.overall.is_exact:
            low, high = interval(model, kind, level, grid)
            name = "range for the curve" if model.discrete else _INTERVALS[kind]
            if np.isfinite(low).sum() > 1:
                keys.append(f"{numbers.percent(level)} {name}")
                plot.band(grid, low, high, style, keys[-1])
    return keys


def draw_rms_bands(
    plot: Plot, x: Floats, line: Floats, error: float, widths: Sequence[float]
) -> None:
    """Edges as well as shading, so that the bands survive a photocopier."""
    for place, width in enumerate(sorted(set(widths)) if error else ()):
        style = styles.TWO_OUT if place else styles.ONE_OUT
        reach = width * error
        plot.band(x, line - reach, line + reach, styles.RMS_BAND)
        plot.curve(x, line - reach, style)
        plot.curve(x, line + reach, style, rms_key(width))


def rms_key(width: float) -> str:
    return f"±{numbers.show(width)} rms error{'s' * (width != 1)}"


def reverse_x(about: Moments, y: Floats) -> Floats:
    """The x that the regression of x on y predicts."""
    if not about.sd_y:
        raise SitegenError("y is constant, so there is no line of x on y.")
    intercept, slope = about.swapped.line
    return intercept + slope * y
