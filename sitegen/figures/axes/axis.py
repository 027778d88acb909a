"""An axis: its range, its title and the ticks that fit along it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from sitegen.figures.axes.date_ticks import date_ticks
from sitegen.figures.axes.lettering import shorten, text_width
from sitegen.figures.axes.ticks import Ticks, log_ticks, number_ticks
from sitegen.stats.arrays import Floats, Mask

if TYPE_CHECKING:
    from sitegen.data.values.dates import DateScale

Range = tuple[float, float]

_PADDING = 0.05
_MOST_TICKS = 8


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    title: str = ""
    dates: DateScale | None = None
    # For an axis of logarithms to this base, which is labelled in the original units.
    log_base: float | None = None
    # The mean and SD, for an axis that is labelled in standard units.
    standard: tuple[float, float] | None = None
    # The names of the places 0, 1, 2 and so on.
    categories: tuple[str, ...] = ()
    whole_numbers: bool = False
    chosen_ticks: Ticks | None = None

    def share(self, values: ArrayLike) -> Floats:
        """0 at the low end and 1 at the high end."""
        shares: Floats = (np.asarray(values, dtype=float) - self.low) / (self.high - self.low)
        return shares

    def holds(self, values: ArrayLike) -> Mask:
        values = np.asarray(values)
        return (values >= self.low) & (values <= self.high)

    def along(self, count: int = 2) -> Floats:
        return np.linspace(self.low, self.high, count)

    def ticks(self, length: float, text_size: float, *, across: bool = True) -> Ticks:
        """The closest ticks whose labels stay clear of each other."""
        if self.chosen_ticks is not None:
            return self.chosen_ticks
        if self.categories:
            return self._category_ticks(length, text_size)
        ticks = Ticks([], [])
        for sparser in self._choices():
            if len(sparser.values) < 2 <= len(ticks.values):
                return Ticks(ticks.values[::2], ticks.labels[::2], ticks.remark)
            ticks = sparser
            rooms = [text_width(s, text_size) if across else text_size for s in ticks.labels]
            gaps = np.abs(np.diff(self.share(ticks.values))) * length
            needs = [(a + b) / 2 + 0.65 * text_size for a, b in pairwise(rooms)]
            if len(ticks.values) <= _MOST_TICKS and (gaps >= needs).all():
                break
        return ticks

    def _category_ticks(self, length: float, text_size: float) -> Ticks:
        each = length / (self.high - self.low)
        every = math.ceil(3.2 * text_size / each)
        places = [p for p in range(0, len(self.categories), every) if self.holds(p)]
        room = min(each * every, length / 2) - 0.4 * text_size
        labels = [shorten(self.categories[place], room, text_size) for place in places]
        return Ticks([float(place) for place in places], labels)

    def _choices(self) -> Iterator[Ticks]:
        if self.standard:
            mean, sd = self.standard
            for ticks in Axis((self.low - mean) / sd, (self.high - mean) / sd)._choices():
                yield replace(ticks, values=[mean + sd * z for z in ticks.values])
        if self.dates:
            yield from date_ticks(self.low, self.high, self.dates)
        if self.log_base:
            yield from log_ticks(self.low, self.high, self.log_base)
        step = (self.high - self.low) / _MOST_TICKS
        yield from number_ticks(self.low, self.high, max(step, self.whole_numbers))


def span(*columns: ArrayLike, symmetric: bool = False, from_zero: bool = False) -> Range:
    """A range with a little to spare around the finite values, even if they are all the same."""
    ends = [end for column in columns for end in _ends(np.asarray(column, dtype=float))] or [0.0]
    low, high = min(ends), max(ends)
    if symmetric:
        low, high = min(low, -high), max(high, -low)
    if from_zero:
        return 0.0, high * (1 + _PADDING) or 1.0
    size = max(abs(low), abs(high))
    spare = (high - low) * _PADDING if high - low > size * 1e-14 else size / 10 or 1.0
    return low - spare, high + spare


def _ends(values: Floats) -> list[float]:
    ends = [float(values.min()), float(values.max())] if values.size else []
    return ends if np.isfinite(ends).all() else _ends(values[np.isfinite(values)])
