"""The numbers that the plots beside a verdict show, so that its sentence can agree with them."""

from typing import TYPE_CHECKING

import numpy as np

from sitegen.analysis.variables import Variable
from sitegen.stats import arrays
from sitegen.stats.arrays import Floats, Positions
from sitegen.stats.distributions import t_multiplier
from sitegen.stats.slices import Slices, equal_count_edges, slices

if TYPE_CHECKING:
    from sitegen.analysis.data_model import DataModel

# Slices look unequal when one's SD is this many times another's, and chance would seldom do it.
_PLAIN_RATIO = 2
_SELDOM = 0.05
_LEAST_NEIGHBOURS = 6


def spread_slices(
    model: DataModel, along: Variable, x: Floats, count: int | None = None
) -> tuple[Floats, Slices]:
    """The spread plot's edges, and its slices of the weighted residuals."""
    if along.levels:
        edges = np.arange(-0.5, len(along.levels), dtype=np.float64)
    else:
        edges = equal_count_edges(x, count or int(np.clip(model.n // 15, 2, 8)))
    found = slices(x, model.rows.weighted_residual, edges, sample_sd=model.y.sample_sd)
    # Equal residuals differ by rounding.
    found.sd_y[found.sd_y < 1e-12 * np.abs(found.mean_y)] = 0
    # A lone point has no spread to show.
    return edges, Slices(*(column[found.n > 1] for column in vars(found).values()))


def look_unequal(found: Slices) -> bool:
    if len(found.n) < 2:
        return False
    narrow, wide = found.sd_y.argmin(), found.sd_y.argmax()
    chance = float(np.sqrt(np.sum(0.5 / (found.n[[narrow, wide]] - 1))))
    return bool(found.sd_y[wide] > found.sd_y[narrow] * max(_PLAIN_RATIO, np.exp(3 * chance)))


def furthest_out(model: DataModel, but: Positions) -> int | None:
    """The row highest or lowest on the leverage plot, if Bonferroni's test would flag it."""
    sizes = np.nan_to_num(np.abs(model.rows.studentised))
    sizes[model.sample.whole_rows(but)] = 0
    limit = t_multiplier(1 - _SELDOM / model.n, max(model.df_residual - 1, 1))
    if sizes.max() <= limit:
        return None
    return min(np.flatnonzero(sizes == sizes.max())[:100].tolist(), key=model.row_name)


def beside(model: DataModel, position: int, x: Floats, but: Positions) -> tuple[float, float]:
    """The mean and SD of the weighted residuals nearest in x, as shares of the others' rms."""
    others = np.delete(np.arange(model.n), model.sample.whole_rows(np.append(but, position)))
    gaps, residuals = np.abs(x[others] - x[position]), model.rows.weighted_residual[others]
    count = min(max(_LEAST_NEIGHBOURS, round(model.n**0.5)), len(gaps) - 1)
    near = residuals[gaps <= np.partition(gaps, count)[count]] / (arrays.rms(residuals) or 1)
    return arrays.mean(near), arrays.sd(near)
