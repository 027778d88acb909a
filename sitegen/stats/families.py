"""The distributions of yes-or-no outcomes and counts, each with its link.

Every method takes `link`, the log odds or the log rate of each row.
"""

import bisect
import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import special

from sitegen.stats.arrays import Floats, Mask, Positions

# Beyond this, a chance or a rate would leave the range of a float once squared.
_FURTHEST = 100.0
# Times the mean count. The negative binomial is then the Poisson, to the digits that can be had.
_GREATEST_THETA = 1e5


@dataclass(frozen=True, eq=False)
class Events:
    """Successes out of `sizes` trials, or counts over `sizes` of exposure. No sizes means 1."""

    counts: Floats
    sizes: Floats | None = None
    weights: Floats | None = None

    @property
    def size(self) -> Floats | float:
        return 1.0 if self.sizes is None else self.sizes

    @property
    def rates(self) -> Floats:
        return self.counts if self.sizes is None else self.counts / self.sizes

    def take(self, rows: slice | Positions | Mask) -> Events:
        sizes, weights = (None if a is None else a[rows] for a in (self.sizes, self.weights))
        return Events(self.counts[rows], sizes, weights)

    def total(self, values: Floats | float) -> float:
        """The weighted sum of a number for each row."""
        each = np.broadcast_to(values, len(self.counts))
        return float(each.sum() if self.weights is None else each @ self.weights)

    @cached_property
    def tally(self) -> tuple[Floats, Floats]:
        """Each different count, and the weight of its rows."""
        values, places = np.unique(self.counts, return_inverse=True)
        return values, np.bincount(places, self.weights).astype(float)


class Family(ABC):
    # Those that it estimates besides the coefficients.
    parameters = 0
    # Whether a count cannot pass its size.
    is_bounded = False

    @abstractmethod
    def mean(self, link: Floats) -> Floats:
        """The chance for one trial, or the rate for one unit of exposure."""

    @abstractmethod
    def link(self, mean: Floats) -> Floats: ...

    @abstractmethod
    def slope(self, link: Floats) -> Floats:
        """Of the mean along the link."""

    @abstractmethod
    def first_guess(self, events: Events) -> Floats:
        """A link for each row by itself, which is finite even for none or all."""

    @abstractmethod
    def pull(self, link: Floats, events: Events) -> tuple[Floats, Floats]:
        """The slope of each row's log likelihood, and how fast that falls."""

    def information(self, link: Floats, events: Events) -> Floats:
        """The variance of that slope."""
        return self.slope(link) * events.size

    @abstractmethod
    def deviances(self, link: Floats, events: Events) -> Floats: ...

    @abstractmethod
    def log_chances(self, link: Floats, events: Events) -> Floats: ...

    @abstractmethod
    def tail(self, link: Floats, events: Events, upper: bool = False) -> Floats:
        """The chance of fewer than each count, or of more."""

    @abstractmethod
    def with_prior(self, events: Events, leverage: Floats) -> Events:
        """The events whose plain fit is Firth's, which Jeffreys's prior keeps finite."""

    def settled(self, link: Floats, events: Events) -> Family:
        """With its own parameters at their best for these links."""
        return self

    def held(self) -> Family:
        """With its own parameters fixed."""
        return self


class Binomial(Family):
    is_bounded = True

    def mean(self, link: Floats) -> Floats:
        return np.asarray(special.expit(link))

    def link(self, mean: Floats) -> Floats:
        return np.asarray(special.logit(mean))

    def slope(self, link: Floats) -> Floats:
        small = np.exp(-np.minimum(np.abs(link), _FURTHEST))
        return np.asarray(small / (1 + small) ** 2)

    def first_guess(self, events: Events) -> Floats:
        return self.link((events.counts + 0.5) / (events.size + 1))

    def pull(self, link: Floats, events: Events) -> tuple[Floats, Floats]:
        odds = np.exp(np.clip(link, -_FURTHEST, _FURTHEST))
        # Neither chance is taken from 1, which would lose a small one.
        against = 1 / (1 + odds)
        failures = events.size - events.counts
        return (events.counts - failures * odds) * against, events.size * odds * against**2

    def deviances(self, link: Floats, events: Events) -> Floats:
        lost = self._surprise(link, events)
        if events.sizes is not None:
            share, failures = events.rates, events.sizes - events.counts
            lost += special.xlogy(events.counts, share) + special.xlogy(failures, 1 - share)
        return np.maximum(2 * lost, 0)

    def log_chances(self, link: Floats, events: Events) -> Floats:
        if events.sizes is None:
            return -self._surprise(link, events)
        failures = events.sizes - events.counts
        ways = -special.betaln(events.counts + 1, failures + 1) - np.log1p(events.sizes)
        return np.asarray(ways - self._surprise(link, events))

    def tail(self, link: Floats, events: Events, upper: bool = False) -> Floats:
        counts = events.size - events.counts if upper else events.counts
        chance = self.mean(link if upper else -link)
        if events.sizes is None:
            return chance * counts
        below = special.betainc(events.sizes - counts + 1, np.maximum(counts, 1), chance)
        return np.asarray(below * (counts > 0))

    def with_prior(self, events: Events, leverage: Floats) -> Events:
        return Events(events.counts + leverage / 2, events.size + leverage, events.weights)

    def _surprise(self, link: Floats, events: Events) -> Floats:
        wrong = events.size * np.maximum(link, 0) - events.counts * link
        return np.asarray(wrong + events.size * np.log1p(np.exp(-np.abs(link))))


