"""Influence: leaving out one row, or one small group, visibly tilts the fit."""

import math
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from sitegen.stats.arrays import Floats, Positions, blocks
from sitegen.stats.least_squares import LeastSquares, Unfittable
from sitegen.stats.verdicts.findings import ROWS_TO_CLEAR, Finding, no_rows, without_evidence
from sitegen.stats.verdicts.refits import TIE, Refits, largest
from sitegen.stats.verdicts.remote import Remote

LEAST_TILT = 0.2  # rms over the other rows, in their residual SDs
CHANCE_TILT = 2.5  # over √n
CHANCE_MOVE = 5.5  # of one coefficient, in its SEs, over the root of the spare rows
MOST_MOVERS = 3
DOUBT = 0.8  # of the limit
ALONE = 0.9001  # the leverage at which a row outweighs all the others nine to one


def judge_influence(tilts: Tilts, remote: Sequence[Remote], outliers: Positions) -> Finding:
    """Try the strongest single rows, then the groups whose members could mask each other."""
    fit = tilts.fit
    singles = [np.array([row]) for row in _strongest(fit)]
    above = fit.residuals[outliers] > 0
    groups = [*(group.rows for group in remote), outliers, outliers[above], outliers[~above]]
    tried = [(tilts.strength(rows), rows) for rows in (*singles, *groups) if len(rows)]
    if len(outliers) and max(tilt for tilt, _ in tried) <= 1:
        # Outliers elsewhere widen the scatter that a tilt is measured by.
        masked = [*singles, *(group.rows for group in remote)]
        tried += [(tilts.strength(rows, given=outliers), rows) for rows in masked]
    most = max((tilt for tilt, _ in tried), default=0.0)
    if most > 1:
        rows = _fewest(tried, max(1, 0.6 * most))
        rows = rows[np.argsort(-_pull(fit, rows))]
        return Finding("found", size=tilts.of(rows), positions=rows)
    if alone := [group for group in remote if tilts.rests_on(group)]:
        rows = np.unique(np.concatenate([group.rows for group in alone]))
        return Finding("found", "alone", axis=alone[0].axis, positions=rows)
    if len(rows := _moving_a_coefficient(fit)):
        return Finding("found", "coefficient", tilts.of(rows), positions=rows)
    if most > DOUBT and fit.df_residual >= ROWS_TO_CLEAR:
        rows = _fewest(tried, 0.9 * most)
        return Finding("cannot_tell", "borderline", tilts.of(rows), doubtful=rows)
    return without_evidence(fit.df_residual)


def _moving_a_coefficient(fit: LeastSquares) -> Positions:
    """Among several slopes, a row can move one by over its SE and hardly tilt the whole fit."""
    slopes = [k for k in fit.basis.slopes if fit.basis.products[k][0].level is None]
    if len(fit.products) < 2 or not slopes or fit.df_residual < ROWS_TO_CLEAR:
        return no_rows()
    limit = max(1.0, (CHANCE_MOVE + math.log(len(slopes))) / math.sqrt(fit.df_residual))
    found, left = list[int](), np.arange(fit.n)
    with suppress(Unfittable):
        # One such row may hide the next.
        while len(found) < MOST_MOVERS and not fit.is_exact:
            leverage = np.where(fit.leverage < 1, fit.leverage, 0)
            sizes = np.nan_to_num(fit.studentised, posinf=1e9, neginf=-1e9) / np.sqrt(1 - leverage)
            rows = largest(np.abs(sizes) * np.sqrt(leverage), limit, 1000)
            mixing = fit.to_coefficients[slopes]
            mixing = mixing / np.abs(mixing).max(axis=1, keepdims=True)
            mixing /= np.linalg.norm(mixing, axis=1, keepdims=True)
            moves = np.abs(fit.orthonormal(rows) @ mixing.T * sizes[rows, None]).max(axis=1)
            if not (moves > limit).any():
                break
            worst = rows[moves * TIE >= moves.max()]
            found += left[worst].tolist()
            fit, left = fit.without(worst), np.delete(left, worst)
    return np.array(found, dtype=np.intp)


