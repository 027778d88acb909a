"""Lines from many draws, beside a histogram of their slopes.

The twin in the browser is templates/scripts/live/12-pile.js.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from sitegen.figures import styles
from sitegen.figures.axes.axis import Axis, span
from sitegen.figures.axes.frame import Frame
from sitegen.figures.fits.variables import variable_axis
from sitegen.figures.live import scene
from sitegen.figures.live.points import Points
from sitegen.figures.live.scene import HALF, Look, Scene
from sitegen.figures.styles import Style
from sitegen.stats.arrays import Floats

MOST_LINES = 60
MOST_BARS = 40

# In the order of the legend.
LOOKS = {
    "outside": scene.OUTSIDE,
    "bar": Look(styles.BAR),
    "drawn": Look(styles.POINT),
    "latest": Look(Style(styles.ORANGE, 2.6), "Its line"),
    "earlier": Look(Style(styles.ORANGE, 0.8, opacity=0.4), "Earlier lines"),
    "old": scene.OLD,
}


def lines_over_points(
    points: Points, lines: Sequence[tuple[float, float]], looks: Mapping[str, Look]
) -> Scene:
    """The fit's points and line, and the last few of `lines`. The kind adds its latest points."""
    model = points.model
    x, y = points.x, points.y
    plot = Scene(Frame(variable_axis(model.x, x), variable_axis(model.y, y), HALF))
    plot.dots(x, y, looks["outside"], points.sizes)
    plot.key(*looks["outside"])
    plot.key(*looks["drawn"])
    for line in lines[-MOST_LINES:-1]:
        plot.line(*line, looks["earlier"])
    plot.line(model.intercept, model.slope, looks["old"])
    plot.line(*lines[-1], looks["latest"])
    return plot


def counts_in(edges: Floats, slopes: Floats) -> Floats:
    return np.histogram(slopes, edges)[0].astype(float)


def histogram(
    edges: Floats, slopes: Floats, real: float, counted: str, looks: Mapping[str, Look], room: float
) -> Scene:
    """`room` is the height of its axis, as a multiple of the tallest bar."""
    counts = counts_in(edges, slopes)
    tall = Axis(*span([max(room * counts.max(), 5)], from_zero=True), counted, whole_numbers=True)
    plot = Scene(Frame(Axis(float(edges[0]), float(edges[-1]), "Slope"), tall, HALF))
    plot.bars(edges, counts, looks["bar"].style)
    plot.upright(real, *looks["old"])
    plot.upright(slopes[-1], *looks["latest"])
    return plot
