"""Array types, and averages that may be weighted. SDs divide by n."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Positions = NDArray[np.intp]
Mask = NDArray[np.bool_]

EPSILON = float(np.finfo(np.float64).eps)
_STEPS = 1 << 13
_BLOCK = 1 << 16


def blocks(n: int) -> Iterator[slice]:
    """Runs of rows short enough that working arrays stay in the processor's cache."""
    return (slice(start, start + _BLOCK) for start in range(0, n, _BLOCK))


def spread_through(n: int, most: int) -> Positions:
    """Up to so many of n rows. Steps of the golden ratio fall in with no cycle of a file's."""
    if n <= most:
        return np.arange(n)
    picks = np.sort((np.arange(most) * (math.sqrt(5) - 1) / 2 % 1 * n).astype(np.intp))
    return picks[np.diff(picks, prepend=-1) > 0]


def largest(values: Floats) -> float:
    """The greatest size, without a temporary array."""
    return max(float(values.max()), -float(values.min()))


def places(edges: Floats, values: Floats) -> Positions:
    """How many of the sorted edges each finite value has reached, as `searchsorted` would say."""
    reach = float(edges[-1]) - float(edges[0]) if len(edges) else 0.0
    if len(values) < _STEPS or not 1e-300 < reach < 1e300:
        return np.searchsorted(edges, values, "right")

    def step_of(points: Floats) -> Positions:
        within = np.clip(points, edges[0] - reach / _STEPS, edges[-1] + reach / _STEPS)
        return np.asarray((within - edges[0]) * (_STEPS / reach) + 2, dtype=np.intp)

    # A search is slow on unsorted values. Only those in the same small step as an edge need one.
    edge_steps, steps = step_of(edges), step_of(values)
    holds = np.bincount(edge_steps, minlength=int(steps.max()) + 1)
    found = np.where(holds, -1, np.cumsum(holds))[steps]
    unsure = np.flatnonzero(found < 0)
    found[unsure] = np.searchsorted(edges, values[unsure], "right")
    return found


def tied_if_close(fitted: Floats) -> Floats:
    """Rows with the same predictors must share a fitted value, whatever the rounding."""
    middle, grain = (fitted.max() + fitted.min()) / 2, np.ptp(fitted) / 2**26 or 1.0
    tied: Floats = np.round((fitted - middle) / grain) * grain + middle
    return tied


def is_constant(values: Floats) -> bool:
    """Whether values differ by no more than rounding."""
    low, high = float(values.min()), float(values.max())
    return high - low <= 4 * EPSILON * max(high, -low)


def mean(values: Floats, weights: Floats | None = None) -> float:
    average = float(np.average(values, weights=weights))
    return 0.0 if abs(average) <= 8 * EPSILON * largest(values) else average


def rms(values: Floats, weights: Floats | None = None) -> float:
    return math.sqrt(_average_product(values, values, weights))


def sd(values: Floats, weights: Floats | None = None) -> float:
    return 0.0 if is_constant(values) else rms(values - mean(values, weights), weights)


def sd_factor(n: int, of_sample: bool) -> float:
    """Turns an SD that divides by n into one that divides by n − 1, if that is wanted."""
    return math.sqrt(n / (n - 1)) if of_sample and n > 1 else 1.0


def correlation(x: Floats, y: Floats, weights: Floats | None = None) -> float | None:
    """None where either is constant."""
    if is_constant(x) or is_constant(y):
        return None
    dx, dy = x - mean(x, weights), y - mean(y, weights)
    r = _average_product(dx, dy, weights) / rms(dx, weights) / rms(dy, weights)
    if abs(r) < 1e-14:
        return 0.0
    return math.copysign(1.0, r) if abs(r) > 1 - 4 * EPSILON else r


def standard_units(values: Floats, weights: Floats | None = None) -> Floats:
    """How many SDs each value is above the mean; all zero where there is no spread."""
    spread = sd(values, weights)
    return (values - mean(values, weights)) / spread if spread else np.zeros_like(values)


def skewness(values: Floats) -> float:
    z = standard_units(values)
    return _average_product(z * z, z, None)


def _average_product(a: Floats, b: Floats, weights: Floats | None) -> float:
    return float(a @ b / len(a) if weights is None else (a * weights) @ b / weights.sum())
