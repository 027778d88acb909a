"""The average of the residuals along an axis: the simplest curve that the data support."""

import math
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import fdtrc

from sitegen.stats.arrays import Floats
from sitegen.stats.verdicts.cells import Cells

# Knots join in mirrored pairs, at these shares of the cells from either end. Each curve then
# contains the one before, and a single QR decomposition fits them all.
KNOT_SHARES = (1 / 4, 1 / 8, 3 / 8, 1 / 16, 3 / 16, 5 / 16, 7 / 16, 1 / 32, 3 / 32, 1 / 64)
MOST_LEVELS = 12  # up to this many repeated values of x may each have a mean of their own
STEP_COST = 3  # in parameters: a height, and a place picked from many
PLAINLY_ABRUPT = 6  # how much better a step must score than a smooth rise to be called one
STEP_SIDE = 0.15  # fewer rows than this beyond a jump are a block of outliers


@dataclass(frozen=True)
class MeanCurve:
    """Arrays hold a value for each cell."""

    level: Floats
    variance: Floats  # of `level`, for noise of unit weight
    own: Floats  # the best that the model's own terms can do
    own_terms: int
    terms: int
    p: float = 1.0  # of doing so much better than `own` by chance
    step_after: int | None = None
    jump: float = 0.0

    @property
    def bend(self) -> Floats:
        return self.level - self.own

    def slope(self, centre: Floats) -> Floats:
        if len(centre) < 2:
            return np.zeros(len(centre))
        smooth = self.level.copy()
        if self.step_after is not None:
            smooth[self.step_after + 1 :] -= self.jump
        return np.asarray(np.gradient(smooth, centre))


def term_cost(terms: Floats | int, n: float) -> Floats:
    """The BIC penalty, made steeper where the terms would use up a small sample."""
    return np.asarray(terms * math.log(max(n, 8)) * n / np.maximum(n - terms, 0.5))


