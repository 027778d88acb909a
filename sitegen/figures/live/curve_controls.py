"""A logistic curve for a student to set: where it crosses a level, and how steep it is."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from sitegen.analysis.coefficients import ratio_figures
from sitegen.analysis.data_model import DataModel
from sitegen.figures.axes.axis import Axis
from sitegen.figures.axes.ticks import round_steps
from sitegen.figures.fits.variables import read_value
from sitegen.figures.live.controls import Box, Slider
from sitegen.figures.live.line_controls import decimals_of, typed_slider
from sitegen.problems import SitegenError, in_option
from sitegen.stats.arrays import Floats
from sitegen.wording.numbers import MINUS, as_shown, exact, rounded, show

_STEPS = 500
# In log odds across the whole chart.
_GENTLE, _STEEP, _ALMOST_A_STEP, _WILDEST = 2, 10, 100, 1e9
_GREATEST_POWER = 700


@dataclass(frozen=True)
class CurveControls:
    """Its twin in the browser is templates/scripts/live/11-curve-controls.js."""

    model: DataModel
    axis: Axis
    # The share of events in all the rows.
    share: float
    crossing: float = 0
    slope: float = 0

    def starting(self, crossing: str | None, slope: float | None) -> CurveControls:
        """From what is typed, or else a gentle curve that owes nothing to the best one."""
        place = rounded(self.axis.low + self._width / 4, decimals_of(self._crossing_step) - 1)
        if crossing is not None:
            with in_option("crossing"):
                place = float(read_value(crossing, self.model.x)[0])
                if not self.axis.holds(place):
                    raise SitegenError(f"{crossing} is off the chart. Give a place among the data.")
        if slope is None:
            slope = float(next(round_steps(_GENTLE / self._width)))
        if not abs(slope) <= _WILDEST / self._width:
            with in_option("slope"):
                raise SitegenError("this curve is too steep to draw.")
        return replace(self, crossing=place, slope=slope)

    @cached_property
    def level(self) -> float:
        """One half, unless the best curve is never there on the chart. Any best curve does pass
        through the share of events."""
        ends = self.model.rows.link_at([self.axis.along()])
        if self.model.overall.is_separated or ends[0] * ends[1] < 0:
            return 0.5
        rarer = as_shown(min(self.share, 1 - self.share), 2)
        return rarer if self.share < 0.5 else 1 - rarer

    @property
    def intercept(self) -> float:
        return self._level_link - self.slope * self.crossing

    @property
    def equation(self) -> str:
        return equation_of(exact(rounded(self.intercept, 3)), exact(self.slope))

    @property
    def ratio(self) -> str:
        return ratio_of(self.slope)

    def link_at(self, x: Floats) -> Floats:
        return self._level_link + self.slope * (x - self.crossing)

    def at(self, x: Floats) -> Floats:
        return self.model.rows.from_link(self.link_at(x))

    def places(self) -> Floats:
        """Enough to draw it smoothly, however steep it is."""
        bend = (np.linspace(-8, 8, 65) - self.intercept) / self.slope if self.slope else np.empty(0)
        return np.sort([*self.axis.along(61), *bend[self.axis.holds(bend)]])

    def handles(self) -> Floats:
        """One slides the curve, and one tilts it."""
        arm = self._width / max(4, abs(self.slope) * self._width / 1.5)
        is_room = self.crossing + arm <= self.axis.high
        return np.array([self.crossing, self.crossing + (arm if is_room else -arm)])

    def sliders(self) -> list[Slider]:
        axis, steepest = self.axis, self._steepest
        level = "one half" if self.level == 0.5 else exact(self.level)
        typed, rise = self._as_typed(self.crossing), Box("slope", self.slope)
        growth = axis.log_base and axis.log_base**self._crossing_step - 1
        place = Box("crossing", typed, float(next(round_steps(typed * growth))) if growth else None)
        across = (axis.low, axis.high), self._crossing_step
        up = (-steepest, steepest), self._slope_step
        sliders = (
            typed_slider("slide", f"Where it crosses {level}", self.crossing, *across, place),
            typed_slider("tilt", "Steepness", self.slope, *up, rise),
        )
        return [replace(slider, on_paper=True) for slider in sliders]

    def best_for_script(self) -> dict[str, object]:
        """The fit's own curve, and the nearest settings that are short enough to read."""
        intercept, slope = self.model.estimates
        place = (self._level_link - intercept) / slope if slope else self.crossing
        place = min(max(place, self.axis.low), self.axis.high)
        return {
            "curve": {"intercept": float(intercept), "slope": float(slope)},
            "crossing": rounded(place, decimals_of(self._crossing_step) + 1),
            "slope": as_shown(slope),
            "equation": equation_of(show(intercept), show(slope)),
            "ratio": ratio_of(slope),
        }

    def for_script(self) -> dict[str, object]:
        return {
            "start": {"crossing": self.crossing, "slope": self.slope},
            "level": self._level_link,
            "base": self.axis.log_base,
            "decimals": {
                "crossing": decimals_of(self._crossing_step),
                "slope": decimals_of(self._slope_step),
            },
            "steepest": self._steepest,
            "wildest": _WILDEST / self._width,
        }

    def _as_typed(self, place: float) -> float:
        base = self.axis.log_base
        return as_shown(base**place, 4) if base else place

    @property
    def _level_link(self) -> float:
        return math.log(self.level / (1 - self.level))

    @property
    def _width(self) -> float:
        return self.axis.high - self.axis.low

    @property
    def _steepest(self) -> float:
        """Round, and the same both ways, so that the slider does not give the answer away."""
        model = self.model
        best = _ALMOST_A_STEP / self._width if model.overall.is_separated else 1.5 * model.slope
        return float(next(round_steps(max(_STEEP / self._width, abs(best), abs(self.slope)))))

    @property
    def _crossing_step(self) -> float:
        return float(next(round_steps(self._width / _STEPS)))

    @property
    def _slope_step(self) -> float:
        return float(next(round_steps(2 * self._steepest / _STEPS)))


def equation_of(intercept: str, slope: str) -> str:
    sign = MINUS if slope.startswith(MINUS) else "+"
    return f"log odds = {intercept} {sign} {slope.removeprefix(MINUS)}x"


def ratio_of(slope: float) -> str:
    if abs(slope) >= _GREATEST_POWER:
        return f"exp({show(slope)})"
    return show(math.exp(slope), ratio_figures(math.exp(slope)))
