"""A plot with a slot for each cell. Slots go across, or down if their names would not fit."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from sitegen.figures import styles
from sitegen.figures.axes.axis import Axis
from sitegen.figures.axes.frame import FULL, Frame
from sitegen.figures.axes.lettering import printable, shorten
from sitegen.figures.axes.ticks import Ticks
from sitegen.figures.drawing.plot import Plot
from sitegen.figures.fits.cells import Cells, keys_of
from sitegen.figures.fits.variables import variable_axis
from sitegen.figures.styles import Style
from sitegen.stats.arrays import Floats, Mask

_LINE, _PART = 24, 12
_WIDEST = 90
_GOLDEN = (math.sqrt(5) - 1) / 2


@dataclass(frozen=True, eq=False)
class Slots:
    cells: Cells
    plot: Plot
    is_turned: bool
    # How much of a category's room its cells share.
    filled: float

    @classmethod
    def of(cls, cells: Cells, amounts: Axis, filled: float = 0.8) -> Slots:
        names, parts = cells.by.levels, cells.shape[1]
        frame = Frame(variable_axis(cells.by), amounts, FULL)
        if not cells.by.label:
            axis = Axis(-0.5, 0.5, chosen_ticks=Ticks([], []))
            return cls(cells, Plot(Frame(amounts, axis, FULL.with_plot_height(110))), True, filled)
        if frame.x_ticks.labels == list(map(printable, names)):
            return cls(cells, Plot(frame), False, filled)
        labels = [shorten(name, 0.4 * FULL.width, FULL.text) for name in names]
        ticks = Ticks([float(-place) for place in range(len(names))], labels)
        axis = Axis(0.5 - len(names), 0.5, frame.x.title, chosen_ticks=ticks)
        height = max(FULL.plot_height, len(names) * max(_LINE, _PART * parts))
        return cls(cells, Plot(Frame(amounts, axis, FULL.with_plot_height(height))), True, filled)

    @cached_property
    def width(self) -> float:
        """Of a slot, where a category has 1."""
        frame, (levels, parts) = self.plot.frame, self.cells.shape
        each = (frame.height if self.is_turned else frame.width) / levels
        return min(self.filled / parts, _WIDEST / each)

    @cached_property
    def middles(self) -> Floats:
        levels, parts = self.cells.shape
        offsets = (np.arange(parts) - (parts - 1) / 2) * self.width
        return np.asarray(np.add.outer(np.arange(levels), offsets).ravel(), dtype=float)

    def parts(self) -> list[tuple[Mask, Style, str]]:
        """For each part of the split: its cells, the look of its points, and its legend entry."""
        names = keys_of(self.cells.split)
        own = np.arange(len(self.middles)) % len(names)
        return [(own == k, styles.GROUPS[k], name) for k, name in enumerate(names)]

    def at(self, place: ArrayLike, amount: ArrayLike) -> tuple[Floats, Floats]:
        """As the plot's x and y."""
        place, amount = np.asarray(place, dtype=float), np.asarray(amount, dtype=float)
        return (amount, 0.0 - place) if self.is_turned else (place, amount)

    def between(
        self, place: ArrayLike, amount: ArrayLike, place2: ArrayLike, amount2: ArrayLike
    ) -> tuple[Floats, Floats, Floats, Floats]:
        return *self.at(place, amount), *self.at(place2, amount2)

    def zero_line(self) -> None:
        (self.plot.upright if self.is_turned else self.plot.level)(0, styles.REFERENCE)

    def scatter(self, values: Floats, chosen: Mask, opacity: float) -> None:
        """Rows spread across their slots by rank, so that their order in the file plays no part."""
        cells, spread = self.cells, list[list[Floats]]()
        for cell, rows in cells.rows():
            own = np.sort(values[rows[chosen[rows]]])
            jitter = (np.arange(len(own)) * _GOLDEN + 0.5) % 1 - 0.5
            places = self.middles[cell] + 0.6 * self.width * jitter
            spread.append([places, own, np.full(len(own), cell)])
        places, amounts, owners = map(np.concatenate, zip(*spread, strict=True))
        for mine, style, _ in self.parts():
            if (inside := mine[owners.astype(np.intp)]).any():
                look = replace(style, opacity=opacity, radius=3.2)
                self.plot.cloud(*self.at(places[inside], amounts[inside]), look, among=len(places))
