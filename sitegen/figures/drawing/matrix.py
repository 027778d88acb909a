"""Plots in rows and columns that share their axes, and are shown as one chart."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate

from markupsafe import Markup

from sitegen.figures.axes.axis import Axis
from sitegen.figures.axes.frame import FULL, Frame, Size
from sitegen.figures.axes.lettering import text_width
from sitegen.figures.axes.ticks import Ticks
from sitegen.figures.drawing.picture import Picture
from sitegen.figures.figure import Figure
from sitegen.figures.vega.chart import Chart
from sitegen.figures.vega.spec import Spec

GAP = 10
# For more columns than a phone can show at once.
_WIDE = Size("chart chart-wide", 760, 760, 19)
_MOST_ON_A_PHONE = 4


@dataclass(frozen=True)
class Tile(Frame):
    """A square plot. Only those at the left and the bottom have room for labels."""

    side: int = 0
    is_lowest: bool = False

    @cached_property
    def left(self) -> int:
        return self.least_left

    @cached_property
    def right(self) -> int:
        return GAP

    @cached_property
    def top(self) -> int:
        return GAP

    @cached_property
    def bottom(self) -> int:
        return (self.line_height + 10) * self.is_lowest

    @cached_property
    def width(self) -> int:
        return self.side

    @cached_property
    def height(self) -> int:
        return self.side

    @cached_property
    def x_title(self) -> list[str]:
        return []

    @cached_property
    def y_title(self) -> list[str]:
        return []


def tiles(axes: Sequence[Axis]) -> list[list[Tile]]:
    """Each row has one of the axes as its y, and each column as its x."""
    count = len(axes)
    whole = FULL if count <= _MOST_ON_A_PHONE else _WIDE
    left, needed = 0, 1
    # The labels decide the margin, which decides how many labels fit.
    while needed > left:
        left = needed
        side = (whole.width - left) // count - GAP
        labelled = [_with_ticks(axis, side, whole.text) for axis in axes]
        needed = max(Frame(axis, axis, whole).left for axis in labelled)

    def tile(row: int, column: int) -> Tile:
        x, y, is_lowest = labelled[column], labelled[row], row == count - 1
        margin = 0 if column else left
        size = replace(whole, width=margin + side + GAP, marker_scale=0.8 if count < 4 else 0.7)
        x, y = x if is_lowest else _unlabelled(x), _unlabelled(y) if column else y
        return Tile(x, y, size, least_left=margin, side=side, is_lowest=is_lowest)

    return [[tile(row, column) for column in range(count)] for row in range(count)]


def _with_ticks(axis: Axis, side: int, text: int) -> Axis:
    """Two labels or more that keep off the next tile, on a longer axis if need be."""
    best = replace(axis, chosen_ticks=Ticks([], []))
    for spare in (0, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.6):
        more = spare * (axis.high - axis.low)
        wider = replace(axis, low=axis.low - more, high=axis.high + more)
        for closeness in (1, 1.5, 2, 3, 5):
            ticks = wider.ticks(side * closeness, text)
            clear, kept = 2 - GAP / 2, []
            for value, label in zip(ticks.values, ticks.labels, strict=True):
                at, half = float(wider.share(value)) * side, max(text_width(label, text), text) / 2
                if at - half >= clear and at + half <= side + GAP / 2 - 2:
                    clear = at + half + 0.4 * text
                    kept.append((value, label))
            found = Ticks([v for v, _ in kept], [label for _, label in kept], ticks.remark)
            if len(kept) > 1:
                return replace(wider, chosen_ticks=found)
            if kept and not best.ticks(side, text).values:
                best = replace(wider, chosen_ticks=found)
    return best


def _unlabelled(axis: Axis) -> Axis:
    ticks = axis.chosen_ticks
    return replace(axis, chosen_ticks=ticks and replace(ticks, labels=[""] * len(ticks.values)))


@dataclass(frozen=True, eq=False)
class Matrix(Picture):
    """Its panels are tiles, row by row."""

    across: int

    def spec(self, exact: bool = True) -> Spec:
        return super().spec(exact) | {"columns": self.across, "bounds": "flush", "spacing": GAP}

    def drawn(self, charts: Sequence[Chart] = ()) -> Figure:
        return super().drawn([self._joined(charts or self.charts())])

    def svg(self, charts: Sequence[Chart], description: str) -> str:
        return super().svg([self._joined(charts)], description)

    def _joined(self, charts: Sequence[Chart]) -> Chart:
        if len(charts) == 1:
            return charts[0]
        xs = [0, *accumulate(chart.width for chart in charts[: self.across])]
        ys = [0, *accumulate(chart.height for chart in charts[:: self.across])]
        drawing = Markup().join(
            Markup('<g transform="translate({},{})">{}</g>').format(
                xs[place % self.across], ys[place // self.across], chart.drawing
            )
            for place, chart in enumerate(charts)
        )
        return Chart(charts[0].css_class, xs[-1], ys[-1], drawing, self.description)
