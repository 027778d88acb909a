"""Which rows lie far from the pattern of the others, measured by the scatter around them."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.special import stdtrit

from sitegen.stats.arrays import Floats, Positions, blocks
from sitegen.stats.verdicts.cells import Cells
from sitegen.stats.verdicts.refits import TIE, largest, most_outliers, suspect_limit

FAMILY_P = 0.01  # the chance that any row of a normal sample passes
MARGIN = 1.4  # SDs beyond the largest error that chance usually gives
CLEAR = 1.35  # times as far out as the next row, since a long tail is not a set of outliers
CLEAR_STEPS = 1.5  # and further than the next by this many steps of a coarse response
NOTABLE = 1.5  # rows inside the suspect limit by more than this factor cannot affect the verdict
MANY_ROWS = 1_000  # above this, a few degrees of freedom make no difference to the limit
HUGE = 2.0  # times the limit: so far out that it counts however many follow it


@dataclass(frozen=True)
class Yardstick:
    """For each cell, what a deviation is measured against."""

    sd: Floats
    least: Floats  # the SD is never taken as smaller than this
    kept: Floats  # the SD's multiplier for a row that the curve was fitted to
    left_out: Floats  # and for one that it was not
    step: float


@dataclass(frozen=True)
class Strays:
    suspects: Positions  # far enough to leave out of the next pass
    outliers: Positions  # furthest first
    furthest: float  # in SDs
    limit: float
    log_size_left_out: float


def outlier_limit(n: int, spare: Floats | float) -> Floats:
    """The SDs that a row must pass, when the SD itself rests on `spare` degrees of freedom."""
    bonferroni = -stdtrit(np.maximum(spare, 1), FAMILY_P / 2 / n)
    return np.asarray(np.maximum(bonferroni, math.sqrt(2 * math.log(n)) + MARGIN))


def find_strays(
    sizes: Floats,
    cells: Cells,
    yardstick: Yardstick,
    left_out: Positions,
    squares: float,
    spare: float,
) -> Strays:
    """`squares` sums the kept rows' squared deviations in SDs, with `spare` degrees of freedom."""
    n = len(sizes)
    # Where a floor holds the SD up, the rows show how much smaller it really is.
    actual = min(max(math.sqrt(squares / max(spare, 1)), 1e-9), 1.0)
    unit = np.maximum(yardstick.sd * actual, yardstick.least)
    notable = unit * yardstick.kept * suspect_limit(n) / NOTABLE
    far = [np.flatnonzero(sizes[b] > notable[cells.of_row[b]]) + b.start for b in blocks(n)]
    rows = np.union1d(np.concatenate(far), left_out)
    cell, is_out = cells.of_row[rows], np.isin(rows, left_out)
    size = sizes[rows] / np.where(is_out, yardstick.left_out[cell], yardstick.kept[cell])
    order = np.argsort(-size / unit[cell])
    rows, cell, is_out, size = rows[order], cell[order], is_out[order], size[order]
    distance, in_sds = size / unit[cell], size / yardstick.sd[cell]

    # Each row is measured by the scatter of the rows nearer in than itself.
    others = max(squares - float((in_sds[~is_out] ** 2).sum()), 0)
    nearer = others + _next(np.cumsum(in_sds[::-1] ** 2)[::-1])
    spare_at = spare + len(left_out) - np.arange(1.0, len(rows) + 1)
    scale = np.sqrt(nearer / np.maximum(spare_at, 1))
    z = size / np.maximum(yardstick.sd[cell] * scale, yardstick.least[cell])
    limit = outlier_limit(n, spare_at if n <= MANY_ROWS else spare)
    following = _next(distance)
    clear = np.maximum(CLEAR * following, following + CLEAR_STEPS * yardstick.step / unit[cell])
    huge = (z > HUGE * limit) & (distance > following * TIE)
    passes = (z > limit) & ((distance > clear) | huge) & (spare_at >= 2)
    found = int(np.flatnonzero(passes[: most_outliers(n)]).max(initial=-1)) + 1
    furthest = z[found - 1] * distance[0] / distance[found - 1] if found else z[:1].sum()
    return Strays(
        np.union1d(rows[largest(distance, suspect_limit(n), most_outliers(n))], rows[:found]),
        rows[:found],
        float(furthest),
        float(outlier_limit(n, spare)),
        float(np.log(np.maximum(sizes[left_out], yardstick.sd[cells.of_row[left_out]])).sum()),
    )


def _next(values: Floats) -> Floats:
    """Each value's successor, and 0 for the last."""
    return np.append(values, 0)[1:]
