"""A plot that a script goes on to redraw, and what the script must be told of it."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sitegen.figures import styles
from sitegen.figures.axes.axis import Axis
from sitegen.figures.axes.frame import Frame, Placed, Size
from sitegen.figures.axes.ticks import Ticks
from sitegen.figures.drawing.density import density, is_crowd
from sitegen.figures.drawing.plot import HEAVIER, Plot
from sitegen.figures.layer import Layer
from sitegen.figures.shapes import outline
from sitegen.figures.styles import Style
from sitegen.figures.vega import merging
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
            "outline": shape and outline(shape, radius),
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
        # How many of its layers will never change.
        self._fixed = 0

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
        larger: str = HEAVIER,
    ) -> None:
        """The points that `keep` picks, at the size they have among them all, unless shaded."""
        if not self.crowded:
            kept = x if keep is None else np.where(keep, x, np.nan)
            self._singly(kept, y, look.style, weights, larger=larger)

    def line(self, intercept: float, slope: float, look: Look) -> None:
        ends = self.frame.x.along()
        self.curve(ends, intercept + slope * ends, *look)

    def handles(self, x: Floats, y: Floats) -> None:
        """Things to drag, which are left off paper and off a page without scripts."""
        rows = np.column_stack([x, y])[self.frame.holds(x, y)]
        self._add(Layer("point", "over", rows, HANDLE.style, "needs-script"))

    def fix(self) -> None:
        """The marks so far will never change, so the script need not know how to draw them."""
        self._fixed = len(self._layers)

    def backdrop(self) -> dict[str, object]:
        """The fixed marks and the names. Ask once all else is drawn, since names avoid it."""
        self._place_labels()
        paths = [
            {"layer": layer.depth, "fields": layer.style.fields, "kind": name, "d": path}
            for place, layer in enumerate(self._layers)
            if layer.mark in merging.MERGED and (place < self._fixed or layer.name == "leaders")
            for name, path, _ in merging.merged_paths(layer, self.frame)
        ]
        labels = [Placed(each.text, each.x, each.y, each.align)._asdict() for each in self._placed]
        return {"labels": labels, "paths": paths, "crowded": self.crowded}


def frame_for_script(frame: Frame) -> dict[str, object]:
    sides = ("left", "top", "right", "bottom", "width", "height")
    return {
        **{side: getattr(frame, side) for side in sides},
        "text": frame.size.text,
        "markerScale": frame.size.marker_scale,
        "x": axis_for_script(frame.x, frame.x_ticks),
        "y": axis_for_script(frame.y, frame.y_ticks),
        "titles": [line._asdict() for line in frame.placed_titles],
        "headings": [line._asdict() for line in frame.placed_headings],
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
