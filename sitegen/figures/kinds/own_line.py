"""Move a line of your own, see its squares and their sum, and then reveal the best one."""

import numpy as np

from sitegen.figures import styles
from sitegen.figures.axes.axis import span
from sitegen.figures.axes.frame import Frame
from sitegen.figures.drawing.picture import Picture
from sitegen.figures.figure import FigureContext
from sitegen.figures.fits import describe
from sitegen.figures.fits.variables import variable_axis
from sitegen.figures.live import scene
from sitegen.figures.live.controls import Switch
from sitegen.figures.live.line_controls import Line, LineControls
from sitegen.figures.live.page import LINE_KEYS, Live
from sitegen.figures.live.points import Points
from sitegen.figures.live.readouts import Number, fit_notes
from sitegen.figures.live.scene import Look, Scene
from sitegen.figures.live.suitable import MOST_MOVING, straight_fit
from sitegen.figures.options import FitFigure
from sitegen.figures.styles import Style
from sitegen.wording.numbers import percent, show

LOOKS = {
    "point": scene.POINT,
    "residual": scene.RESIDUAL,
    "handle": scene.HANDLE,
    "own": Look(Style(styles.INK, 2.2), "Your line"),
    "square": Look(styles.SQUARE, "Squared residual"),
    "best": Look(Style(styles.GREEN, 2.6, (8, 4)), "Least-squares line"),
}
MESSAGES = {
    "best": "The least-squares line has intercept {intercept} and slope {slope}.",
    "close": "Your sum is within {share} of the least possible.",
    "short": "Your sum is {extra} above the least possible.",
}


class Options(FitFigure):
    line: Line | None = None
    squares: bool = True


def draw(options: Options, context: FigureContext) -> Picture:
    model = straight_fit(options, context, MOST_MOVING)
    own = LineControls.of(model, options.line, 0, model.y.mean)
    points = Points.of(model)
    x, y, weights = points.x, points.y, points.weights
    frame = Frame(variable_axis(model.x, span(span(x))), variable_axis(model.y, span(span(y))))
    plot, heights = Scene(frame), own.at(x)
    if options.squares:
        # Square on the page, on the side away from the line. A weight stretches the width.
        sides = (y - heights) * (1 if own.given[1] < 0 else -1) * frame.x_per_y
        stretch = 1 if weights is None else weights / weights.mean()
        plot.boxes(x, y, x + sides * stretch, heights, *LOOKS["square"])
    plot.segments(x, y, x, heights, scene.RESIDUAL.style)
    plot.dots(x, y, scene.POINT, points.sizes)
    plot.line(*own.given, LOOKS["own"])
    handles = frame.x.along(9)[[1, -2]]
    if context.live:
        plot.handles(handles, own.at(handles))

    total = show(float(np.sum((y - heights) ** 2 * (1 if weights is None else weights))))
    name = "Sum of squares" if weights is None else "Weighted sum of squares"
    description = describe.sentences(
        describe.opening(model),
        f"The line to move starts at {own.equation}.",
        f"Its {name.lower()} is {total}." if context.reveal else "",
    )
    numbers = [
        Number("equation", "Your line", own.equation),
        Number("sum", name, total),
        Number("lowest", "Your lowest", total, on_paper=False),
    ]
    switches = [Switch("squares", "Squares", options.squares)]
    if context.reveal:
        numbers.append(Number("least", "Least possible", "?", on_paper=False))
        switches.append(Switch("best", "Reveal the best line"))
    return Live(
        kind="own-line",
        instruction="Drag the line or its handles to make the squares as small as you can.",
        keys=LINE_KEYS,
        plots=[(plot, description)],
        description=description,
        values=own.values(context.reveal),
        numbers=numbers,
        controls=[*own.sliders(), *switches],
        looks=LOOKS,
        messages=MESSAGES | {"close": MESSAGES["close"].format(share=percent(0.01))},
        notes=fit_notes(model, options.invented),
        data={"points": points.for_script(), "line": own.for_script(), "handles": handles.tolist()},
    ).figure(context)
