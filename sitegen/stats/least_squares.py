"""Least squares by QR. Rows are taken a block at a time, so memory stays near that of the data.

Weights are precision weights, as in R's `lm`. A per-row or per-coefficient figure that is
undefined is NaN; a studentised residual is infinite when all the other rows fit exactly.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

import numpy as np

from sitegen.stats import arrays, distributions
from sitegen.stats.arrays import EPSILON, Floats, Positions
from sitegen.stats.basis import Basis

# A column is redundant when less than this share of it is new.
RANK_TOLERANCE = 1e-8
_FULL_LEVERAGE = 1 - 1e-12


class Unfittable(ValueError):
    """`reason` is too_few_rows, constant, collinear or out_of_range, in `predictor` if known."""

    def __init__(self, reason: str, predictor: int | None = None, power: int = 1) -> None:
        super().__init__(reason, predictor, power)
        self.reason, self.predictor, self.power = reason, predictor, power


class LeastSquares:
    def __init__(
        self,
        x: Sequence[Floats],
        y: Floats,
        *,
        degrees: Sequence[int] | None = None,
        intercept: bool = True,
        weights: Floats | None = None,
    ) -> None:
        """`x` holds one finite array for each predictor; `degrees` gives each its top power."""
        self.x, self.y, self.weights, self.n = tuple(x), y, weights, len(y)
        degrees = degrees or [1] * len(x)
        self.df_residual = self.n - intercept - sum(degrees)
        if self.df_residual < 1:
            raise Unfittable("too_few_rows")
        self._check_columns(degrees, intercept)
        self.basis = Basis.of(x, degrees, intercept)
        self._centre = arrays.mean(y, weights) if intercept else 0.0

        width = self.basis.width
        triangle = self.triangle(lambda rows: [y[rows] - self._centre])
        self._check_rank(triangle)
        self.r_factor: Floats = triangle[:width, :width]
        self._r_inverse = np.linalg.inv(self.r_factor)
        self._solution = np.linalg.solve(self.r_factor, triangle[:width, width])
        self._to_original = self.basis.to_original()

        self._noise = self._rounding_noise()
        total_weight = self.n if weights is None else float(weights.sum())
        unexplained = float(triangle[width, width]) ** 2
        self.is_exact = math.sqrt(unexplained / total_weight) <= self._noise
        self.sum_of_squares = 0.0 if self.is_exact else unexplained
        self.rms_error = math.sqrt(self.sum_of_squares / total_weight)
        self.residual_se = math.sqrt(self.sum_of_squares / self.df_residual)
        self._explained = float(np.sum(triangle[int(intercept) : width, width] ** 2))

    def blocks(self) -> Iterator[slice]:
        """Runs of rows whose design matrix is small enough for the processor's cache."""
        size = max(32_768 // self.basis.width, 8 * self.basis.width, 1024)
        return (slice(start, start + size) for start in range(0, self.n, size))

    def design(self, rows: slice | Positions = slice(None), spare: int = 0) -> Floats:
        """The standardised, unweighted design matrix of some rows."""
        return self.basis.columns([column[rows] for column in self.x], spare)

    def orthonormal(self, rows: slice | Positions = slice(None)) -> Floats:
        """Some rows of Q, where QR is the weighted design matrix."""
        q: Floats = self._weighted(self.design(rows), rows) @ self._r_inverse
        return q

    def triangle(self, extra: Callable[[slice], list[Floats]], weighted: bool = True) -> Floats:
        """R in the QR of the design with extra columns, such as y, to its right."""
        result: Floats | None = None
        for rows in self.blocks():
            added = extra(rows)
            block = self.design(rows, spare=len(added))
            for place, column in enumerate(added, self.basis.width):
                block[:, place] = column
            upper = np.linalg.qr(self._weighted(block, rows) if weighted else block, mode="r")
            if result is not None:
                upper = np.linalg.qr(np.vstack([result, upper]), mode="r")
            result = np.asarray(upper)
        assert result is not None
        return result

    @cached_property
    def coefficients(self) -> Floats:
        """The intercept if there is one, then each predictor's powers in turn."""
        values: Floats = self._to_original @ self._solution
        values[0] += self._centre
        noise = np.abs(self._to_original).sum(axis=1) * self._noise / 4
        if not self.is_exact:
            noise = np.minimum(noise, self.se * 1e-6)
        values[np.abs(values) <= noise] = 0.0
        return values

    @property
    def r_squared(self) -> float | None:
        """Without an intercept, sums of squares are taken about zero, as R and NIST do."""
        if arrays.is_constant(self.y) and (self.basis.intercept or not self.y[0]):
            return None
        share = self._explained / (self._explained + self.sum_of_squares)
        return share if share > 1e-28 else 0.0

    @cached_property
    def to_coefficients(self) -> Floats:
        """The matrix that turns multiples of the `orthonormal` columns into coefficients."""
        return np.asarray(self._to_original @ self._r_inverse)

    @cached_property
    def se(self) -> Floats:
        spread = np.hypot.reduce(self.to_coefficients, axis=1, initial=0)
        return np.asarray(spread * self.residual_se)

    @cached_property
    def se_robust(self) -> Floats:
        """HC3, which holds when the scatter is unequal."""
        size = np.zeros(self.basis.width)
        to_coefficients = self.to_coefficients.T
        unit = np.abs(to_coefficients).max(axis=0)
        for rows in self.blocks():
            held_out = self.weighted_residuals[rows] / self._unlevered(rows)
            pulls = self.orthonormal(rows) @ (to_coefficients / unit)
            size += held_out**2 @ pulls**2
        robust: Floats = np.sqrt(size) * unit
        return robust

    @property
    def t(self) -> Floats:
        return self.coefficients / (np.nan if self.is_exact else self.se)

    @property
    def p(self) -> Floats:
        return distributions.t_two_sided(self.t, self.df_residual)

    def margins(self, level: float = 0.95) -> Floats:
        """Half the width of each coefficient's confidence interval."""
        return self.se * distributions.t_multiplier(level, self.df_residual)

    @cached_property
    def residuals(self) -> Floats:
        if self.is_exact:
            return np.zeros(self.n)

        def of_block(rows: slice) -> Floats:
            errors: Floats = (self.y[rows] - self._centre) - self.design(rows) @ self._solution
            errors[np.abs(errors) <= min(self._noise, self.rms_error * 1e-9)] = 0.0
            return errors

        return self._per_row(of_block)

    @property
    def mean_residual(self) -> float:
        average = arrays.mean(self.residuals, self.weights)
        return 0.0 if abs(average) <= 4 * self._noise else average

    @cached_property
    def fitted(self) -> Floats:
        return self._per_row(lambda rows: self.predict([column[rows] for column in self.x]))

    @cached_property
    def weighted_residuals(self) -> Floats:
        """Residuals times the root of their weights, which the model gives equal scatter."""
        return self.residuals if self.weights is None else self.residuals * np.sqrt(self.weights)

    @cached_property
    def leverage(self) -> Floats:
        def of_block(rows: slice) -> Floats:
            q = self.orthonormal(rows)
            lengths = np.einsum("ij,ij->i", q, q)
            return np.where(lengths > _FULL_LEVERAGE, 1.0, lengths)

        return self._per_row(of_block)

    @cached_property
    def studentised(self) -> Floats:
        """Each residual in units of its SE, estimated from the other rows."""
        if self.is_exact or self.df_residual < 2:
            return np.full(self.n, np.nan)

        def of_block(rows: slice) -> Floats:
            scaled = self.weighted_residuals[rows] / np.sqrt(self._unlevered(rows))
            others = self.sum_of_squares - scaled**2
            others[others < self.sum_of_squares * 1e-13] = 0.0
            with np.errstate(divide="ignore"):
                result: Floats = scaled / np.sqrt(others / (self.df_residual - 1))
            return result

        return self._per_row(of_block)

    @cached_property
    def cooks_distance(self) -> Floats:
        if self.is_exact:
            return np.full(self.n, np.nan)

        def of_block(rows: slice) -> Floats:
            held_out = self.weighted_residuals[rows] / self._unlevered(rows) / self.residual_se
            return held_out**2 * self.leverage[rows] / self.basis.width

        return self._per_row(of_block)

    def predict(self, x: Sequence[Floats]) -> Floats:
        values: Floats = self._centre + self.basis.columns(x) @ self._solution
        values[np.abs(values) <= self._noise] = 0.0
        return values

    def leverage_at(self, x: Sequence[Floats]) -> Floats:
        """The leverage that a point of weight 1 at `x` has on this fit's scale."""
        lengths: Floats = np.sum((self.basis.columns(x) @ self._r_inverse) ** 2, axis=1)
        return lengths

    def confidence_margin(self, x: Sequence[Floats], level: float = 0.95) -> Floats:
        """Half the width of the interval for the average y at `x`."""
        return self._margin(self.leverage_at(x), level)

    def prediction_margin(
        self, x: Sequence[Floats], level: float = 0.95, weight: float | Floats | None = None
    ) -> Floats:
        """The same for one new y. With no `weight`, it scatters like the average row."""
        if weight is None:
            weight = 1.0 if self.weights is None else 1 / float(np.mean(1 / self.weights))
        return self._margin(self.leverage_at(x) + 1 / weight, level)

    def without(self, positions: Sequence[int] | Positions) -> LeastSquares:
        keep = np.ones(self.n, dtype=bool)
        keep[np.asarray(positions, dtype=np.intp)] = False
        return LeastSquares(
            [column[keep] for column in self.x],
            self.y[keep],
            degrees=self.basis.degrees,
            intercept=self.basis.intercept,
            weights=None if self.weights is None else self.weights[keep],
        )

    def _margin(self, variance_share: Floats, level: float) -> Floats:
        multiplier = distributions.t_multiplier(level, self.df_residual)
        return multiplier * self.residual_se * np.sqrt(variance_share)

    def _per_row(self, of_block: Callable[[slice], Floats]) -> Floats:
        result = np.empty(self.n)
        for rows in self.blocks():
            result[rows] = of_block(rows)
        return result

    def _weighted(self, block: Floats, rows: slice | Positions) -> Floats:
        if self.weights is not None:
            block *= np.sqrt(self.weights[rows])[:, None]
        return block

    def _unlevered(self, rows: slice) -> Floats:
        """One less the leverage; NaN for a point that the fit must pass through."""
        return np.where(self.leverage[rows] < 1, 1 - self.leverage[rows], np.nan)

    def _rounding_noise(self) -> float:
        """How far rounding alone, in x, in y and in the solving, can put a point off the fit."""
        size = arrays.largest(self.y)
        basis = self.basis
        for (k, power), coefficient in zip(
            basis.terms, self._solution[basis.intercept :], strict=True
        ):
            ends = np.array([self.x[k].min(), self.x[k].max()])
            reach = arrays.largest(ends - basis.centres[k]) / basis.scales[k]
            size += abs(coefficient) * reach ** (power - 1) * arrays.largest(ends) / basis.scales[k]
        return 4 * EPSILON * float(size)

    def _check_columns(self, degrees: Sequence[int], intercept: bool) -> None:
        """Refuse what has no spread, or whose squares and powers a float cannot hold."""
        for k, column in enumerate(self.x):
            if arrays.is_constant(column) and (intercept or not column[0]):
                raise Unfittable("constant", k)
            if abs(math.log10(arrays.largest(column))) > min(60, 200 / degrees[k]):
                raise Unfittable("out_of_range", k)
        for values in (self.y, self.weights):
            if values is not None and abs(math.log10(arrays.largest(values) or 1)) > 60:
                raise Unfittable("out_of_range")

    def _check_rank(self, triangle: Floats) -> None:
        for place, (k, power) in enumerate(self.basis.terms, self.basis.intercept):
            if abs(triangle[place, place]) <= RANK_TOLERANCE * np.linalg.norm(triangle[:, place]):
                raise Unfittable("collinear", k, power)
