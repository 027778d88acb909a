"""Pool the rows along one axis, so that curves cost the same to fit at any size.

Every rule here is its own mirror image and keeps tied values together, which is why a verdict
does not depend on the direction of an axis or on the order of the rows.
"""

from functools import cached_property

import numpy as np

from sitegen.stats.arrays import Floats, Positions, blocks, places
from sitegen.stats.verdicts.findings import Axis, no_rows

CUTS_EACH_SIDE = 48
# Odd digits keep round data off the even cuts, where rounding noise would decide.
CUT_OFFSET = 0.41421


class Cells:
    """About 200 slices of an axis, none of them wide and none of them crowded."""

    def __init__(self, axis: Axis, aside: Positions | None = None) -> None:
        self.axis = axis
        self.aside = no_rows() if aside is None else aside
        ordered = np.delete(axis.values, self.aside)
        ordered.sort()
        starts = _starts(ordered, axis.nominal)
        self.size = len(starts)
        self.count = np.diff(starts, append=len(ordered)).astype(np.float64)
        self.first, last = ordered[starts], ordered[np.append(starts[1:], len(ordered)) - 1]
        self.width = last - self.first
        self.centre = (self.first + last) / 2
        self.of_row = np.empty(len(axis.values), np.uint16)
        for rows in blocks(len(axis.values)):
            self.of_row[rows] = places(self.first[1:], axis.values[rows])

    def total(self, values: Floats, power: int = 1) -> Floats:
        sums = np.zeros(self.size)
        for rows in blocks(len(values)):
            sums += np.bincount(self.of_row[rows], values[rows] ** power, self.size)
        return sums

    def scaled(self, values: Floats) -> Floats:
        """Places on the axis, with the first cell at −1 and the last at 1."""
        low, high = self.centre[0], self.centre[-1]
        scaled: Floats = (values - (low + high) / 2) / ((high - low) / 2 or 1.0)
        return scaled

    @cached_property
    def rank(self) -> Floats:
        """The share of the rows below the middle of each cell."""
        share: Floats = (np.cumsum(self.count) - self.count / 2) / self.count.sum()
        return share


def _starts(ordered: Floats, nominal: bool) -> Positions:
    n = len(ordered)
    if nominal or n <= 2 * CUTS_EACH_SIDE:
        cuts = np.flatnonzero(np.diff(ordered)) + 1
    else:
        ranks = np.arange(1, CUTS_EACH_SIDE + 1) * (n // 2) // CUTS_EACH_SIDE
        middle, half = (ordered[0] + ordered[-1]) / 2, (ordered[-1] - ordered[0]) / 2
        even = (np.arange(CUTS_EACH_SIDE) + CUT_OFFSET) / CUTS_EACH_SIDE * half
        cuts = np.concatenate(
            [
                np.searchsorted(ordered, np.append(ordered[ranks], middle - even), "left"),
                np.searchsorted(ordered, np.append(ordered[n - 1 - ranks], middle + even), "right"),
            ]
        )
    return np.union1d([0], cuts[cuts < n])
