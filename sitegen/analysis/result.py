"""A fit's result as three tables: its coefficients, the fit as a whole, and its rows.

Everything above `analysis` reads these, and never the solver. Each number is worked out when it
is first read. In an array, NaN is a number that is undefined.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.random import RandomState

from sitegen.analysis.design import Design, Term
from sitegen.analysis.errors import Errors
from sitegen.stats import distributions, uncertainty
from sitegen.stats.arrays import Floats, Positions
from sitegen.stats.chance import chance_residuals
from sitegen.stats.least_squares import LeastSquares
from sitegen.stats.uncertainty import Uncertainty


@dataclass(frozen=True)
class Test:
    """A test of some columns: F for a line, and else χ². None where it cannot be made."""

    term: str
    label: str
    df: int
    sum_of_squares: float
    f: float | None
    p: float | None
    chi_square: float | None = None
    method: Literal["f", "likelihood-ratio", "wald"] = "f"


@dataclass(frozen=True, eq=False)
class Coefficients:
    _fit: LeastSquares
    _errors: Errors

    @property
    def estimate(self) -> Floats:
        return self._fit.known(self._fit.coefficients, self._fit.to_coefficients)

    @cached_property
    def se(self) -> Floats:
        return self._se(self._errors.asked)

    @cached_property
    def se_robust(self) -> Floats:
        robust = self._errors.robust
        return self._se(robust) if robust else np.full(len(self.se), np.nan)

    @cached_property
    def t(self) -> Floats:
        return self.estimate / np.where(self._fit.is_exact | (self.se == 0), np.nan, self.se)

    @cached_property
    def p(self) -> Floats:
        return distributions.t_two_sided(self.t, self._errors.asked.df)

    def _se(self, errors: Uncertainty) -> Floats:
        return self._fit.known(errors.se(self._fit.to_coefficients), self._fit.to_coefficients)


class Overall:
    family = "linear"
    is_separated = False

    def __init__(self, fit: LeastSquares, errors: Errors, design: Design, counted: bool) -> None:
        self._fit, self._errors, self._design, self._counted = fit, errors, design, counted
        self.df_residual, self.is_exact = fit.df_residual, fit.is_exact
        self.residual_se, self.sum_of_squares = fit.residual_se, fit.sum_of_squares
        # For t and F, which some kinds of standard error give fewer.
        self.df_errors = errors.asked.df

    @property
    def rms_error(self) -> float:
        return self._fit.rms_error

    @property
    def r_squared(self) -> float | None:
        return self._fit.r_squared

    @property
    def explained(self) -> float:
        """The share of the sum of squares, or of the deviance, that the terms take away."""
        return self.r_squared or 0.0

    @property
    def parameters(self) -> int:
        """The scatter is one too."""
        return self._design.width + 1 + bool(self._errors.autoregression)

    @property
    def adjusted_r_squared(self) -> float | None:
        rows = self._fit.n - self._design.has_intercept
        share = self.r_squared
        return None if share is None else 1 - (1 - share) * rows / self.df_residual

    @property
    def mean_residual(self) -> float:
        return self._fit.mean_residual

    @cached_property
    def log_likelihood(self) -> float | None:
        """Of y on the fitted scale, as R counts it."""
        fit = self._fit
        if fit.is_exact:
            return None
        is_weighted = fit.weights is not None and not self._counted
        weights = float(np.log(fit.weights).sum()) if fit.weights is not None and is_weighted else 0
        squares = fit.sum_of_squares
        if carried := self._errors.autoregression:
            squares, weights = carried.sum_of_squares, weights + math.log(1 - carried.carry**2)
        return (weights - fit.n * (1 + math.log(2 * math.pi * squares / fit.n))) / 2

    @property
    def aic(self) -> float | None:
        return self._penalised(2)

    @property
    def bic(self) -> float | None:
        return self._penalised(math.log(self._fit.n))

    @cached_property
    def f(self) -> Test:
        """Of every term at once."""
        design = self._design
        return self.test("", "", np.eye(design.width)[design.has_intercept :])

    @cached_property
    def anova(self) -> list[Test]:
        """Each term after those before it."""
        each = np.eye(self._design.width)
        return [self.test(t.name, t.label, each[t.columns]) for t in self._design.terms]

    @cached_property
    def term_tests(self) -> list[Test]:
        """Each term given the others, less any interactions that hold it."""
        return list(map(self._given_others, self._design.terms))

    def _given_others(self, term: Term) -> Test:
        higher = (other for other in self._design.terms if term.factors < other.factors)
        given = [column for other in higher for column in other.columns]
        return self.test(
            term.name, term.label, uncertainty.directions(self._fit, term.columns, given)
        )

    def test(self, term: str, label: str, directions: Floats) -> Test:
        along, df = directions @ self._fit.effects, len(directions)
        squares = float(along @ along)
        f = None if self.is_exact else self._errors.asked.f(directions, along)
        if f is None:
            return Test(term, label, df, squares, None, None)
        return Test(term, label, df, squares, f, distributions.f_tail(f, df, self.df_errors))

    def _penalised(self, price: float) -> float | None:
        score = self.log_likelihood
        return None if score is None else price * self.parameters - 2 * score


@dataclass(frozen=True, eq=False)
class Rows:
    """On the fitted scale. The link is what the coefficients add up to: for a line, the same."""

    _fit: LeastSquares
    _errors: Uncertainty
    _design: Design

    @property
    def fitted(self) -> Floats:
        return self._fit.fitted

    @property
    def residual(self) -> Floats:
        return self._fit.residuals

    @property
    def link(self) -> Floats:
        return self._fit.fitted

    @property
    def link_residual(self) -> Floats:
        """The working residual, whose averages with `link_weights` are on the link's scale."""
        return self._fit.residuals

    @property
    def link_weights(self) -> Floats | None:
        return self._fit.weights

    @property
    def weighted_residual(self) -> Floats:
        """What the model gives equal scatter."""
        return self._fit.weighted_residuals

    @property
    def leverage(self) -> Floats:
        return self._fit.leverage

    @property
    def studentised(self) -> Floats:
        return self._fit.studentised

    @property
    def cooks_distance(self) -> Floats:
        return self._fit.cooks_distance

    def by_chance(self, positions: Positions, random: RandomState) -> Floats:
        """The weighted residuals that these rows might have if the model were right."""
        return chance_residuals(self._fit, positions, random)

    def from_link(self, link: Floats) -> Floats:
        return link

    def fitted_at(self, x: Sequence[Floats]) -> Floats:
        return self.from_link(self.link_at(x))

    def limits_at(self, x: Sequence[Floats], level: float) -> tuple[Floats, Floats]:
        """The confidence interval of each fitted value."""
        middle = self.link_at(x)
        margin = self.se_at(x) * distributions.t_multiplier(level, self._errors.df)
        return self.from_link(middle - margin), self.from_link(middle + margin)

    def link_at(self, x: Sequence[Floats]) -> Floats:
        with np.errstate(invalid="ignore", over="ignore"):
            return self._fit.predict(self._design.inputs_at(x))

    def rise(self, x: Sequence[Floats], start: Sequence[Floats]) -> Floats:
        """Of the link from `start` to `x`, with none of the digits lost to its level."""
        rises: Floats = self._mixtures(x, start) @ self._fit.effects
        rises, heights = self._known(rises, x, start), (self.link_at(x), self.link_at(start))
        return np.where(np.isclose(*heights, rtol=1e-14, atol=self._fit.noise), 0.0, rises)

    def leverage_at(self, x: Sequence[Floats]) -> Floats:
        """Of new points of weight 1."""
        return np.asarray(np.sum(self._mixtures(x) ** 2, axis=1))

    def se_at(self, x: Sequence[Floats], start: Sequence[Floats] | None = None) -> Floats:
        """Of the link at `x`, or of its rise from that at `start`."""
        return self._known(self._errors.se(self._mixtures(x, start)), x, start)

    def se_of_new(self, x: Sequence[Floats], weight: float | None = None) -> Floats:
        """Of one new y. With no `weight`, it scatters like the average row."""
        if weight is None:
            weights = self._fit.weights
            weight = 1.0 if weights is None else 1 / float(np.mean(1 / weights))
        return np.hypot(self.se_at(x), self._fit.residual_se / math.sqrt(weight))

    def _known(
        self, values: Floats, x: Sequence[Floats], start: Sequence[Floats] | None = None
    ) -> Floats:
        is_whole = self._fit.unbounded is None
        return values if is_whole else self._fit.known(values, self._mixtures(x, start))

    def _mixtures(self, x: Sequence[Floats], start: Sequence[Floats] | None = None) -> Floats:
        with np.errstate(invalid="ignore", over="ignore"):
            found = self._fit.orthonormal_at(self._design.inputs_at(x))
            return found if start is None else found - self._mixtures(start)


@dataclass(frozen=True)
class Result:
    coefficients: Coefficients
    overall: Overall
    rows: Rows

    @classmethod
    def of(cls, errors: Errors, design: Design, counted: bool) -> Result:
        fit = errors.fit
        overall = Overall(fit, errors, design, counted)
        return cls(Coefficients(fit, errors), overall, Rows(fit, errors.asked, design))
