"""The things that can be put on a chart. Each becomes a layer of its Vega-Lite spec."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from sitegen.figures import styles
from sitegen.figures.axes.frame import Frame
from sitegen.figures.axes.lettering import shorten
from sitegen.figures.drawing.clipping import cut_to_frame, finite_rows, near_frame
from sitegen.figures.drawing.density import density, is_crowd
from sitegen.figures.drawing.labels import Label, place_labels
from sitegen.figures.drawing.picture import Picture, one_note
from sitegen.figures.figure import FigureContext, Values
from sitegen.figures.layer import DEPTHS, Key, Layer
from sitegen.figures.styles import Style
from sitegen.stats.arrays import Floats
from sitegen.wording.words import count

_SHEETS = 4
_WEIGHT_SIZES = 6
_FEW = 60
_MANY_MARKS = 300
_MOST_OBSTACLES = 20_000
HEAVIER = "carry more weight"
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
        self._layers: list[Layer] = []
        # Labels that wait for a place, those that have one, and where they should not go.
        self._waiting: list[Label] = []
        self._placed: list[Label] = []
        self._obstacles = [np.empty((0, 2))]

    def cloud(
        self,
        x: Floats,
        y: Floats,
        style: Style = styles.POINT,
        weights: Floats | None = None,
        among: int = 0,
        larger: str = HEAVIER,
    ) -> None:
        """Data points, or their density if they are many. `among` counts all the plot's points."""
        if is_crowd(max(len(x), among), self.frame):
            self._density(x, y, replace(style, radius=2.2 * self.frame.size.marker_scale))
        else:
            self._singly(x, y, style, weights, among, larger)

    def marks(self, x: ArrayLike, y: ArrayLike, style: Style, key: str = "") -> None:
        """Points that matter singly, drawn over everything else."""
        rows = finite_rows(x, y)
        rows = rows[self.frame.holds(*rows.T)]
        radius = round(style.radius * self.frame.size.marker_scale, 1)
        if len(rows) > _MANY_MARKS:
            # Those that would be drawn almost on top of each other are drawn once.
            across, down, apart = (
                self.frame.across(rows[:, 0]),
                self.frame.down(rows[:, 1]),
                max(radius, 6),
            )
            spots = np.round(across / apart) * 4096 + np.round(down / apart)
            order = np.lexsort((down, across))
            rows = rows[order[np.unique(spots[order], return_index=True)[1]]]
        if len(rows):
            self._add(Layer("point", "over", rows, replace(style, radius=radius), "marked"))
            self._avoid(*rows.T)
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
        depth, name = ("over", "intervals") if on_top else ("under", "segments")
        self._add(Layer("rule", depth, ends, style, name))
        if len(ends) <= _MANY_MARKS:
            self._avoid(*(np.linspace(ends[:, k], ends[:, k + 2], 20).ravel() for k in (0, 1)))

    def boxes(
        self, x: ArrayLike, y: ArrayLike, x2: ArrayLike, y2: ArrayLike, style: Style, key: str = ""
    ) -> None:
        """Boxes that may overlap, each with its own outline."""
        rows = cut_to_frame(self.frame, x, y, x2, y2)
        self._add(Layer("rect", "under", rows, replace(style, stroke="none"), "boxes"))
        if style.width:
            edge = replace(style, fill="none", opacity=0.7)
            self._add(Layer("rect", "under", rows, edge, "edges"))
        self.key(style, key)

    def bars(self, edges: Floats, heights: Floats, style: Style = styles.BAR) -> None:
        rows = finite_rows(edges[:-1], 0, edges[1:], heights)[heights > 0]
        self._add(Layer("bar", "bars", rows, style))

    def curve(self, x: ArrayLike, y: ArrayLike, style: Style, key: str = "") -> None:
        rows = near_frame(self.frame, finite_rows(x, y))
        if len(rows):
            steps, places = np.linspace(0, len(rows) - 1, 100), np.arange(len(rows))
            self._avoid(*(np.interp(steps, places, column) for column in rows.T))
            rows = np.column_stack([rows, places, np.zeros(len(rows))])
            # Lines of one look in a row are the series of one layer.
            last = self._layers[-1] if self._layers else None
            if last and last.mark == "line" and last.style == style:
                rows[:, 3] = self._layers.pop().rows[-1, 3] + 1
                rows = np.vstack([last.rows, rows])
            self._add(Layer("line", "lines", rows, style))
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
        self._add(Layer("rule", "over", ends, style, "steps"))
        self.key(style, key)

    def band(
        self, x: ArrayLike, low: ArrayLike, high: ArrayLike, style: Style, key: str = ""
    ) -> None:
        rows, axis = finite_rows(x, low, high), self.frame.y
        reach = axis.high - axis.low
        rows[:, 1:] = rows[:, 1:].clip(axis.low - reach, axis.high + reach)
        self._add(Layer("area", "bands", rows, style))
        self.key(style, key)

    def name(
        self, x: Iterable[float], y: Iterable[float], names: Iterable[str], clearance: float = 5
    ) -> None:
        """Label points. Where there is not room for all, the earlier ones win."""
        frame, labels = self.frame, self._waiting
        for a, b, text in zip(x, y, names, strict=True):
            label = Label(text, float(frame.across(a)), float(frame.down(b)), clearance=clearance)
            if text and frame.holds(a, b) and label not in labels:
                labels.append(label)

    def write(self, y: float, text: str) -> None:
        """A line of text across the plot, from its left edge."""
        text = shorten(text, self.frame.width - 8, self.frame.size.text)
        self._placed.append(Label(text, 6, round(float(self.frame.down(y)), 1)))

    def centre(self, lines: Sequence[str]) -> None:
        """Lines of text in the middle of the plot."""
        frame = self.frame
        for number, text in enumerate(lines):
            down = frame.height / 2 + frame.line_height * (number - (len(lines) - 1) / 2)
            self._placed.append(Label(text, frame.width / 2, down, "center"))

    def key(self, style: Style, text: str) -> None:
        if text:
            self.legend.append(Key(style, text))

    def layers(self) -> list[Layer]:
        """From the back to the front. The last is of text, even if it has none."""
        self._place_labels()
        headings = [Label(*each) for each in self.frame.placed_headings]
        texts = [self._lettering("labels", self._placed)]
        texts += [self._lettering("headings", headings)] * bool(headings)
        return [*sorted(self._layers, key=lambda layer: DEPTHS.index(layer.depth)), *texts]

    def figure(
        self, context: FigureContext, description: str, values: Values | None = None, note: str = ""
    ) -> Picture:
        return figure_of(context, [(self, description)], description, values, [note])

    def _add(self, layer: Layer) -> None:
        if len(layer.rows):
            self._layers.append(layer)

    def _avoid(self, x: Floats, y: Floats) -> None:
        """Labels will keep clear of these places if they can."""
        x, y = x[:_MOST_OBSTACLES], y[:_MOST_OBSTACLES]
        self._obstacles.append(np.column_stack([self.frame.across(x), self.frame.down(y)]))

    def _place_labels(self) -> None:
        """Clear of all that is drawn by now."""
        if not self._waiting:
            return
        placed = list(place_labels(self._waiting, np.vstack(self._obstacles), self.frame))
        self._waiting, self._placed = [], [*self._placed, *placed]
        leaders = self.frame.values_at([label.leader for label in placed if label.leader], 4)
        self._add(Layer("rule", "over", leaders, styles.LEADER, "leaders"))

    def _lettering(self, depth: str, labels: Sequence[Label]) -> Layer:
        rows = self.frame.values_at([(label.x, label.y) for label in labels], 2)
        return Layer(
            "text", depth, rows, Style(), texts=[(each.text, each.align) for each in labels]
        )

    def _singly(
        self,
        x: Floats,
        y: Floats,
        style: Style,
        weights: Floats | None,
        among: int = 0,
        larger: str = HEAVIER,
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
            faint = Style(fill=style.fill, opacity=0.22)
            self._add(Layer("rect", "under", self.frame.values_at(shade, 4), faint, "density"))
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
        self._avoid(x, y)
        # A line could hide one of a few points, and a crowd could hide the line.
        depth = "over" if sheets > 1 and len(x) <= _FEW and not self.crowded else "points"
        name = "dots" if style.shape == "dot" else "shapes"
        self._add(Layer("point", depth, np.column_stack([x, y]), style, name, sheets=sheets))


def figure_of(
    context: FigureContext,
    panels: Sequence[tuple[Plot, str]],
    description: str,
    values: Values | None,
    notes: Iterable[str],
) -> Picture:
    """Each panel is a plot and its own description."""
    notes = [*notes, *(note for plot, _ in panels for note in plot.notes)]
    if hidden := sum(plot.hidden for plot, _ in panels):
        notes.append(f"The axes leave out {count(hidden, 'point')}.")
    legend = list(dict.fromkeys(key for plot, _ in panels for key in plot.legend))
    return Picture(context, panels, legend, description, values, one_note(notes))
