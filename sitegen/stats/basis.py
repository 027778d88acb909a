"""The well-conditioned columns that a fit is solved in, and the way back to the user's units."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sitegen.stats import arrays
from sitegen.stats.arrays import Floats


@dataclass(frozen=True)
class Basis:
    """A column of ones if there is an intercept, then the powers of each standardised predictor."""

    intercept: bool
    degrees: tuple[int, ...]
    centres: tuple[float, ...]
    scales: tuple[float, ...]

    @classmethod
    def of(cls, x: Sequence[Floats], degrees: Sequence[int], intercept: bool) -> Basis:
        centres = tuple(arrays.mean(column) if intercept else 0.0 for column in x)
        spreads = (arrays.sd(column) if intercept else arrays.rms(column) for column in x)
        # Dividing by a power of two loses no digits.
        scales = tuple(2.0 ** math.frexp(spread)[1] for spread in spreads)
        return cls(intercept, tuple(degrees), centres, scales)

    @property
    def terms(self) -> list[tuple[int, int]]:
        """The predictor and power of each column after the intercept."""
        return [(k, power) for k, top in enumerate(self.degrees) for power in range(1, top + 1)]

    @property
    def width(self) -> int:
        return self.intercept + sum(self.degrees)

    def columns(self, x: Sequence[Floats], spare: int = 0) -> Floats:
        """The design matrix at `x`, with `spare` unfilled columns after it."""
        matrix = np.empty((len(x[0]), self.width + spare), order="F")
        matrix[:, 0] = 1.0
        for place, (k, power) in enumerate(self.terms, self.intercept):
            if power == 1:
                matrix[:, place] = (x[k] - self.centres[k]) / self.scales[k]
            else:
                matrix[:, place] = matrix[:, place - 1] * matrix[:, place - power + 1]
        return matrix

    def to_original(self) -> Floats:
        """The matrix that turns coefficients of these columns into those of plain powers of x."""
        matrix = np.zeros((self.width, self.width))
        matrix[0, 0] = 1.0
        for place, (k, power) in enumerate(self.terms, self.intercept):
            centre, scale = np.float64(self.centres[k]), np.float64(self.scales[k])
            for lower in range(not self.intercept, power + 1):
                share = math.comb(power, lower) * (-centre / scale) ** (power - lower)
                matrix[place - power + lower if lower else 0, place] = share / scale**lower
        return matrix
