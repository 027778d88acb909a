"""The tables of the fit and of its rows, where the outcome is yes or no, or a count."""

import math
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

import numpy as np
from numpy.random import RandomState

from sitegen.analysis.design import Design, Term
from sitegen.analysis.errors import Errors
from sitegen.analysis.result import Coefficients, Overall, Result, Rows, Test
from sitegen.stats import arrays, distributions
from sitegen.stats.arrays import Floats, Positions
from sitegen.stats.families import Events, NegativeBinomial
from sitegen.stats.least_squares import Unfittable
from sitegen.stats.reweighting import Reweighted
from sitegen.wording.numbers import defined

# Rows times coefficients times terms. Beyond this, Wald's tests spare a refit for each term.
MOST_REFITTED = 5_000_000


def discrete_result(errors: Errors, fit: Reweighted, design: Design, family: str) -> Result:
    overall = DiscreteOverall(fit, errors, design, family)
    return Result(Coefficients(fit, errors), overall, DiscreteRows(fit, errors.asked, design))


class DiscreteOverall(Overall):
    _fit: Reweighted

    def __init__(self, fit: Reweighted, errors: Errors, design: Design, family: str) -> None:
        super().__init__(fit, errors, design, counted=False)
        self.family, self._deviances = family, dict[frozenset[int], float]()
        self.is_separated = fit.unbounded is not None

    @cached_property
    def rms_error(self) -> float:
        return arrays.rms(self._misses, self._fit.events.weights)

    @property
    def r_squared(self) -> None:
        return None

    @property
    def explained(self) -> float:
        return 1 - self.deviance / self.null_deviance if self.null_deviance else 0.0

    @property
    def mean_residual(self) -> float:
        return arrays.mean(self._misses, self._fit.events.weights)

    @property
    def deviance(self) -> float:
        return self._fit.deviance

    @property
    def null_deviance(self) -> float:
        return self._fit.null_deviance

    @property
    def dispersion(self) -> float | None:
        return self._fit.dispersion

    @property
    def theta(self) -> float | None:
        family = self._fit.family
        return defined(family.theta) if isinstance(family, NegativeBinomial) else None

    @property
    def log_likelihood(self) -> float:
        return self._fit.log_likelihood

    @property
    def parameters(self) -> int:
        return self._design.width + self._fit.family.parameters

    @property
    def has_likelihood_tests(self) -> bool:
        """Other standard errors doubt the likelihood, and Firth's fit is not at its peak."""
        return self._errors.kind == "plain" and not self._fit.penalised

    @cached_property
    def f(self) -> Test:
        if not self.has_likelihood_tests:
            return super().f
        return likelihood_test("", "", self.null_deviance - self.deviance, len(self._fit.products))

    @cached_property
    def anova(self) -> list[Test]:
        if self._can_refit:
            with suppress(Unfittable):
                terms = self._design.terms
                return [self._adding(term, terms[:place]) for place, term in enumerate(terms)]
        return super().anova

    def _given_others(self, term: Term) -> Test:
        if self._can_refit:
            with suppress(Unfittable):
                terms = self._design.terms
                return self._adding(term, [t for t in terms if not term.factors <= t.factors])
        return super()._given_others(term)

    def test(self, term: str, label: str, directions: Floats) -> Test:
        wald = super().test(term, label, directions)
        if wald.f is None or self.is_separated:
            return Test(term, label, wald.df, math.nan, None, None, method="wald")
        return Test(term, label, wald.df, math.nan, None, wald.p, wald.f * wald.df, "wald")

    @property
    def _can_refit(self) -> bool:
        work = self._fit.n * self._design.width * (len(self._design.terms) - 1)
        return self.has_likelihood_tests and work <= MOST_REFITTED

    def _adding(self, term: Term, given: Sequence[Term]) -> Test:
        gain = self._deviance_with(given) - self._deviance_with([*given, term])
        return likelihood_test(term.name, term.label, gain, len(term.columns))

    def _deviance_with(self, terms: Sequence[Term]) -> float:
        """θ is held where it is, as in R."""
        fit, first = self._fit, self._design.has_intercept
        kept = frozenset(column - first for term in terms for column in term.columns)
        if len(kept) in (0, len(fit.products)):
            return self.deviance if kept else self.null_deviance
        if kept not in self._deviances:
            products = [fit.products[column] for column in sorted(kept)]
            self._deviances[kept] = Reweighted(
                fit.x, fit.events, fit.family.held(), products=products, intercept=first
            ).deviance
        return self._deviances[kept]

    @property
    def _misses(self) -> Floats:
        return self._fit.events.rates - self._fit.family.mean(self._fit.fitted)


def likelihood_test(term: str, label: str, gain: float, df: int) -> Test:
    gain = max(gain, 0.0)
    chance = distributions.chi_square_tail(gain, df)
    return Test(term, label, df, math.nan, None, chance, gain, "likelihood-ratio")


class DiscreteRows(Rows):
    """Fitted values are chances, or expected counts for one unit of exposure."""

    _fit: Reweighted

    @cached_property
    def fitted(self) -> Floats:
        return self.from_link(self.link)

    @cached_property
    def residual(self) -> Floats:
        return self._fit.events.rates - self.fitted

    @property
    def weighted_residual(self) -> Floats:
        return self._fit.quantile_residuals

    @property
    def pearson_residual(self) -> Floats:
        weights = self._fit.events.weights
        return self._fit.pearson * (1.0 if weights is None else np.sqrt(weights))

    def from_link(self, link: Floats) -> Floats:
        return self._fit.family.mean(link)

    def by_chance(self, positions: Positions, random: RandomState) -> Floats:
        return random.standard_normal(len(positions))

    def link_at(self, x: Sequence[Floats]) -> Floats:
        return self._known(super().link_at(x), x)

    def se_of_change(self, x: Sequence[Floats], start: Sequence[Floats]) -> Floats:
        """Of the fitted value's rise from `start` to `x`, by the delta method."""
        slopes = [self._fit.family.slope(self.link_at(at))[:, None] for at in (x, start)]
        return self._errors.se(slopes[0] * self._mixtures(x) - slopes[1] * self._mixtures(start))

    def limits_of_count(self, x: Sequence[Floats], level: float) -> tuple[float, float]:
        """For one new count. The doubt about its mean widens the family's own scatter."""
        link, doubt = self.link_at(x), float(self.se_at(x)[0]) ** 2
        own = 1 / getattr(self._fit.family, "theta", math.inf)
        widened = NegativeBinomial(1 / (own + doubt * (1 + own)))
        low, high = (widened.quantile(link, share) for share in ((1 - level) / 2, (1 + level) / 2))
        return low, high

    def rows_expected_below(self, counts: Floats) -> Floats:
        """How many rows the fit expects to have fewer events than each of these counts."""
        fit = self._fit
        some = arrays.spread_through(fit.n, 20_000)
        link, sizes = fit.fitted[some], fit.events.take(some).sizes
        most = fit.events.take(some).size + 1 if fit.family.is_bounded else math.inf

        def share(count: float) -> float:
            held = np.minimum(np.full(len(some), count), most)
            below = fit.family.tail(link, Events(np.minimum(held, most - 1), sizes))
            return float(np.where(held == most, 1.0, below).mean())

        return np.array([share(count) for count in counts.tolist()]) * fit.n
