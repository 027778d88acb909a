"""Least squares by QR. Rows are taken a block at a time, so memory stays near that of the data.

Weights are precision weights, as in R's `lm`. A per-row or per-coefficient figure that is
undefined is NaN; a studentised residual is infinite when all the other rows fit exactly.
"""

import copy
import math
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, reduce

import numpy as np

from sitegen.stats import arrays
from sitegen.stats.arrays import EPSILON, Floats, Positions
from sitegen.stats.basis import Basis, Product, powers
from sitegen.stats.threads import by_blocks, map_blocks

# A column is redundant when less than this share of it is new.
RANK_TOLERANCE = 1e-8
_FULL_LEVERAGE = 1 - 1e-12


class Unfittable(ValueError):
    """`reason` is too_few_rows, constant, collinear, out_of_range or unsettled.

    `column` is the one at fault, and `causes` those that it can be worked out from. Both count
    from the first after the intercept.
    """

    def __init__(self, reason: str, column: int | None = None, causes: Sequence[int] = ()) -> None:
        super().__init__(reason, column, causes)
        self.reason, self.column, self.causes = reason, column, causes


class LeastSquares:
    # Beyond one for each coefficient. One is needed to measure the scatter.
    SPARE_ROWS = 1
    # Where an outcome is separated, the mixtures of `orthonormal` columns with no best value.
    unbounded: Floats | None = None

    def __init__(
        self,
        x: Sequence[Floats],
        y: Floats,
        *,
        products: Sequence[Product] | None = None,
        intercept: bool = True,
        weights: Floats | None = None,
    ) -> None:
        """`x` holds finite inputs, and `products` makes columns of them: by default, one each."""
        self.x, self.y, self.weights, self.n = tuple(x), y, weights, len(y)
        self.products = products = powers([1] * len(x)) if products is None else products
        self.df_residual = self.n - intercept - len(products)
        if self.df_residual < self.SPARE_ROWS:
            raise Unfittable("too_few_rows")
        self.ends = [np.array([each.min(), each.max()]) for each in x]
        self._check_columns(intercept)
        self.basis = Basis.of(x, products, intercept)
        self._to_original = self.basis.to_original()
        self._solve(y, weights, is_first=True)

    def _solve(self, y: Floats, weights: Floats | None, is_first: bool = False) -> None:
        self._forget()
        self.y, self.weights = y, weights
        width, intercept = self.basis.width, self.basis.intercept
        self._centre = arrays.mean(y, weights) if intercept else 0.0
        triangle = self.triangle(lambda rows: [y[rows] - self._centre])
        if is_first:
            self._check_rank(triangle)
        self.r_factor: Floats = triangle[:width, :width]
        self._r_inverse = np.linalg.inv(self.r_factor)
        # y, less its mean if there is an intercept, along each of the `orthonormal` columns.
        self.effects: Floats = triangle[:width, width]
        self._solution = np.linalg.solve(self.r_factor, self.effects)

        self.noise = self._rounding_noise()
        total_weight = self.n if weights is None else float(weights.sum())
        unexplained = float(np.sum(triangle[width:, width] ** 2))
        self.is_exact = math.sqrt(unexplained / total_weight) <= self.noise
        self.sum_of_squares = 0.0 if self.is_exact else unexplained
        self.rms_error = math.sqrt(self.sum_of_squares / total_weight)
        self.residual_se = math.sqrt(self.sum_of_squares / max(self.df_residual, 1))
        self._explained = float(np.sum(triangle[int(intercept) : width, width] ** 2))

    @property
    def df_errors(self) -> float:
        """How well the scatter is known, for t and F."""
        return self.df_residual

    def blocks(self) -> Iterator[slice]:
        """Runs of rows whose design matrix is small enough for the processor's cache."""
        size = max(131_072 // self.basis.width, 8 * self.basis.width, 1024)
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

        def of_block(rows: slice) -> Floats:
            added = extra(rows)
            block = self.design(rows, spare=len(added))
            for place, column in enumerate(added, self.basis.width):
                block[:, place] = column
            return _upper(self._weighted(block, rows) if weighted else block)

        uppers = map_blocks(of_block, self.blocks())
        return reduce(lambda above, below: _upper(np.vstack([above, below])), uppers)

    @cached_property
    def coefficients(self) -> Floats:
        """The intercept if there is one, then one for each product."""
        values: Floats = self._to_original @ self._solution
        values[0] += self._centre
        noise = np.abs(self._to_original).sum(axis=1) * self.noise / 4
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
        """For independent errors of equal scatter."""
        spread = np.hypot.reduce(self.to_coefficients, axis=1, initial=0)
        return np.asarray(spread * self.residual_se)

    @cached_property
    def residuals(self) -> Floats:
        if self.is_exact:
            return np.zeros(self.n)

        def of_block(rows: slice) -> Floats:
            errors: Floats = (self.y[rows] - self._centre) - self.design(rows) @ self._solution
            errors[np.abs(errors) <= min(self.noise, self.rms_error * 1e-9)] = 0.0
            return errors

        return self._per_row(of_block)

    @property
    def mean_residual(self) -> float:
        average = arrays.mean(self.residuals, self.weights)
        return 0.0 if abs(average) <= 4 * self.noise else average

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
            return (
                (self.held_out(rows) / self.residual_se) ** 2
                * self.leverage[rows]
                / self.basis.width
            )

        return self._per_row(of_block)

    def predict(self, x: Sequence[Floats]) -> Floats:
        values: Floats = self._centre + self.basis.columns(x) @ self._solution
        values[np.abs(values) <= self.noise] = 0.0
        return values

    def orthonormal_at(self, x: Sequence[Floats]) -> Floats:
        """The rows of Q for new points of weight 1. Their squared lengths are leverages."""
        return np.asarray(self.basis.columns(x) @ self._r_inverse)

    def known(self, values: Floats, mixtures: Floats) -> Floats:
        """NaN for each value whose mixture of the `orthonormal` columns has no best value."""
        if self.unbounded is None:
            return values
        along = np.linalg.norm(mixtures @ self.unbounded, axis=1)
        return np.where(along > 0.5 * np.linalg.norm(mixtures, axis=1), np.nan, values)

    def held_out(self, rows: slice | Positions) -> Floats:
        """Each row's weighted residual from a fit to the others."""
        return self.weighted_residuals[rows] / self._unlevered(rows)

    def moved(self, shift: Floats) -> LeastSquares:
        """Another line through the same rows, this far along the `orthonormal` columns."""
        other = copy.copy(self)
        other._forget()
        other.effects = self.effects + shift
        other._solution = np.linalg.solve(self.r_factor, other.effects)
        other.sum_of_squares = self.sum_of_squares + float(shift @ shift)
        other._explained = max(self._explained - float(shift @ shift), 0.0)
        widened = math.sqrt(other.sum_of_squares / (self.sum_of_squares or 1))
        other.rms_error, other.residual_se = self.rms_error * widened, self.residual_se * widened
        return other

    def without(self, positions: Sequence[int] | Positions) -> LeastSquares:
        keep = np.ones(self.n, dtype=bool)
        keep[np.asarray(positions, dtype=np.intp)] = False
        return LeastSquares(
            [column[keep] for column in self.x],
            self.y[keep],
            products=self.products,
            intercept=self.basis.intercept,
            weights=None if self.weights is None else self.weights[keep],
        )

    def _forget(self) -> None:
        for name in list(vars(self)):
            if isinstance(getattr(type(self), name, None), cached_property):
                del vars(self)[name]

    def _per_row(self, of_block: Callable[[slice], Floats]) -> Floats:
        return by_blocks(of_block, self.blocks(), self.n)

    def _weighted(self, block: Floats, rows: slice | Positions) -> Floats:
        if self.weights is not None:
            block *= np.sqrt(self.weights[rows])[:, None]
        return block

    def _unlevered(self, rows: slice | Positions) -> Floats:
        """One less the leverage; NaN for a point that the fit must pass through."""
        return np.where(self.leverage[rows] < 1, 1 - self.leverage[rows], np.nan)

    def _rounding_noise(self) -> float:
        """How far rounding alone, in x, in y and in the solving, can put a point off the fit."""
        size, basis = arrays.largest(self.y), self.basis
        about = zip(self.ends, basis.centres, basis.scales, strict=True)
        reaches, sizes = np.transpose(
            [(arrays.largest(ends - c) / s, arrays.largest(ends) / s) for ends, c, s in about]
        )
        for product, coefficient in zip(basis.products, self._solution, strict=True):
            amounts = [part for part in product if part.level is None]
            whole = math.prod(reaches[k] ** power for k, power, _ in amounts)
            slips = sum(sizes[k] / reaches[k] for k, _, _ in amounts) or bool(product)
            size += abs(coefficient) * whole * slips
        return 4 * EPSILON * float(size)

    def _check_columns(self, intercept: bool) -> None:
        """Refuse what has no spread, or whose squares and powers a float cannot hold."""
        for column, product in enumerate(self.products):
            amounts = [(self.ends[k], power) for k, power, level in product if level is None]
            if any(arrays.is_constant(ends) and (intercept or not ends[0]) for ends, _ in amounts):
                raise Unfittable("constant", column)
            digits = [(abs(math.log10(arrays.largest(ends))), power) for ends, power in amounts]
            if any(size > 60 for size, _ in digits) or sum(map(math.prod, digits)) > 200:
                raise Unfittable("out_of_range", column)
        for values in (self.y, self.weights):
            if values is not None and abs(math.log10(arrays.largest(values) or 1)) > 60:
                raise Unfittable("out_of_range")

    def _check_rank(self, triangle: Floats) -> None:
        lengths, first = np.linalg.norm(triangle, axis=0), self.basis.intercept
        for place in range(first, self.basis.width):
            if abs(triangle[place, place]) <= RANK_TOLERANCE * lengths[place]:
                shares = np.linalg.solve(triangle[:place, :place], triangle[:place, place])
                is_cause = np.abs(shares) * lengths[:place] > 1e-6 * lengths[place]
                causes = np.flatnonzero(is_cause[first:]).tolist()
                raise Unfittable("collinear", place - first, causes)


def _upper(matrix: Floats) -> Floats:
    return np.asarray(np.linalg.qr(matrix, mode="r"))
