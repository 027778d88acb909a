"""The slopes of a line when y is shuffled, or its rows are drawn again."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from sitegen.stats import arrays, stream
from sitegen.stats.arrays import EPSILON, Floats, Positions

_BLOCK = 1 << 16


@dataclass(frozen=True, eq=False)
class Slopes:
    # One that differs from the real slope only by rounding is made equal to it.
    drawn: Floats
    real: float
    # The stream's draws that were passed over, since they had one x throughout.
    skipped: Positions = field(default_factory=lambda: np.empty(0, dtype=np.intp))

    @property
    def numbers(self) -> Positions:
        """The stream's number for each draw."""
        return np.delete(np.arange(len(self.drawn) + len(self.skipped)), self.skipped)

    @property
    def as_steep(self) -> Floats:
        """Those at least as far from zero as the real one."""
        return self.drawn[np.abs(self.drawn) >= abs(self.real)]


def shuffled_slopes(x: Floats, y: Floats, draws: int, seed: int) -> Slopes:
    cloud = _Cloud(x, y)
    orders = (stream.shuffles(seed, block, len(x)) for block in _blocks(0, draws, len(x)))
    slopes = np.concatenate([cloud.slopes(cloud.dx, cloud.dy[order]) for order in orders])
    return Slopes(cloud.tidied(slopes), cloud.real)


def resampled_slopes(x: Floats, y: Floats, draws: int, seed: int) -> Slopes:
    """x must vary. A resample in which it does not has no slope, and another takes its place."""
    cloud, found, skipped = _Cloud(x, y), [], []
    start, wanted, rounding = 0, draws, 4 * EPSILON * arrays.largest(x)
    while wanted:
        blocks, start = _blocks(start, start + wanted, len(x)), start + wanted
        for block in blocks:
            rows = stream.resamples(seed, block, len(x))
            varies = np.ptp(cloud.x[rows], axis=1) > rounding
            rows = rows[varies]
            found.append(cloud.slopes(_centred(cloud.dx[rows]), _centred(cloud.dy[rows])))
            skipped.append(block[~varies])
            wanted -= len(rows)
    return Slopes(cloud.tidied(np.concatenate(found)), cloud.real, np.concatenate(skipped))


class _Cloud:
    """Sorted by x and then y, so that the order of a table's rows makes no difference."""

    def __init__(self, x: Floats, y: Floats) -> None:
        order = np.lexsort((y, x))
        self.x, y = x[order], y[order]
        self.dx, self.dy = (_centred(arrays.standard_units(values)) for values in (self.x, y))
        sd_x, sd_y = arrays.sd(self.x), arrays.sd(y)
        self._unit = sd_y / sd_x
        # Far from zero, a recorded decimal is itself rounded, which would break true ties.
        stored = arrays.largest(x) / sd_x * self._unit + arrays.largest(y) / sd_x
        self._noise = 1e-13 * self._unit + 2 * EPSILON * stored
        real = float(self.slopes(self.dx, self.dy))
        self.real = real if abs(real) > self._noise else 0.0

    def slopes(self, dx: Floats, dy: Floats) -> Floats:
        return np.asarray((dx * dy).sum(axis=-1) / (dx * dx).sum(axis=-1) * self._unit)

    def tidied(self, slopes: Floats) -> Floats:
        for exact in (0.0, -self.real, self.real):
            slopes[np.abs(slopes - exact) <= self._noise] = exact
        return slopes


def _centred(values: Floats) -> Floats:
    return np.asarray(values - values.mean(axis=-1, keepdims=True))


def _blocks(start: int, end: int, n: int) -> Iterator[Positions]:
    step = max(1, _BLOCK // n)
    return (np.arange(first, min(first + step, end)) for first in range(start, end, step))
