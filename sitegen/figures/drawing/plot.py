"""The things that can be put on a still chart."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from sitegen.figures import styles
from sitegen.figures.axes.frame import Frame
from sitegen.figures.axes.lettering import shorten
from sitegen.figures.drawing import markers
from sitegen.figures.drawing.assembly import Key, assemble
from sitegen.figures.drawing.canvas import Canvas
from sitegen.figures.drawing.clipping import cut_to_frame, finite_rows, near_frame
from sitegen.figures.drawing.density import density, is_crowd
from sitegen.figures.drawing.labels import Label
from sitegen.figures.figure import Figure, FigureContext, Values
from sitegen.figures.styles import Style
from sitegen.figures.vega.chart import Chart
from sitegen.stats.arrays import Floats
from sitegen.wording.words import count

# Points within one path do not darken where they overlap, so a cloud is dealt out among several.
_SHEETS = 4
_WEIGHT_SIZES = 6
_FEW = 60
_MANY_MARKS = 300
_HEAVIER = "carry more weight"
_SHADING = "Stronger shading means more points; those that stand apart are drawn singly."


class Plot:
    """Everything is given in the data's units. A `key` puts the thing in the legend."""

    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        self.legend: list[Key] = []
        self.notes: list[str] = []
        # How many points lie beyond the axes, and whether the rest are drawn as their density.
        self.hidden, self.crowded = 0, False
        self.has_points = False
        self._canvas = Canvas(frame)

    def cloud(
        self,
        x: Floats,
        y: Floats,
        style: Style = styles.POINT,
        weights: Floats | None = None,
        among: int = 0,
        larger: str = _HEAVIER,
    ) -> None:
        """Data points, or their density if they are many. `among` counts all the plot's points."""
        if is_crowd(max(len(x), among), self.frame):
            self._density(x, y, replace(style, radius=2.2 * self.frame.size.marker_scale))
        else:
            self._singly(x, y, style, weights, among, larger)

    def marks(self, x: ArrayLike, y: ArrayLike, style: Style, key: str = "") -> None:
        """Points that matter singly, drawn over everything else."""
        x, y = np.atleast_1d(x), np.atleast_1d(y)
        shown = self.frame.holds(x, y)
        across, down = self.frame.across(x[shown]), self.frame.down(y[shown])
        radius = round(style.radius * self.frame.size.marker_scale, 1)
        if len(across) > _MANY_MARKS:
            # Those that would be drawn almost on top of each other are drawn once.
            apart = max(radius, 6)
            spots = np.round(across / apart) * 4096 + np.round(down / apart)
            order = np.lexsort((down, across))
            kept = order[np.unique(spots[order], return_index=True)[1]]
            across, down = across[kept], down[kept]
        if len(across):
            path = markers.marker_path(across, down, style.shape, radius)
            self._canvas.merge("over", "marked", path, style)
            self._canvas.avoid(across, down)
            self.key(style, key)

    def segments(
        self,
        x: ArrayLike,
        y: ArrayLike,
        x2: ArrayLike,
        y2: ArrayLike,
        style: Style,
        on_top: bool = False,
    ) -> None:
        """Each is vertical or horizontal, and is cut off at the edge of the plot."""
        ends = cut_to_frame(self.frame, x, y, x2, y2)
        layer, name = ("over", "intervals") if on_top else ("under", "segments")
        self._canvas.merge(layer, name, markers.segment_path(*ends), style)
        if len(ends[0]) <= _MANY_MARKS:
            self._canvas.avoid(*(np.linspace(ends[k], ends[k + 2], 20).ravel() for k in (0, 1)))

    def boxes(
        self, x: ArrayLike, y: ArrayLike, x2: ArrayLike, y2: ArrayLike, style: Style, key: str = ""
    ) -> None:
        """Boxes that may overlap, each with its own outline."""
        path = markers.box_path(*cut_to_frame(self.frame, x, y, x2, y2))
        self._canvas.merge("under", "boxes", path, replace(style, stroke="none"))
        if style.width:
            self._canvas.merge("under", "edges", path, replace(style, fill="none", opacity=0.7))
        self.key(style, key)

    def bars(self, edges: Floats, heights: Floats, style: Style = styles.BAR) -> None:
        rows = finite_rows(edges[:-1], edges[1:], 0, heights)[heights > 0]
        self._canvas.add("bars", ("x", "x2", "y", "y2"), rows, style)

    def curve(self, x: ArrayLike, y: ArrayLike, style: Style, key: str = "") -> None:
        rows = near_frame(self.frame, finite_rows(x, y))
        if len(rows):
            self._canvas.add("lines", ("x", "y"), rows, style)
            steps, places = np.linspace(0, len(rows) - 1, 100), np.arange(len(rows))
            along, up = (np.interp(steps, places, column) for column in rows.T)
            self._canvas.avoid(self.frame.across(along), self.frame.down(up))
            self.key(style, key)

    def level(self, y: float, style: Style, key: str = "") -> None:
        if self.frame.y.holds(y):
            self.curve(self.frame.x.along(), y, style, key)

    def upright(self, x: float, style: Style, key: str = "") -> None:
        if self.frame.x.holds(x):
            self.curve(x, self.frame.y.along(), style, key)

    def steps(self, heights: Floats, style: Style, key: str = "") -> None:
        """A short level line for each category along the x axis."""
        places = np.arange(len(heights))
        ends = cut_to_frame(self.frame, places - 0.3, heights, places + 0.3, heights)
        self._canvas.merge("over", "steps", markers.segment_path(*ends), style)
        self.key(style, key)

    def band(
        self, x: ArrayLike, low: ArrayLike, high: ArrayLike, style: Style, key: str = ""
    ) -> None:
        self._canvas.add("bands", ("x", "y", "y2"), finite_rows(x, low, high), style)
        self.key(style, key)

    def name(
        self, x: Iterable[float], y: Iterable[float], names: Iterable[str], clearance: float = 5
    ) -> None:
        """Label points. Where there is not room for all, the earlier ones win."""
        frame, labels = self.frame, self._canvas.labels
        for a, b, text in zip(x, y, names, strict=True):
            label = Label(text, float(frame.across(a)), float(frame.down(b)), clearance=clearance)
            if text and frame.holds(a, b) and label not in labels:
                labels.append(label)

    def write(self, y: float, text: str) -> None:
        """A line of text across the plot, from its left edge."""
        text = shorten(text, self.frame.width - 8, self.frame.size.text)
        down = round(float(self.frame.down(y)), 1)
        self._canvas.rows["labels"].append({"text": text, "x": 6, "y": down, "align": "left"})

    def key(self, style: Style, text: str) -> None:
        if text:
            self.legend.append(Key(style, text))

    def chart(self, context: FigureContext, description: str, number: int = 1) -> Chart:
        return self._canvas.chart(context, description, number)

    def figure(
        self, context: FigureContext, description: str, values: Values | None = None, note: str = ""
    ) -> Figure:
        return figure_of(context, [(self, description)], description, values, [note])

    def _singly(
        self,
        x: Floats,
        y: Floats,
        style: Style,
        weights: Floats | None,
        among: int = 0,
        larger: str = _HEAVIER,
    ) -> None:
        crowd, scale = max(len(x), among), self.frame.size.marker_scale
        # A crowd needs smaller and fainter points than a handful does.
        thinning = float(np.interp(np.log10(crowd + 1), [1.5, 3.5], [1, 0.5]))
        fainter = round(style.opacity * thinning**0.7, 2)
        dots = replace(style, radius=round(style.radius * thinning * scale, 1), opacity=fainter)
        shown = self.frame.holds(x, y)
        self.hidden += int((~shown).sum())
        if weights is None or weights.min() == weights.max():
            self._points(x[shown], y[shown], dots)
        else:
            self._sized_points(x[shown], y[shown], weights[shown] / weights.max(), dots)
            self.notes.append(f"Larger points {larger}.")

    def _density(self, x: Floats, y: Floats, style: Style) -> None:
        found = density(x, y, self.frame)
        self.hidden += found.hidden
        self.crowded = self.has_points = True
        for shade in found.shades:
            self._canvas.merge("under", "density", shade, Style(fill=style.fill, opacity=0.22))
        self._points(x[found.apart], y[found.apart], style)
        if found.shades:
            self.notes.append(_SHADING)
        if len(found.heaps):
            x, y, share = found.heaps.T
            self._sized_points(x, y, share, replace(style, radius=4), least=0.55)
            self.notes.append("A larger point stands for more rows.")

    def _sized_points(
        self, x: Floats, y: Floats, share: Floats, style: Style, least: float = 0.3
    ) -> None:
        sizes = np.ceil(np.sqrt(share) * _WEIGHT_SIZES)
        for size in np.unique(sizes).tolist():
            radius = round(style.radius * (least + (2 - least) * size / _WEIGHT_SIZES), 1)
            self._points(x[sizes == size], y[sizes == size], replace(style, radius=radius), 1)

    def _points(self, x: Floats, y: Floats, style: Style, sheets: int = _SHEETS) -> None:
        self.has_points |= len(x) > 0
        across, down = self.frame.across(x), self.frame.down(y)
        self._canvas.avoid(across, down)
        order = np.lexsort((down.round(1), across.round(1)))
        # A line could hide one of a few points, and a crowd could hide the line.
        layer = "over" if sheets > 1 and len(x) <= _FEW and not self.crowded else "points"
        for sheet in range(min(sheets, len(order))):
            chosen = order[sheet::sheets]
            path = markers.marker_path(across[chosen], down[chosen], style.shape, style.radius)
            self._canvas.merge(layer, "dots" if style.shape == "dot" else "shapes", path, style)


def figure_of(
    context: FigureContext,
    panels: Sequence[tuple[Plot, str]],
    description: str,
    values: Values | None,
    notes: Iterable[str],
) -> Figure:
    """Each panel is a plot and its own description."""
    notes = [*notes, *(note for plot, _ in panels for note in plot.notes)]
    if hidden := sum(plot.hidden for plot, _ in panels):
        notes.append(f"The axes leave out {count(hidden, 'point')}.")
    return assemble(
        context,
        [plot.chart(context, said, number) for number, (plot, said) in enumerate(panels, 1)],
        description,
        legend=(key for plot, _ in panels for key in plot.legend),
        values=values,
        notes=notes,
    )
