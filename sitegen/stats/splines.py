"""Natural cubic splines, with the very columns of R's `ns`, so that coefficients agree too."""

import numpy as np
from scipy.interpolate import BSpline

from sitegen.stats.arrays import Floats


class NaturalSpline:
    """It bends at evenly spaced quantiles, and runs straight beyond the data."""

    def __init__(self, values: Floats, df: int) -> None:
        knots = np.quantile(values, np.linspace(0, 1, df + 1))
        self.has_tied_knots = bool((np.diff(knots) == 0).any())
        if self.has_tied_knots:
            return
        self._ends = knots[[0, -1]]
        padded = np.pad(knots, 3, "edge")
        pieces = np.eye(df + 3)[:, 1:]
        bends = BSpline(padded, pieces, 3)(self._ends, nu=2)
        unbent = np.linalg.qr(bends.T, mode="complete").Q[:, 2:]
        self._curves = BSpline(padded, pieces @ unbent, 3)

    def columns(self, values: Floats) -> list[Floats]:
        within = np.clip(values, *self._ends)
        heights = self._curves(within)
        if len(beyond := np.flatnonzero(within != values)):
            slopes = self._curves(within[beyond], nu=1)
            heights[beyond] += slopes * (values - within)[beyond, None]
        return list(np.ascontiguousarray(heights.T))
