"""How alike the residuals are within groups of rows."""

import math
from dataclasses import dataclass

import numpy as np

from sitegen.stats import arrays, distributions
from sitegen.stats.arrays import Floats, Positions
from sitegen.stats.probing import Probe


@dataclass(frozen=True)
class Likeness:
    groups: int
    p: float
    # The intraclass correlation: that of two rows from one group.
    correlation: float
    # The correlation of each group's mean with that of the next in order.
    neighbours: float
    # How many others share the group of a typical row.
    companions: float


def likeness(scores: Floats, codes: Positions, trend: int = 0) -> Likeness | None:
    """A one-way F test. `trend` is the degree of a curve along the codes to allow for first."""
    sizes = np.bincount(codes)
    count, n = len(sizes), len(codes)
    means = np.bincount(codes, scores) / sizes
    between_df, within = count - 1 - trend, float(np.sum((scores - means[codes]) ** 2))
    if between_df < 1 or n - count < 5:
        return None
    places = np.cumsum(sizes) - sizes / 2
    curve = np.polynomial.Polynomial.fit(places, means, trend, w=np.sqrt(sizes))
    offsets = (means - curve(places)) * np.sqrt(sizes)
    between, within = float(offsets @ offsets) / between_df, within / (n - count)
    if not between:
        return None
    typical = (n - float(sizes @ sizes) / n) / (count - 1)
    chance = distributions.f_tail(between / within, between_df, n - count) if within else 0.0
    alike = (between - within) / (between + (typical - 1) * within)
    neighbours = arrays.correlation(offsets[1:], offsets[:-1]) or 0.0
    return Likeness(count, chance, alike, neighbours, float(sizes @ sizes) / n - 1)


def widening(probe: Probe, codes: Positions, usable: arrays.Mask, correlation: float) -> float:
    """The most by which clustering multiplies a slope's standard error, beyond robust ones.

    A line that has followed its clusters hides their pull, so Moulton's factor counts too.
    """
    fit = probe.fit
    shares = probe.q[usable] @ fit.to_coefficients[fit.basis.intercept :].T
    count = int(codes.max()) + 1

    def gathering(pulls: Floats) -> float:
        together = np.sum(totals(pulls, codes) ** 2, axis=0)
        return float(np.max(together / np.maximum(np.sum(pulls**2, axis=0), 1e-300)))

    seen = gathering(shares * probe.residuals[usable, None]) * count / (count - 1)
    return math.sqrt(max(seen, 1 + correlation * (gathering(shares) - 1)))


def totals(columns: Floats, codes: Positions, count: int = 0) -> Floats:
    """Each column's sum in each group."""
    return np.column_stack([np.bincount(codes, column, count) for column in columns.T])