class MeanCurves:
    """The model's own terms, then one more power, then quadratic splines of ever more knots."""

    def __init__(self, cells: Cells, through_zero: bool = False) -> None:
        self.cells, self.through_zero = cells, through_zero
        self.degree = 0 if cells.axis.nominal else cells.axis.degree
        self.own_terms = self.degree + (not through_zero)
        shares = np.array([0.5, *(s for share in KNOT_SHARES for s in (share, 1 - share))])
        places = cells.scaled(cells.centre)
        self.knots = np.interp(shares * (cells.size - 1), np.arange(cells.size), places)
        # Each piece faces its nearer end, which keeps the columns far from collinear.
        self.facing = np.where(self.knots < 0, -1, 1)
        powers = self.degree + 2
        stops = [
            *range(self.own_terms, powers + 1),
            *range(powers + 1, powers + 1 + len(shares), 2),
        ]
        self.stops = np.array(stops[:1] if cells.axis.nominal else stops)

    def _columns(self, centre: Floats) -> Floats:
        t = self.cells.scaled(centre)
        powers = np.polynomial.chebyshev.chebvander(t, self.degree + 1)
        if self.through_zero:
            own = powers[:, : self.degree] * (centre / (np.abs(centre).max() or 1.0))[:, None]
            powers = np.column_stack([own, np.ones(len(t)), powers[:, -1]])
        return np.column_stack(
            [powers, np.maximum((t[:, None] - self.knots) * self.facing, 0) ** 2]
        )

    def fit(
        self,
        centre: Floats,
        means: Floats,
        weight: Floats,
        count: Floats,
        within: float,
        n: float,
        unbent: bool,
    ) -> MeanCurve:
        """`within` is the weighted sum of squares inside cells; `n` the rows free to vary."""
        filled = int(np.count_nonzero(weight))
        most = min(filled, max(self.own_terms + (n >= self.own_terms + 3), int(n / 3) + 1))
        root = np.sqrt(weight)
        basis = _orthonormal(self._columns(centre)[:, :most], root)
        stops = self.stops[self.stops <= basis.shape[1]]
        if not len(stops):
            stops = np.array([basis.shape[1]])
        coefficients = (means * weight) @ basis
        fits = (basis * coefficients) @ (np.arange(basis.shape[1])[:, None] < stops)
        misfit = means[:, None] - fits
        squares = within + weight @ misfit**2
        tiny = 1e-20 * squares[0] + 1e-300

        def score(sum_of_squares: Floats | float, terms: Floats | int) -> Floats:
            return np.asarray(n * np.log(np.maximum(sum_of_squares, tiny)) + term_cost(terms, n))

        def curve(index: int) -> MeanCurve:
            variance = (basis[:, : stops[index]] ** 2).sum(axis=1)
            return MeanCurve(
                fits[:, index], variance, fits[:, 0], self.own_terms, int(stops[index])
            )

        if unbent:
            return curve(0)
        scores = score(squares, stops)
        index = int(scores.argmin())
        options = [(float(scores[index]), float(squares[index]), curve(index))]
        if stops[-1] < filled <= min(n / 3, MOST_LEVELS) and not self.cells.width.any():
            variance = 1 / np.where(weight > 0, weight, weight.max() * 1e-6)
            level = np.where(weight > 0, means, fits[:, index])
            each_own = MeanCurve(level, variance, fits[:, 0], self.own_terms, filled)
            options.append((float(score(within, filled)), within, each_own))
        if not self.cells.axis.nominal and filled >= 8:
            for start in {0, index}:
                stepped = _with_step(
                    curve(start), basis[:, : stops[start]], misfit[:, start], weight, count
                )
                if stepped and stepped.terms < n - 3:
                    left = within + float(weight @ (means - stepped.level) ** 2)
                    options.append((float(score(left, stepped.terms)), left, stepped))
        _, left, best = min(options, key=lambda option: option[0])
        extra, spare = best.terms - int(stops[0]), n - best.terms
        if extra <= 0 or spare < 1:
            return best
        ratio = max(squares[0] - left, 0) / extra / (max(left, tiny) / spare)
        if best.step_after is not None:
            smooth = self._in_ranks(centre, means, weight, curve(0))
            missed = within + float(weight @ (means - smooth.level) ** 2)
            if score(missed, smooth.terms) < score(left, best.terms) + PLAINLY_ABRUPT:
                best = smooth
        return replace(best, p=float(fdtrc(extra, spare, ratio)))

    def _in_ranks(self, centre: Floats, means: Floats, weight: Floats, own: MeanCurve) -> MeanCurve:
        """Where x is skewed, a smooth rise among its crowded values looks like a step."""
        further = (2 * self.cells.rank[:, None] - 1) ** np.arange(STEP_COST, 0, -1)
        columns = np.column_stack([self._columns(centre)[:, : self.own_terms], further])
        basis = _orthonormal(columns, np.sqrt(weight))
        level, variance = basis @ ((means * weight) @ basis), (basis**2).sum(axis=1)
        return replace(own, level=level, variance=variance, terms=self.own_terms + STEP_COST)


def _orthonormal(columns: Floats, root: Floats) -> Floats:
    """Columns orthonormal under the weights, up to the first that adds nothing."""
    weighted = columns * root[:, None]
    r = np.asarray(np.linalg.qr(weighted, mode="r"))
    useless = np.abs(np.diagonal(r)) <= 1e-7 * np.linalg.norm(weighted, axis=0)
    kept = int(useless.argmax()) if useless.any() else len(useless)
    return np.asarray(columns[:, :kept] @ np.linalg.inv(r[:kept, :kept]))


def _with_step(
    curve: MeanCurve, basis: Floats, misfit: Floats, weight: Floats, count: Floats
) -> MeanCurve | None:
    """Add the one jump that helps most, trying every boundary between cells at once."""

    def above(values: Floats) -> Floats:
        return np.cumsum(values[::-1], axis=0)[::-1][1:]

    shared = above(basis * weight[:, None])
    new = above(weight) - (shared**2).sum(axis=1)
    side = np.minimum(above(count), count.sum() - above(count))
    allowed = (side >= max(6, STEP_SIDE * count.sum() - 1e-6)) & (new > 1e-7 * weight.sum())
    if not allowed.any():
        return None
    pull = above(weight * misfit)
    after = int(np.where(allowed, pull**2 / np.where(allowed, new, 1), -1).argmax())
    column = (np.arange(len(weight)) > after) - basis @ shared[after]
    jump = float(pull[after] / new[after])
    return replace(
        curve,
        level=curve.level + jump * column,
        variance=curve.variance + column**2 / new[after],
        terms=curve.terms + STEP_COST,
        step_after=after,
        jump=jump,
    )
