"""A slope and an intercept for a student to set, by slider or by typing."""

import math
from dataclasses import dataclass

from sitegen.analysis.data_model import DataModel
from sitegen.figures.axes.ticks import round_steps
from sitegen.figures.figure import Values
from sitegen.figures.fits.values import Field, data_fields, tabulate
from sitegen.figures.live.controls import Box, Slider
from sitegen.problems import SitegenError, in_option
from sitegen.stats.arrays import Floats
from sitegen.wording.numbers import MINUS, exact, rounded

Line = tuple[float, float]

# A line this close to the best one, as a share of the scatter, looks the same.
_TOLERANCE = 0.05
# Where zero is further than this many SDs from the data, the slope alone would throw the line
# off the chart, so its slider turns the line about the average x.
_FAR_FROM_ZERO = 3
_WILDEST = 1e9


@dataclass(frozen=True)
class LineControls:
    model: DataModel
    given: Line

    @classmethod
    def of(cls, model: DataModel, typed: Line | None, slope: float, height: float) -> LineControls:
        """Start from the `typed` line, or else a round one with this height at the average x."""
        controls = cls(model, typed or (0, 0))
        if typed is None:
            slope = rounded(slope, decimals_of(controls._slope_step))
            intercept = rounded(height - slope * model.x.mean, decimals_of(controls._height_step))
            return cls(model, (intercept, slope))
        if any(abs(value) > most for value, most in zip(typed, controls._most, strict=True)):
            with in_option("line"):
                raise SitegenError("this line is too far from the points to draw.")
        return controls

    @property
    def tolerance(self) -> float:
        return _TOLERANCE * max(self.model.rms_error, _TOLERANCE * self._spread)

    @property
    def equation(self) -> str:
        intercept, slope = self.given
        return f"ŷ = {exact(intercept)} {MINUS if slope < 0 else '+'} {exact(abs(slope))}x"

    def at(self, x: Floats) -> Floats:
        return self.given[0] + self.given[1] * x

    def values(self, reveal: bool) -> Values:
        """Each row, and if it may be revealed its residual from this line."""
        model, fields = self.model, data_fields(self.model)
        if reveal:
            fields.append(Field("Residual", model.y.values - self.at(model.x.values)))
        return tabulate(model, fields)

    def sliders(self) -> list[Slider]:
        model, (intercept, slope) = self.model, self.given
        height = intercept + slope * self._pivot
        steep = 1.5 * self._spread / model.x.sd
        best_height = model.intercept + model.slope * self._pivot
        # Uneven, so that the middle of a slider does not give the answer away.
        slopes = min(slope, model.slope) - 0.6 * steep, max(slope, model.slope) + steep
        heights = (
            min(height, best_height) - 2 * self._spread,
            max(height, best_height) + 1.2 * self._spread,
        )
        return [
            typed_slider("tilt", "Slope", slope, slopes, self._slope_step, Box("slope", slope)),
            typed_slider(
                "height",
                "Intercept",
                height,
                heights,
                self._height_step,
                Box("intercept", intercept),
            ),
        ]

    def for_script(self) -> dict[str, object]:
        names = ("intercept", "slope")
        steps = self._height_step, self._slope_step
        return {
            "start": dict(zip(names, self.given, strict=True)),
            "decimals": dict(zip(names, map(decimals_of, steps), strict=True)),
            "most": dict(zip(names, self._most, strict=True)),
            "pivot": self._pivot,
        }

    @property
    def _spread(self) -> float:
        return float(self.model.y.sd or abs(self.model.y.mean) / 10 or 1)

    @property
    def _pivot(self) -> float:
        x = self.model.x
        return float(x.mean) if abs(x.mean) > _FAR_FROM_ZERO * x.sd else 0.0

    @property
    def _height_step(self) -> float:
        return float(next(round_steps(self.tolerance / 3)))

    @property
    def _slope_step(self) -> float:
        return float(next(round_steps(self.tolerance / 3 / self.model.x.sd)))

    @property
    def _most(self) -> Line:
        x, y = self.model.x, self.model.y
        slope = _WILDEST * self._spread / x.sd
        return abs(y.mean) + slope * (abs(x.mean) + x.sd), slope


def decimals_of(step: float) -> int:
    return -math.floor(math.log10(step))


def typed_slider(name: str, label: str, value: float, ends: Line, step: float, box: Box) -> Slider:
    low, high = (rounded(round(end / step) * step, decimals_of(step)) for end in ends)
    return Slider(name, label, value, low, high, step, exact(box.value), box, on_paper=False)