class Poisson(Family):
    def mean(self, link: Floats) -> Floats:
        with np.errstate(over="ignore"):
            return np.exp(link)

    def link(self, mean: Floats) -> Floats:
        return np.log(mean)

    def slope(self, link: Floats) -> Floats:
        return np.exp(np.clip(link, -_FURTHEST, _FURTHEST))

    def expected(self, link: Floats, events: Events) -> Floats:
        return self.slope(link) * events.size

    def first_guess(self, events: Events) -> Floats:
        return np.log((events.counts + 0.5) / events.size)

    def pull(self, link: Floats, events: Events) -> tuple[Floats, Floats]:
        expected = self.expected(link, events)
        return events.counts - expected, expected

    def deviances(self, link: Floats, events: Events) -> Floats:
        lost: Floats = special.kl_div(events.counts, self.expected(link, events))
        return np.maximum(2 * lost, 0)

    def quantile(self, link: Floats, share: float) -> float:
        """The least count that has this share at or below it, for one link."""

        def reaches(count: int) -> bool:
            return bool(self.tail(link, Events(np.array([count + 1.0])))[0] >= share)

        return float(bisect.bisect_left(range(2**50), True, key=reaches))

    def log_chances(self, link: Floats, events: Events) -> Floats:
        counts, expected = events.counts, self.expected(link, events)
        return np.asarray(counts * np.log(expected) - expected - special.gammaln(counts + 1))

    def tail(self, link: Floats, events: Events, upper: bool = False) -> Floats:
        counts, expected = events.counts, self.expected(link, events)
        if upper:
            return np.asarray(special.gammainc(counts + 1, expected))
        return np.asarray(special.gammaincc(np.maximum(counts, 1), expected) * (counts > 0))

    def with_prior(self, events: Events, leverage: Floats) -> Events:
        return Events(events.counts + leverage / 2, events.sizes, events.weights)


class NegativeBinomial(Poisson):
    """Its variance is μ + μ²/θ. With an infinite θ it is the Poisson."""

    def __init__(self, theta: float = math.inf, is_held: bool = False) -> None:
        self.theta, self.parameters = theta, 0 if is_held else 1

    def held(self) -> NegativeBinomial:
        return NegativeBinomial(self.theta, is_held=True)

    def pull(self, link: Floats, events: Events) -> tuple[Floats, Floats]:
        miss, expected = super().pull(link, events)
        widened = 1 + expected / self.theta
        return miss / widened, expected * (1 + events.counts / self.theta) / widened**2

    def information(self, link: Floats, events: Events) -> Floats:
        expected = self.expected(link, events)
        return expected / (1 + expected / self.theta)

    def deviances(self, link: Floats, events: Events) -> Floats:
        if math.isinf(theta := self.theta):
            return super().deviances(link, events)
        counts, expected = events.counts, self.expected(link, events)
        # The log of (y + θ)/(μ + θ), in two parts that keep its digits near 1 and near 0.
        near = np.log1p(np.maximum((counts - expected) / (expected + theta), -0.5))
        far = np.log(np.minimum(2 * (counts + theta) / (expected + theta), 1))
        given_back = (counts + theta) * (near + far)
        lost: Floats = special.rel_entr(counts, expected) - given_back
        return np.maximum(2 * lost, 0)

    def log_chances(self, link: Floats, events: Events) -> Floats:
        if math.isinf(theta := self.theta):
            return super().log_chances(link, events)
        counts, odds = events.counts, self.expected(link, events) / theta
        ways = -special.betaln(counts + 1, theta) - np.log(counts + theta)
        return np.asarray(ways + counts * np.log(odds) - (counts + theta) * np.log1p(odds))

    def tail(self, link: Floats, events: Events, upper: bool = False) -> Floats:
        if math.isinf(theta := self.theta):
            return super().tail(link, events, upper)
        counts, expected = events.counts, self.expected(link, events)
        if upper:
            return np.asarray(special.betainc(counts + 1, theta, expected / (expected + theta)))
        below = special.betainc(theta, np.maximum(counts, 1), theta / (expected + theta))
        return np.asarray(below * (counts > 0))

    def settled(self, link: Floats, events: Events) -> NegativeBinomial:
        """Newton's method on log θ, kept between values on either side of the best."""
        if not self.parameters:
            return self
        counts, expected = events.counts, self.expected(link, events)
        if (excess := events.total((counts - expected) ** 2 - counts)) <= 0:
            return NegativeBinomial()
        values, often = events.tally
        low, top = -20.0, math.log(_GREATEST_THETA * max(1.0, float(expected.mean())))
        guess = self.theta if math.isfinite(self.theta) else events.total(expected**2) / excess
        at, high = float(np.clip(math.log(guess), low + 1, top - 1)), top
        for _ in range(100):
            theta = math.exp(at)
            pooled = expected + theta
            miss = (counts - expected) / pooled
            slope = float(often @ (special.digamma(values + theta) - special.digamma(theta)))
            slope -= events.total(np.log1p(expected / theta) + miss)
            bend = float(often @ (special.zeta(2, values + theta) - special.zeta(2, theta)))
            bend += events.total((expected / theta + miss) / pooled)
            low, high = (at, high) if slope > 0 else (low, at)
            step = -slope / (theta * bend + slope or 1e-300)
            if not low <= at + step <= high:
                step = (low + high) / 2 - at
            at += step
            if abs(step) < 1e-7:
                break
        return NegativeBinomial(math.exp(at) if at < top - 1e-3 else math.inf)