def _fewest(tried: Sequence[tuple[float, Positions]], enough: float) -> Positions:
    """The smallest group that tilts the fit by enough, with any that tie with it."""
    fewest = min(len(rows) for tilt, rows in tried if tilt > enough)
    rivals = [(tilt, rows) for tilt, rows in tried if len(rows) == fewest]
    best = max(tilt for tilt, _ in rivals)
    return np.unique(np.concatenate([rows for tilt, rows in rivals if tilt > 0.999 * best]))


def _pull(fit: LeastSquares, rows: Positions | slice) -> Floats:
    """In proportion to how far each row alone moves the fit over the others."""
    leverage = fit.leverage[rows]
    lever = np.maximum(leverage - fit.basis.intercept / fit.n, 0)
    return np.abs(fit.weighted_residuals[rows]) * np.sqrt(lever / np.maximum(1 - leverage, 1e-12))


def _strongest(fit: LeastSquares) -> Positions:
    top = max(float(_pull(fit, rows).max()) for rows in blocks(fit.n))
    rows = np.concatenate(
        [np.flatnonzero(_pull(fit, b) > top / 2) + b.start for b in blocks(fit.n)]
    )
    return rows[largest(_pull(fit, rows), 0, 6)]


class Tilts:
    def __init__(self, fit: LeastSquares, floor: float) -> None:
        self.fit, self.floor = fit, floor
        self.refits = Refits(fit, fit.weighted_residuals)

    def limit(self, rows: Positions) -> float:
        """Chance moves a fit more when it has many coefficients, or several rows to pull them."""
        fit = self.fit
        ways = min(len(rows), fit.basis.width - fit.basis.intercept)
        chance = (CHANCE_TILT + (ways - 1) / 2) * math.sqrt(fit.n) / (fit.df_residual + 2)
        return max(LEAST_TILT, chance)

    def strength(self, rows: Positions, given: Positions | None = None) -> float:
        """Above 1, the rows are influential."""
        return self.of(rows, given) / self.limit(rows)

    def of(self, rows: Positions, given: Positions | None = None) -> float:
        """How far the fit moves over the other rows, apart from rising or falling as a whole.

        Rows that are `given` are left out both before and after.
        """
        fit = self.fit
        before = np.zeros(fit.basis.width)
        if given is not None:
            before = self.refits.without(np.setdiff1d(given, rows)).shift
            rows = np.union1d(rows, given)
        if fit.df_residual - len(rows) < 2:
            return 0.0
        refit = self.refits.without(rows)
        shift = refit.shift - before
        moved = refit.gram @ shift
        squares = float(shift @ moved)
        if fit.basis.intercept and refit.gram[0, 0] > 0:
            squares -= float(moved[0] ** 2 / refit.gram[0, 0])
        return math.sqrt(max(squares, 0) / (fit.n - len(rows))) / self.scatter_without(rows)

    def scatter_without(self, rows: Positions) -> float:
        refit, theirs = self.refits.without(rows), self.fit.weighted_residuals[rows]
        total = self.fit.sum_of_squares
        left = total - float(theirs @ theirs + refit.shift @ refit.gram @ refit.shift)
        return max(math.sqrt(max(left, total * 1e-12) / (self.fit.n - len(rows))), self.floor)

    def rests_on(self, group: Remote) -> bool:
        """Whether the others say too little about a far-off place to confirm the row there."""
        fit, row = self.fit, group.rows
        if group.axis is None or len(row) > 1:
            return False
        leverage = float(fit.leverage[row[0]])
        if leverage < ALONE or self.refits.without(row).collapsed:
            return leverage >= ALONE
        doubt = self.scatter_without(row) * math.sqrt(leverage / (1 - leverage))
        root_weight = 1.0 if fit.weights is None else math.sqrt(fit.weights[row[0]])
        rise = abs(float(fit.y[row[0]] - np.median(fit.y))) * root_weight
        return rise < 5 * doubt
