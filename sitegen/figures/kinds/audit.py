"""Set a slope and intercept, and read from the residuals which of them is wrong."""

from sitegen.figures import styles
from sitegen.figures.axes.axis import span
from sitegen.figures.axes.frame import Frame
from sitegen.figures.drawing.picture import Picture
from sitegen.figures.figure import FigureContext
from sitegen.figures.fits import describe
from sitegen.figures.fits.variables import residual_variable, variable_axis
from sitegen.figures.live import scene
from sitegen.figures.live.line_controls import Line, LineControls
from sitegen.figures.live.page import LINE_KEYS, Live
from sitegen.figures.live.points import Points
from sitegen.figures.live.readouts import Number, fit_notes
from sitegen.figures.live.scene import HALF, Look, Scene
from sitegen.figures.live.suitable import MOST_MOVING, straight_fit
from sitegen.figures.options import FitFigure
from sitegen.stats import arrays
from sitegen.wording.numbers import show

LOOKS = {
    "point": scene.POINT,
    "own": Look(styles.FIT, "Your line"),
    "trend": Look(styles.SMOOTH, "Trend in the residuals"),
}
MESSAGES = {
    "rising": "The residuals rise from left to right, so the slope is too low.",
    "falling": "The residuals fall from left to right, so the slope is too high.",
    "above": "The residuals have no trend, but average above zero: the intercept is too low.",
    "below": "The residuals have no trend, but average below zero: the intercept is too high.",
    "sound": "No trend and no offset to speak of: this is the regression line, or very near it.",
}


class Options(FitFigure):
    line: Line | None = None


def draw(options: Options, context: FigureContext) -> Picture:
    model = straight_fit(options, context, MOST_MOVING)
    scatter = max(model.rms_error, model.y.sd / 3) or 1.0
    steeper = model.slope + (-0.8 if model.slope < 0 else 0.8) * scatter / model.x.sd
    own = LineControls.of(model, options.line, steeper, model.y.mean + 0.7 * scatter)
    points = Points.of(model)
    x, y, weights = points.x, points.y, points.weights
    residuals = y - own.at(x)
    size = abs(own.given[0]) + abs(own.given[1] * model.x.mean) + model.y.sd
    offset = _unless_noise(arrays.mean(residuals, weights), size)
    trend = _unless_noise(model.slope - own.given[1], own.given[1])

    across = variable_axis(model.x, x)
    data = Scene(Frame(across, variable_axis(model.y, span(y)), HALF))
    data.dots(x, y, scene.POINT, points.sizes)
    data.line(*own.given, LOOKS["own"])
    reach = span(1.3 * residuals, [scatter], symmetric=True)
    misses = Scene(Frame(across, variable_axis(residual_variable(model.y), limits=reach), HALF))
    misses.dots(x, residuals, scene.POINT, points.sizes)
    misses.level(0, *LOOKS["own"])

    verdict, numbers = "", [Number("equation", "Your line", own.equation)]
    if context.reveal:
        misses.line(offset - trend * model.x.mean, trend, LOOKS["trend"])
        verdict = MESSAGES[_verdict(offset, trend * model.x.sd, own.tolerance)]
        numbers += [
            Number("trend", "Residuals’ slope", show(trend)),
            Number("offset", "Average residual", show(offset)),
            Number("rms", "rms error", show(arrays.rms(residuals, weights))),
        ]
    opening = describe.sentences(describe.opening(model), f"The line drawn is {own.equation}.")
    beside = describe.sentences(f"Its residuals are plotted against {model.x.label}.", verdict)
    return Live(
        kind="audit",
        instruction="Set the slope to remove the trend in the residuals, then the intercept.",
        keys=LINE_KEYS,
        plots=[(data, opening), (misses, beside)],
        description=f"{opening} {beside}",
        values=own.values(context.reveal),
        numbers=numbers,
        status=verdict,
        controls=own.sliders(),
        looks=LOOKS if context.reveal else {name: LOOKS[name] for name in ("point", "own")},
        messages=MESSAGES if context.reveal else {},
        notes=fit_notes(model, options.invented),
        data={"points": points.for_script(), "line": own.for_script(), "tolerance": own.tolerance},
    ).figure(context)


def _unless_noise(value: float, size: float) -> float:
    return value if abs(value) > 1e-13 * abs(size) else 0.0


def _verdict(offset: float, tilt: float, tolerance: float) -> str:
    if abs(tilt) > tolerance:
        return "rising" if tilt > 0 else "falling"
    if abs(offset) > tolerance:
        return "above" if offset > 0 else "below"
    return "sound"
