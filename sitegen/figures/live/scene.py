"""A plot that a script goes on to redraw, and what the script must be told of it."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sitegen.figures import styles
from sitegen.figures.axes.axis import Axis
from sitegen.figures.axes.frame import Frame, Size
from sitegen.figures.axes.ticks import Ticks
from sitegen.figures.drawing import markers
from sitegen.figures.drawing.density import density, is_crowd
from sitegen.figures.drawing.plot import Plot
from sitegen.figures.styles import Style
from sitegen.stats.arrays import Floats, Mask, Positions

# For two charts side by side.
HALF = Size("chart chart-panel", 320, 275, 16, 0.9)


class Look(NamedTuple):
    """A style, with its words in the legend if it has any."""

    style: Style
    key: str = ""

    def for_script(self, marker_scale: float) -> dict[str, object]:
        shape, radius = self.style.shape, round(self.style.radius * marker_scale, 1)
        return {
            "fields": self.style.fields,
            "outline": shape and markers.outline(shape, radius),
        }


POINT = Look(styles.POINT)
# Large enough to invite a finger.
BOLD_POINT = Look(replace(styles.POINT, opacity=0.9, radius=5.5))
OUTSIDE = Look(replace(styles.POINT, fill=styles.MUTED, opacity=0.4, radius=2.6))
RESIDUAL = Look(styles.SEGMENT)
FIT = Look(styles.FIT, "Regression line")
KEPT = Look(styles.FIT, "Line for the points kept")
OLD = Look(Style(styles.INK, 1.6, (6, 4)), "Line for all the points")
REMOVED = Look(Style(styles.INK, 1.6, fill=styles.PAPER, shape="square", radius=5.4), "Removed")
HANDLE = Look(Style(styles.INK, 2, fill=styles.PAPER, shape="circle", radius=9.5))
STRIP = Look(Style(fill=styles.BLUE, opacity=0.1))
EDGE = Look(Style(styles.BLUE, 1.2))


class Scene(Plot):
    """Its twin in the browser is templates/scripts/live/04-plot.js."""

    def __init__(self, frame: Frame) -> None:
        super().__init__(frame)
        # How many of each layer's paths will never change.
        self._fixed: dict[str, int] = {}

    def shade(self, x: Floats, y: Floats) -> Positions:
        """Draw too many points as their density. Returns those that can be told apart."""
        if not is_crowd(len(x), self.frame):
            return np.arange(len(x))
        self.cloud(x, y)
        self.fix()
        return density(x, y, self.frame).apart

    def dots(
        self,
        x: Floats,
        y: Floats,
        look: Look,
        weights: Floats | None = None,
        keep: Mask | None = None,
    ) -> None:
        """The points that `keep` picks, at the size they have among them all, unless shaded."""
        if not self.crowded:
            self._singly(x if keep is None else np.where(keep, x, np.nan), y, look.style, weights)

    def line(self, intercept: float, slope: float, look: Look) -> None:
        ends = self.frame.x.along()
        self.curve(ends, intercept + slope * ends, *look)

    def handles(self, x: Floats, y: Floats) -> None:
        """Things to drag, which are left off paper and off a page without scripts."""
        style, shown = HANDLE.style, self.frame.holds(x, y)
        across, down = self.frame.across(x[shown]), self.frame.down(y[shown])
        path = markers.marker_path(across, down, style.shape, style.radius)
        self._canvas.merge("over", "needs-script", path, style)

    def fix(self) -> None:
        """The marks so far will never change, so the script need not know how to draw them."""
        self._fixed = {layer: len(paths) for layer, paths in self._canvas.paths.items()}

    def backdrop(self) -> dict[str, object]:
        """The fixed marks and the names. Ask once all else is drawn, since names avoid it."""
        canvas = self._canvas
        canvas.set_labels()
        paths = [
            {"layer": layer, "fields": fields, "kind": path["class"], "d": path["d"]}
            for layer, merged in canvas.paths.items()
            for place, (fields, path) in enumerate(zip(canvas.rows[layer], merged, strict=True))
            if place < self._fixed.get(layer, 0) or path["class"] == "leaders"
        ]
        return {"labels": canvas.rows["labels"], "paths": paths, "crowded": self.crowded}


def frame_for_script(frame: Frame) -> dict[str, object]:
    params = frame.params()
    sides = ("left", "top", "right", "bottom", "width", "height")
    return {
        **{side: getattr(frame, side) for side in sides},
        "text": frame.size.text,
        "markerScale": frame.size.marker_scale,
        "x": axis_for_script(frame.x, frame.x_ticks),
        "y": axis_for_script(frame.y, frame.y_ticks),
        "titles": params["titles"],
        "headings": params["headings"],
    }


def axis_for_script(axis: Axis, ticks: Ticks) -> dict[str, object]:
    return {
        "low": axis.low,
        "high": axis.high,
        "name": axis.title,
        "title": axis.title + ticks.remark,
        "ticks": ticks.values,
        "labels": ticks.labels,
    }
