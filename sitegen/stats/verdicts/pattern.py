"""Trace the average and the scatter of the residuals along one axis, and the rows that stray.

Each of the three is estimated with the other two allowed for, so that one fault does not set off
the alarm for another.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from sitegen.stats.arrays import Floats, Positions, blocks
from sitegen.stats.verdicts.cells import Cells
from sitegen.stats.verdicts.findings import no_rows
from sitegen.stats.verdicts.mean_curve import MeanCurve, MeanCurves, term_cost
from sitegen.stats.verdicts.noise import Noise
from sitegen.stats.verdicts.spread_curve import SpreadCurve, SpreadCurves
from sitegen.stats.verdicts.strays import Strays, Yardstick, find_strays

MOST_PASSES = 6
SPARSE_ROWS = 50_000
# No smooth follows a curve perfectly, so scatter below this share of the bend is not resolved.
BEND_BLUR = 0.06
# It is least sure at the ends, where a curve may steepen faster than the rows can show.
END_BLUR = 0.2
END_SHARE = 0.03
# The scatter may widen abruptly, so a row is measured by the widest within this share of rows.
SPREAD_BLUR = 0.0613
# Where the scatter is narrow, an outlier must still be far off by this share of the usual scatter.
VISIBLE = 0.5


@dataclass(frozen=True)
class Level:
    """A curve as one short straight piece for each cell."""

    height: Floats
    slope: Floats
    centre: Floats

    def at(self, cells: Cells, rows: slice | Positions) -> Floats:
        cell = cells.of_row[rows].astype(np.intp)
        return self.height[cell] + self.slope[cell] * (cells.axis.values[rows] - self.centre[cell])


@dataclass(frozen=True)
class Pattern:
    cells: Cells
    mean: MeanCurve
    level: Level
    spread: SpreadCurve
    count: Floats  # rows in each cell, less those left out
    scatter: float  # their rms weighted deviation from the mean
    squares: float  # their sum of squared deviations, in local SDs
    bend: float  # the rms weighted distance of the mean from the model's own terms
    local_bend: float  # the same in local SDs
    # The same from the fit as drawn. `bend` is from one that gives wide scatter less say.
    miss: float
    left_out: Positions
    strays: Strays
    misses: Floats  # the signed weighted deviations of the outliers
    cost: float = 0.0  # of describing the data this way; lower is better


class Tracer:
    def __init__(self, means: MeanCurves, residuals: Floats, noise: Noise) -> None:
        """`residuals` are weighted."""
        self.cells, self.residuals, self.noise = means.cells, residuals, noise
        self.means, self.spreads = means, SpreadCurves(means.cells)

    def trace(self, suspects: Positions) -> Pattern:
        """A few odd rows may be outliers, or a bend, or wide scatter: keep the simpler story."""
        stories = [self._settle(self.refine(suspects, None))]
        if len(stories[0].left_out):
            stories.append(self._settle(self.refine(no_rows(), None)))
        best = min(stories, key=lambda story: story.cost)
        if best.mean.p < 1 and best.spread.terms > 1 and len(self.residuals) <= SPARSE_ROWS:
            # A curve can thread the few rows where the scatter is widest, and so hide it.
            stories.append(self._settle(self.refine(no_rows(), None, unbent=True)))
        return min(stories, key=lambda story: story.cost)

    def _settle(self, pattern: Pattern) -> Pattern:
        for done in range(1, MOST_PASSES):
            suspects = pattern.strays.suspects
            plain = pattern.spread.terms == 1 and pattern.mean.p == 1
            if self._same(suspects, pattern.left_out) and (plain or done > 2):
                break
            pattern = self.refine(suspects, pattern)
        # Suspects that were not confirmed as outliers go back into the curves.
        strays, outliers = pattern.strays, np.sort(pattern.strays.outliers)
        if not self._same(outliers, pattern.left_out):
            uneven = pattern.spread.terms > 1
            pattern = self.refine(outliers, pattern)
            if uneven or pattern.spread.terms > 1:
                pattern = self.refine(outliers, pattern)
        misses = self._off(pattern.level, strays.outliers)
        cost = self._cost(pattern)
        return replace(pattern, left_out=outliers, strays=strays, misses=misses, cost=cost)

    def _same(self, rows: Positions, others: Positions) -> bool:
        """Among many rows, a few more or fewer barely move the curves."""
        return len(np.setxor1d(rows, others)) <= len(self.residuals) // 5_000

    def refine(self, left_out: Positions, last: Pattern | None, unbent: bool = False) -> Pattern:
        """One pass: the mean given the last spread, then the spread, then the strays."""
        cells, noise = self.cells, self.noise
        out = np.union1d(left_out, cells.aside)
        count = cells.count - np.bincount(cells.of_row[left_out], minlength=cells.size)
        n = float(count.sum())
        weight, centre, means, within = self._pool(last, out, count)
        precision = (last.spread.sd.min() / last.spread.sd) ** 2 if last else np.ones(cells.size)
        unresolved = n * noise.floor**2 * float(precision.min())
        mean = self.means.fit(
            centre,
            means,
            weight * precision,
            count,
            float(within @ precision) + unresolved,
            n,
            unbent,
        )
        bend = math.sqrt(float(weight @ mean.bend**2) / n)
        level = Level(mean.level, mean.slope(centre), centre)

        sizes = self._deviations(level)
        np.abs(sizes, out=sizes)
        sizes_out = sizes[left_out]
        sizes[out] = 0
        absolute, squared = cells.total(sizes), cells.total(sizes, power=2)
        sizes[left_out] = sizes_out
        row_weight = np.where(count > 0, weight / np.maximum(count, 1), weight.sum() / n)
        leverage = mean.variance * precision * row_weight
        shrink = np.sqrt(np.maximum(1 - leverage, 0.02))
        floor = max(noise.floor, BEND_BLUR * bend)
        blur, sharp = self._blur(mean)
        spread = self.spreads.fit(
            count * sharp, absolute / shrink * sharp, squared / shrink**2 * sharp, floor
        )
        scatter = math.sqrt(float(squared.sum()) / max(n - mean.terms, 1))
        least = np.maximum(
            np.hypot(floor, blur * np.sqrt(row_weight)), max(noise.step / 2, VISIBLE * scatter)
        )
        if spread.terms > 2 and not cells.axis.nominal:
            nearby = np.abs(cells.rank[:, None] - cells.rank) < SPREAD_BLUR
            least = np.maximum(least, (nearby * spread.sd).max(axis=1))
        yardstick = Yardstick(spread.sd, least, shrink, np.sqrt(1 + leverage), noise.step)
        squares = float(squared @ (sharp / spread.sd**2))
        spare = n - mean.terms - noise.other_terms
        strays = find_strays(sizes, cells, yardstick, left_out, squares, spare)
        misses = self._off(level, strays.outliers)
        local_bend = math.sqrt(float(weight @ (mean.bend / spread.sd) ** 2) / n)
        return Pattern(
            cells,
            mean,
            level,
            spread,
            count,
            scatter,
            squares,
            bend,
            local_bend,
            math.sqrt(float(weight @ mean.level**2) / n),
            left_out,
            strays,
            misses,
        )

    def _pool(
        self, last: Pattern | None, out: Positions, count: Floats
    ) -> tuple[Floats, Floats, Floats, Floats]:
        """Each cell's weight, mean place, mean residual, and sum of squares within it."""
        cells, root = self.cells, self.noise.root_weights
        kept = np.ones(len(self.residuals), bool)
        kept[out] = False
        sums = np.zeros((4, cells.size))
        for rows in blocks(len(kept)):
            cell = cells.of_row[rows].astype(np.intp)
            scale = kept[rows] * (1.0 if root is None else root[rows])
            place = (cells.axis.values[rows] - cells.centre[cell]) * scale
            off = self._off(last.level if last else None, rows) * kept[rows]
            pairs = ((scale, scale), (place, scale), (off, scale), (off, off))
            sums += [np.bincount(cell, a * b, cells.size) for a, b in pairs]
        weight = sums[0]
        centre, offset = sums[1:3] / np.where(count > 0, weight, 1)
        centre += cells.centre
        within = np.maximum(sums[3] - weight * offset**2, 0) * (count > 1)
        if last:
            offset += last.level.height + last.level.slope * (centre - last.level.centre)
        return weight, centre, offset, within

    def _off(self, level: Level | None, rows: slice | Positions) -> Floats:
        if level is None:
            return self.residuals[rows]
        root = self.noise.root_weights
        average = level.at(self.cells, rows)
        return self.residuals[rows] - (average if root is None else average * root[rows])

    def _deviations(self, level: Level) -> Floats:
        deviations = np.empty(len(self.residuals))
        for rows in blocks(len(deviations)):
            deviations[rows] = self._off(level, rows)
        return deviations

    def _blur(self, mean: MeanCurve) -> tuple[Floats, Floats]:
        """How far the curve itself may be off in each cell, and 0 where a step falls inside one."""
        cells = self.cells
        rows_beyond = np.minimum(cells.rank, 1 - cells.rank) * cells.count.sum()
        at_end = rows_beyond < max(1.9, END_SHARE * cells.count.sum() - 1e-6)
        blur = END_BLUR * np.abs(mean.bend) * at_end
        sharp = np.ones(cells.size)
        if mean.step_after is not None:
            beside = np.arange(mean.step_after, mean.step_after + 2)
            beside = beside[cells.width[beside] > 0]
            blur[beside], sharp[beside] = abs(mean.jump), 0
        return blur, sharp

    def _cost(self, pattern: Pattern) -> float:
        """Minus the log likelihood, with a price on each parameter and on each outlier."""
        n, kept = len(self.residuals), float(pattern.count.sum())
        terms = pattern.mean.terms + pattern.spread.terms
        scale = max(pattern.squares / max(kept - pattern.mean.terms, 1), 1e-6)
        cost = float(pattern.count @ np.log(pattern.spread.sd) + term_cost(terms, n) / 2)
        cost += kept * math.log(scale) / 2
        if not (strays := len(pattern.left_out)):
            return cost
        # Saying where they are is cheaper for neighbours, which probably share one cause.
        missing = self.cells.count - pattern.count
        hit = np.flatnonzero(missing)
        runs = 1 + np.count_nonzero(np.diff(hit) > 1)
        in_runs = 1.5 * runs * math.log(self.cells.size)
        in_runs += float(missing[hit] @ np.log(self.cells.count[hit] / missing[hit]))
        places = min(strays * (math.log(n / strays) + 1), in_runs + strays / 2)
        return cost + places + pattern.strays.log_size_left_out
