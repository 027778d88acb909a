"""An axis's numbers in the table's own units: a log is undone, and a date is a date."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from sitegen.figures.axes.axis import Axis
from sitegen.stats.arrays import Floats

# A page places a point to a tenth of a unit, on an axis of about 500.
_STEPS = 5000
_MOST_DIGITS = 250
_FIRST_YEAR, _LAST_YEAR = -30e9, 250e9  # in seconds: the years that have four digits


@dataclass(frozen=True)
class Units:
    axis: Axis
    # False keeps only the digits that the picture shows.
    exact: bool = True

    @property
    def scale(self) -> str:
        """Vega-Lite's name for it. What is drawn may lie a whole range beyond either end."""
        axis, reach = self.axis, self.axis.high - self.axis.low
        ends = np.array([axis.low - reach, axis.high + reach])
        if axis.log_base and not axis.standard:
            is_held = np.abs(ends).max() * math.log10(axis.log_base) < _MOST_DIGITS
            return "log" if is_held and reach > 1e-6 else "linear"
        if axis.dates and axis.dates.has_days:
            first, last = axis.dates.seconds(ends)
            return (
                "utc"
                if first > _FIRST_YEAR and last < _LAST_YEAR and last - first > 60
                else "linear"
            )
        return "linear"

    def places(self, values: Any) -> list[float]:
        """As a scale's domain or ticks take them: a date in milliseconds."""
        values, axis = np.asarray(values, dtype=float), self.axis
        if self.scale == "utc" and axis.dates:
            return list((axis.dates.seconds(values) * 1000).round().tolist())
        if self.scale == "log" and axis.log_base:
            return [float(f"{value:.13g}") for value in np.power(axis.log_base, values).tolist()]
        return list(values.tolist())

    def cells(self, values: Floats) -> list[Any]:
        """As rows hold them."""
        axis, scale = self.axis, self.scale
        step = (axis.high - axis.low) / _STEPS
        decimals = -math.floor(math.log10(step))
        if not self.exact and scale != "log" and abs(decimals) < 20:
            values = values.round(decimals)
        if scale == "utc":
            moments = np.array(self.places(values)).astype("datetime64[ms]")
            return list(np.datetime_as_string(moments, timezone="UTC").tolist())
        if scale == "log" and not self.exact:
            figures = max(2 - math.floor(math.log10(step * math.log(axis.log_base or 10))) - 1, 3)
            return [float(f"{value:.{figures}g}") for value in self.places(values)]
        return self.places(values)
