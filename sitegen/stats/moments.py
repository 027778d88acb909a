"""What five summary numbers say about a cloud of points."""

import math
from dataclasses import dataclass

from sitegen.stats import arrays
from sitegen.stats.arrays import Floats


@dataclass(frozen=True)
class Moments:
    mean_x: float
    sd_x: float
    mean_y: float
    sd_y: float
    r: float | None

    @classmethod
    def of(cls, x: Floats, y: Floats, weights: Floats | None = None) -> Moments:
        return cls(
            arrays.mean(x, weights),
            arrays.sd(x, weights),
            arrays.mean(y, weights),
            arrays.sd(y, weights),
            arrays.correlation(x, y, weights),
        )

    @property
    def covariance(self) -> float:
        return (self.r or 0.0) * self.sd_x * self.sd_y

    @property
    def line(self) -> tuple[float, float]:
        """The intercept and slope of the regression line."""
        return self._through_means((self.r or 0.0) * self.sd_y / self.sd_x)

    @property
    def rms_error(self) -> float:
        return math.sqrt(1 - (self.r or 0.0) ** 2) * self.sd_y

    @property
    def swapped(self) -> Moments:
        return Moments(self.mean_y, self.sd_y, self.mean_x, self.sd_x, self.r)

    def _through_means(self, slope: float) -> tuple[float, float]:
        rise = slope * self.mean_x
        return 0.0 if math.isclose(rise, self.mean_y, rel_tol=1e-14) else self.mean_y - rise, slope
