"""A fit seen within groups of its rows: each group's own line, and what allowing for them gains."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from sitegen.stats import arrays, comparison, distributions
from sitegen.stats.arrays import Floats, Positions
from sitegen.stats.least_squares import LeastSquares
from sitegen.stats.probing import indicators

if TYPE_CHECKING:
    from sitegen.stats.reweighting import Reweighted

# Groups differ when allowing for them takes this share off the scatter, beyond doubt.
WORTHWHILE_GAIN = 0.1
BEYOND_DOUBT = 0.001
MOST_REFITTED = 50
_MOST_ROWS = 100_000


@dataclass(frozen=True)
class Grouped:
    """Arrays have an entry for each group."""

    sizes: Positions
    mean_residuals: Floats
    lines: Floats  # intercepts, slopes and correlations; NaN where a group has no line
    # The coefficients once each group has a level of its own; NaN for any that the levels absorb.
    within: Floats
    reversed: list[int]  # those that then clearly have the opposite sign
    is_allowed_for: bool  # the fit gives each group a level already
    gain: float  # the share by which the groups cut the scatter, or zero if they hardly do


class _Sums:
    """Weighted sums by group, for all groups in one pass."""

    def __init__(self, codes: Floats, weights: Floats | None) -> None:
        self.codes, self.weights = codes.astype(np.intp), weights
        self.n = np.bincount(self.codes)
        self.total = np.bincount(self.codes, weights)

    def of(self, values: Floats) -> Floats:
        weighted = values if self.weights is None else values * self.weights
        return np.asarray(np.bincount(self.codes, weighted), dtype=float)

    def centred(self, values: Floats) -> tuple[Floats, Floats]:
        """Each group's mean, and each row's distance from it, free of rounding noise."""
        start = np.zeros(len(self.n))
        start[self.codes] = values
        shifted = values - start[self.codes]
        means = self.of(shifted) / self.total
        return start + means, shifted - means[self.codes]


def within_groups(fit: LeastSquares, codes: Floats, own_lines: bool) -> Grouped:
    """`codes` run from 0, with none unused. `own_lines` suits a straight line with an intercept."""
    sums = _Sums(codes, fit.weights)
    count = len(sums.n)
    offsets, about_offsets = sums.centred(fit.residuals)
    offsets[np.abs(offsets) < 1e-9 * fit.rms_error] = 0.0
    levelled = _Levelled(fit, sums, offsets, float(sums.of(about_offsets**2).sum()))
    gains, turned = [_gain(fit, levelled.left, levelled.added)], levelled.reversed()
    lines = np.full((3, count), np.nan)

    if own_lines:
        (mean_x, dx), (mean_y, dy) = sums.centred(fit.x[0]), sums.centred(fit.y)
        xx, xy, yy = sums.of(dx * dx), sums.of(dx * dy), sums.of(dy * dy)
        with np.errstate(invalid="ignore", divide="ignore"):
            slopes = xy / xx
            r = np.clip(xy / np.sqrt(xx) / np.sqrt(yy), -1, 1)
            lines = np.array([mean_y - slopes * mean_x, slopes, r])
        if sums.n[slopes * fit.coefficients[1] < 0].sum() <= sums.n[xx > 0].sum() / 2:
            turned = []
        left = max(float(yy.sum() - np.nansum(slopes * xy)), 0.0)
        gains.append(_gain(fit, left, count + int(np.isfinite(slopes).sum()) - 2))
    elif count <= MOST_REFITTED:
        gains.append(_gain(fit, *_each_alone(fit, sums)))
    return Grouped(
        sums.n, offsets, lines, levelled.coefficients, turned, not levelled.added, max(gains)
    )


def by_likelihood(fit: Reweighted, codes: Floats) -> Grouped:
    """For a family. Its gain is the rms move of the link, and it has no lines."""
    from sitegen.stats.likelihood_probe import LikelihoodProbe

    sums = _Sums(codes, fit.events.weights)
    count, misses = len(sums.n), fit.events.rates - fit.family.mean(fit.fitted)
    within, gain, turned = np.full(fit.basis.width, np.nan), 0.0, []
    probe = LikelihoodProbe(fit, rows := arrays.spread_through(fit.n, _MOST_ROWS))
    is_allowed_for = False
    if 1 < count <= MOST_REFITTED:
        levels = indicators(codes[rows])
        is_allowed_for = probe.novelty(levels) < 1e-9
        if found := probe.adding(levels):
            gain = found.size * (found.p < BEYOND_DOUBT and found.size > probe.least_size)
            within = found.after
            turned = [
                k for k in fit.basis.slopes if found.t_after[k] * np.sign(found.before[k]) < -2
            ]
    lines = np.full((3, count), np.nan)
    return Grouped(
        sums.n, sums.of(misses) / sums.total, lines, within, turned, is_allowed_for, gain
    )


class _Levelled:
    """The fit with a level for each group, from its own orthonormal columns and their sums."""

    def __init__(self, fit: LeastSquares, sums: _Sums, offsets: Floats, about: float) -> None:
        self._fit, count, width = fit, len(sums.n), fit.basis.width
        totals = np.zeros((count, width))
        for rows in fit.blocks():
            root = 1.0 if fit.weights is None else np.sqrt(fit.weights[rows, None])
            np.add.at(totals, sums.codes[rows], fit.orthonormal(rows) * root)
        sizes, axes = np.linalg.eigh(np.eye(width) - totals.T @ (totals / sums.total[:, None]))
        varies = sizes > 1e-10
        root = axes[:, varies] / np.sqrt(sizes[varies])
        step = -root.T @ (totals.T @ offsets)
        self.left = max(about - float(step @ step), 0.0)
        self.added = count + int(varies.sum()) - width
        weights = fit.to_coefficients
        absorbed = np.hypot.reduce(weights @ axes[:, ~varies], axis=1, initial=0)
        is_known = absorbed <= 1e-6 * np.hypot.reduce(weights, axis=1, initial=0)
        self.coefficients = np.where(is_known, fit.coefficients + weights @ root @ step, np.nan)
        self._spread = np.hypot.reduce(weights @ root, axis=1, initial=0)

    def reversed(self) -> list[int]:
        """Slopes with the opposite sign, where the one within groups is not itself just chance."""
        fit = self._fit
        if (spare := fit.df_residual - self.added) < 1:
            return []
        margin = distributions.t_multiplier(0.95, spare) * math.sqrt(self.left / spare)
        return [
            at
            for at in fit.basis.slopes
            if self.coefficients[at] * fit.coefficients[at] < 0
            and abs(self.coefficients[at]) > margin * self._spread[at]
        ]


def _each_alone(fit: LeastSquares, sums: _Sums) -> tuple[float, int]:
    """The sum of squares that is left by a fit to each group, and how many terms those add."""
    left, added = 0.0, -fit.basis.width
    for rows in np.split(np.argsort(sums.codes, kind="stable"), np.cumsum(sums.n)[:-1]):
        level = np.ones(len(rows)) if fit.weights is None else np.sqrt(fit.weights[rows])
        columns = np.column_stack([fit.orthonormal(rows), level / np.linalg.norm(level)])
        misses = fit.weighted_residuals[rows]
        step, _, rank, _ = np.linalg.lstsq(columns, misses, rcond=1e-9)
        left, added = left + float(np.sum((misses - columns @ step) ** 2)), added + int(rank)
    return left, added


def _gain(fit: LeastSquares, left: float, added: int) -> float:
    spare = fit.df_residual - added
    if fit.is_exact or added < 1 or spare < 1:
        return 0.0
    chance = comparison.chance_of_gain(fit.sum_of_squares, left, added, spare)
    gain = 1 - math.sqrt(left / spare) / fit.residual_se
    return gain if gain > WORTHWHILE_GAIN and chance < BEYOND_DOUBT else 0.0
