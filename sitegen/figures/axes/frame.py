"""A chart's axes and margins, and where a value falls within them."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sitegen.figures.axes.axis import Axis
from sitegen.figures.axes.lettering import text_width, wrap
from sitegen.figures.axes.ticks import Ticks


@dataclass(frozen=True)
class Size:
    """In the SVG's own units. The style sheet enlarges text on a narrow screen, up to `text`."""

    css_class: str
    width: int
    height: int
    text: int
    marker_scale: float = 1

    @property
    def plot_height(self) -> int:
        """What is left by the tick labels and a line for each axis title."""
        return self.height - 3 * (self.text + 1) - 22

    def with_plot_height(self, height: int) -> Size:
        return replace(self, height=self.height - self.plot_height + height)


FULL = Size("chart", 520, 360, 19)
SHORT = Size("chart", 520, 300, 19)
PANEL = Size("chart chart-panel", 320, 260, 16, 0.8)
MOST_PANELS = 12

TICK_GAP = 8


class Placed(NamedTuple):
    """A line of text, centred vertically on a place in the plotting area's units."""

    text: str
    x: float
    y: float
    align: str


@dataclass(frozen=True)
class Frame:
    """Margins are reserved for the largest text, so nothing clips at any width."""

    x: Axis
    y: Axis
    size: Size = FULL
    # Set above the y title, as on a lettered panel.
    heading: str = ""
    # To line up with a chart above or below.
    least_left: int = 0

    @property
    def line_height(self) -> int:
        return self.size.text + 1

    @cached_property
    def headings(self) -> list[str]:
        return self._lines(self.heading)

    @cached_property
    def x_title(self) -> list[str]:
        return self._lines(self.x.title, self.x_ticks.remark)

    @cached_property
    def y_title(self) -> list[str]:
        return self._lines(self.y.title, self.y_ticks.remark)

    @cached_property
    def y_ticks(self) -> Ticks:
        return self.y.ticks(self.height, self.size.text, across=False)

    @cached_property
    def x_ticks(self) -> Ticks:
        return self.x.ticks(self.size.width - self.left - self.size.text, self.size.text)

    @cached_property
    def left(self) -> int:
        widths = (text_width(label, self.size.text) for label in self.y_ticks.labels)
        return max(round(max([1.6 * self.size.text, *widths])) + TICK_GAP + 1, self.least_left)

    @cached_property
    def right(self) -> int:
        """Room for the half of the last label that reaches past the axis."""
        if not self.x_ticks.values:
            return 12
        beyond = (self.x.high - self.x_ticks.values[-1]) / (self.x.high - self.x.low)
        half = text_width(self.x_ticks.labels[-1], self.size.text) / 2
        return max(12, round(half - beyond * self.size.width / 2) + 1)

    @cached_property
    def top(self) -> int:
        return (len(self.headings) + len(self.y_title)) * self.line_height + 12

    @cached_property
    def bottom(self) -> int:
        return (1 + len(self.x_title)) * self.line_height + 10

    @cached_property
    def width(self) -> int:
        return self.size.width - self.left - self.right

    @cached_property
    def height(self) -> int:
        """Of the plotting area. A long title makes the chart taller and leaves this alone."""
        return self.size.plot_height

    @property
    def x_per_y(self) -> float:
        """The step in x that is as long on the page as a step of 1 in y."""
        return (self.x.high - self.x.low) / self.width * self.height / (self.y.high - self.y.low)

    def across(self, x: ArrayLike) -> NDArray[np.float64]:
        """From the left of the plotting area."""
        return self.x.share(x) * self.width

    def down(self, y: ArrayLike) -> NDArray[np.float64]:
        """From the top of the plotting area."""
        return (1 - self.y.share(y)) * self.height

    def holds(self, x: ArrayLike, y: ArrayLike) -> NDArray[np.bool_]:
        return self.x.holds(x) & self.y.holds(y)

    def values_at(self, places: ArrayLike, width: int) -> NDArray[np.float64]:
        """The reverse of `across` and `down`, for rows of `width` numbers that take turns."""
        pairs = np.asarray(places, dtype=float).reshape(-1, 2) / (self.width, self.height)
        x, y = self.x, self.y
        values = (x.low, y.high) + pairs * (x.high - x.low, y.low - y.high)
        return np.asarray(values.reshape(-1, width))

    @property
    def placed_headings(self) -> list[Placed]:
        return self._stacked(self.headings, 1 - self.left, self._first_line, "left")

    @property
    def placed_titles(self) -> list[Placed]:
        at = self.params()
        return [
            *self._stacked(self.y_title, at["y_title_x"], at["y_title_y"], "left"),
            *self._stacked(self.x_title, at["x_title_x"], self.height + at["x_title_y"], "center"),
        ]

    def params(self) -> dict[str, Any]:
        """What a chart's axes refer to. A title's place is counted from the start of its axis."""
        line = self.line_height
        widest = max((text_width(title, self.size.text) for title in self.x_title), default=0)
        return {
            "x_domain": [self.x.low, self.x.high],
            "y_domain": [self.y.low, self.y.high],
            "x_ticks": self.x_ticks.values,
            "y_ticks": self.y_ticks.values,
            "x_labels": self.x_ticks.labels,
            "y_labels": self.y_ticks.labels,
            "x_title": self.x_title,
            "y_title": self.y_title,
            "x_title_x": round(min(self.width / 2, self.width + self.right - widest / 2)),
            "x_title_y": round(1.5 * line + 7),
            "y_title_x": 1 - self.left,
            "y_title_y": self._first_line + line * len(self.headings),
        }

    @property
    def _first_line(self) -> int:
        return round(self.line_height / 2 + 1 - self.top)

    def _stacked(self, lines: list[str], x: int, y: int, align: str) -> list[Placed]:
        return [Placed(text, x, y + self.line_height * k, align) for k, text in enumerate(lines)]

    def _lines(self, text: str, remark: str = "") -> list[str]:
        """A title may be cut short. Its remark, without which the numbers are wrong, may not."""
        room, size = self.size.width - 8, self.size.text
        if not remark or text_width(text + remark, size) <= room:
            return wrap(text + remark, room, size) if text else []
        return [*wrap(text + ",", room, size), *wrap(remark.removeprefix(", "), room, size)]
