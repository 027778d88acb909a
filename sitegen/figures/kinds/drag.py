"""Drag and add points, and watch the line and its residuals follow."""

from dataclasses import replace

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.variables import Column
from sitegen.figures.axes.axis import Axis, span
from sitegen.figures.axes.frame import SHORT, Frame, Size
from sitegen.figures.drawing.picture import Picture
from sitegen.figures.figure import FigureContext
from sitegen.figures.fits import describe
from sitegen.figures.fits.values import row_values
from sitegen.figures.fits.variables import residual_variable, variable_axis
from sitegen.figures.live import scene
from sitegen.figures.live.controls import Button, Switch
from sitegen.figures.live.page import POINT_KEYS, Live
from sitegen.figures.live.points import Points
from sitegen.figures.live.readouts import NO_LINE, fit_notes, fit_numbers, problem_with
from sitegen.figures.live.scene import Look, Scene
from sitegen.figures.live.suitable import MOST_MOVING, straight_fit
from sitegen.figures.options import FitFigure

_STRIP = Size("chart", 520, 170, 19)
# Room to drag a point well clear of the rest, as a share of their range.
_ROOM = 0.2

LOOKS = {
    "point": scene.POINT,
    "movable": scene.BOLD_POINT,
    "residual": scene.RESIDUAL,
    "fit": Look(scene.FIT.style),
}


class Options(FitFigure):
    residuals: bool = True
    residual_plot: bool = True


def draw(options: Options, context: FigureContext) -> Picture:
    model = straight_fit(options, context, MOST_MOVING)
    points = Points.of(model)
    x, y, residuals = points.x, points.y, model.rows.residual[points.positions]
    across, up = _roomy(model.x), _roomy(model.y)
    frame = Frame(across, up)
    if options.residual_plot:
        frame, strip = _stacked(model, across, up)
    above = Scene(frame)
    if options.residuals:
        above.segments(x, y, x, y - residuals, scene.RESIDUAL.style)
    above.dots(x, y, scene.BOLD_POINT, points.sizes)
    above.line(model.intercept, model.slope, LOOKS["fit"])
    description = describe.describe_scatter(model, context.reveal)
    plots = [(above, description)]
    if options.residual_plot:
        below = Scene(strip)
        if options.residuals:
            below.segments(x, residuals, x, 0, scene.RESIDUAL.style)
        below.dots(x, residuals, scene.POINT, points.sizes)
        below.level(0, *LOOKS["fit"])
        plots.append((below, f"The residuals against {model.x.label}."))
    return Live(
        kind="drag",
        instruction="Drag any point, or click or tap an empty spot to add one.",
        keys=f"{POINT_KEYS} Enter picks one up or puts it down. Delete removes it.",
        plots=plots,
        description=description,
        values=row_values(model, context.reveal),
        numbers=fit_numbers(model, "n", "slope", "intercept", "r", "rms_error"),
        status=problem_with(model),
        controls=[
            Button("add", "Add a point"),
            Button("delete", "Remove the last"),
            Switch("residuals", "Residuals", options.residuals),
        ],
        looks=LOOKS,
        messages={**NO_LINE, "carrying": "Arrow keys move it"},
        notes=fit_notes(model, options.invented),
        data={"points": points.for_script()},
    ).figure(context)


def _stacked(model: DataModel, across: Axis, up: Axis) -> tuple[Frame, Frame]:
    """The scatter over a strip for its residuals, with their x axes in line."""
    reach = span(1.5 * model.rows.residual, [model.y.sd / 2], symmetric=True)
    above = Frame(replace(across, title=""), up, SHORT)
    below = Frame(across, variable_axis(residual_variable(model.y), limits=reach), _STRIP)
    left = max(above.left, below.left)
    return replace(above, least_left=left), replace(below, least_left=left)


def _roomy(column: Column) -> Axis:
    low, high = span(column.values)
    room = _ROOM * (high - low)
    return variable_axis(column, limits=(low - room, high + room))
