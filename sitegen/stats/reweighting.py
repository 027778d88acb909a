"""A family's best fit, by least squares with weights that are worked out again each round.

The last round is kept as the fit. Its y is the working response and its fitted values are links.
Its weighted residuals are Pearson's, and its leverages and standard errors are the family's own.
"""

import math
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property

import numpy as np
from numpy.random import RandomState

from sitegen.stats import arrays
from sitegen.stats.arrays import Floats, Positions
from sitegen.stats.basis import Part, Product
from sitegen.stats.distributions import normal_quantile
from sitegen.stats.families import Events, Family
from sitegen.stats.least_squares import LeastSquares, Unfittable
from sitegen.stats.threads import by_blocks

MOST_ROUNDS = 100
_MOST_HALVINGS = 30
# No family's curvature grows faster than e^link, so a step that moves no link further must gain.
_SAFE_STEP = 1.0
# Firth's rounds can creep or swing. After this many, each step is stretched or cut to suit.
_PLAIN_ROUNDS = 20
_SETTLED = 1e-7  # the rms move of the links
_NO_GAIN = 1e-8  # in deviance
_CERTAIN = 1e-6  # the weight of a row whose outcome is as good as known
# A row that the fit all but rules out is given more weight instead, for the same pull.
_GREATEST_RESIDUAL = 1e8
_ROWS_FOR_A_START = 20_000


def quantile_residuals(family: Family, link: Floats, events: Events) -> Floats:
    """Normal if the model is right (Dunn and Smyth, 1996). The counts seed the draw."""
    seed = zlib.crc32(np.ascontiguousarray(events.counts, "<f8").data)
    shares = RandomState(seed).random_sample(len(link))

    def of_block(rows: slice) -> Floats:
        at, seen, share = link[rows], events.take(rows), shares[rows]
        own = np.exp(family.log_chances(at, seen))
        below = family.tail(at, seen) + share * own
        found = normal_quantile(np.clip(below, 1e-300, 1))
        high = np.flatnonzero(below > 1 - 1e-6)
        above = family.tail(at[high], seen.take(high), True) + ((1 - share) * own)[high]
        found[high] = -normal_quantile(np.maximum(above, 1e-300))
        return found

    return by_blocks(of_block, arrays.blocks(len(link)), len(link))


def _each_row(method: Callable[[Floats, Events], Floats], link: Floats, events: Events) -> Floats:
    n = len(link)
    return by_blocks(lambda rows: method(link[rows], events.take(rows)), arrays.blocks(n), n)


class Reweighted(LeastSquares):
    SPARE_ROWS = 0
    unpenalised: Reweighted | None = None

    def __init__(
        self,
        x: Sequence[Floats],
        events: Events,
        family: Family,
        *,
        products: Sequence[Product] | None = None,
        intercept: bool = True,
        penalised: bool = False,
        start: Floats | None = None,
    ) -> None:
        """`start` holds links that this model could give. `penalised` asks for Firth's fit."""
        self.events, self.family, self.penalised = events, family, penalised
        if start is None and len(events.counts) > 5 * _ROWS_FOR_A_START:
            start = self._from_some_rows(x, products, intercept)
        link = family.first_guess(events) if start is None else start
        y, weights = self._working(link, events)
        super().__init__(x, y, products=products, intercept=intercept, weights=weights)
        self._settle(self.fitted if start is None else start, is_solved=start is not None)

    @property
    def df_errors(self) -> float:
        return math.inf

    @cached_property
    def deviance(self) -> float:
        return self.events.total(self._deviances)

    @cached_property
    def _deviances(self) -> Floats:
        return _each_row(self.family.deviances, self.fitted, self.events)

    @cached_property
    def null_deviance(self) -> float:
        """With only the intercept, or without one with every link at zero."""
        events, family, level = self.events, self.family, 0.0
        if self.basis.intercept:
            level = float(family.link(np.array(events.total(events.counts) / self._exposed)))
        # That is already the best, but for the negative binomial with an exposure.
        for _ in range(MOST_ROUNDS * family.parameters * self.basis.intercept):
            pull, fall = map(events.total, family.pull(np.array([level]), events))
            level += float(np.clip(pull / fall, -1, 1))
            if abs(pull / fall) < _SETTLED:
                break
        return events.total(family.deviances(np.array([level]), events))

    @cached_property
    def log_likelihood(self) -> float:
        return self.events.total(self.log_chances)

    @cached_property
    def log_chances(self) -> Floats:
        return _each_row(self.family.log_chances, self.fitted, self.events)

    @cached_property
    def pearson(self) -> Floats:
        """Each row's miss in SDs of its own count, whatever its weight."""
        link, events = self.fitted, self.events
        return self.family.pull(link, events)[0] / np.sqrt(self.family.information(link, events))

    @property
    def dispersion(self) -> float | None:
        return self.events.total(self.pearson**2) / self.df_residual if self.df_residual else None

    @cached_property
    def quantile_residuals(self) -> Floats:
        return quantile_residuals(self.family, self.fitted, self.events)

    @cached_property
    def is_binary(self) -> bool:
        sizes = self.events.sizes
        return self.family.is_bounded and (sizes is None or sizes.max() == 1)

    @cached_property
    def rarer_events(self) -> int:
        """How many events there are, or how many failures if those are fewer."""
        counts = self.events.counts
        failures = np.sum(self.events.size - counts) if self.family.is_bounded else math.inf
        return int(min(counts.sum(), failures))

    @cached_property
    def studentised(self) -> Floats:
        """As R's `rstudent`: the root of about what the deviance would lose with each row."""
        weights = self.events.weights
        deviances = self._deviances if weights is None else self._deviances * weights
        pulls = self.weighted_residuals * self.held_out(slice(None)) * self.leverage
        return np.asarray(np.sign(self.residuals) * np.sqrt(deviances + pulls))

    @cached_property
    def certain(self) -> Positions:
        """The rows whose outcome the fit takes as known."""
        return np.flatnonzero(
            _each_row(self.family.information, self.fitted, self.events) < _CERTAIN
        )

    def on(
        self,
        rows: Positions,
        further: Floats | None = None,
        family: Family | None = None,
        events: Events | None = None,
    ) -> Reweighted:
        """A plain fit to some rows, less any column that they cannot tell from the others.

        `further` columns, and other `events`, have just those rows.
        """
        new = [] if further is None else list(further.T)
        if len(rows) == self.n and not (new or family or events or self.penalised):
            return self
        x = [*(column[rows] for column in self.x), *new]
        products = [*self.products, *((Part(k),) for k in range(len(self.x), len(x)))]
        while True:
            try:
                return Reweighted(
                    x,
                    events or self.events.take(rows),
                    family or self.family,
                    products=products,
                    intercept=self.basis.intercept,
                    start=self.fitted[rows] if self.unbounded is None else None,
                )
            except Unfittable as error:
                if error.reason == "too_few_rows" and len(products) > len(self.products):
                    products.pop()
                elif error.reason in ("constant", "collinear") and error.column is not None:
                    del products[error.column]
                else:
                    raise

    def with_penalty(self) -> Reweighted:
        """Firth's fit, which remembers this one."""
        fit = Reweighted(
            self.x,
            self.events,
            self.family,
            products=self.products,
            intercept=self.basis.intercept,
            penalised=True,
            start=self.fitted if self.unbounded is None else None,
        )
        fit.unpenalised = self
        return fit

    def without(self, positions: Sequence[int] | Positions) -> Reweighted:
        rows = np.delete(np.arange(self.n), positions)
        if len((refit := self.on(rows)).products) < len(self.products):
            raise Unfittable("collinear")
        return refit.with_penalty() if self.penalised else refit

    def _solve(self, y: Floats, weights: Floats | None, is_first: bool = False) -> None:
        try:
            super()._solve(y, weights, is_first)
        except np.linalg.LinAlgError:
            raise Unfittable("unsettled") from None
        self.is_exact, self.residual_se = False, 1.0

    def _rounding_noise(self) -> float:
        return 1e-14

    def _settle(self, link: Floats, is_solved: bool) -> None:
        weights = self.events.weights
        unit = 1.0 if weights is None else float(weights.mean())
        events, earlier = self.events, None
        for done in range(MOST_ROUNDS):
            if self.penalised:
                events = self._with_prior(link)
            self.family = self.family.settled(link, events)
            if not is_solved or self.penalised or self.family.parameters:
                self._solve(*self._working(link, events))
            assert self.weights is not None
            step, is_solved = self.fitted - link, False
            gain = float(self.weights @ step**2)
            if gain < _NO_GAIN * unit and not self.penalised and self._is_separated():
                break
            if gain < _SETTLED**2 * float(self.weights.sum()):
                break
            moved = link + self._downhill(link, step, events)
            if self.penalised and done >= _PLAIN_ROUNDS:
                if earlier is not None:
                    moved = link + (moved - link) * self._stride(
                        link - earlier[0], earlier[1] - step
                    )
                earlier = link, step
            link = moved
        else:
            raise Unfittable("unsettled")
        if self.penalised or self.family.parameters:
            # Standard errors come from the expected information, as in R.
            link = self.fitted
            self._solve(*self._working(link, events, self.family.information(link, self.events)))
            self._is_separated()

    def _stride(self, move: Floats, easing: Floats) -> float:
        """How many steps to take at once, from how much the last move eased them: a secant."""
        assert self.weights is not None
        eased = float(self.weights @ (move * easing))
        return min(float(self.weights @ move**2) / eased, 10.0) if eased > 0 else 2.0

    def _working(
        self, link: Floats, events: Events, fall: Floats | None = None
    ) -> tuple[Floats, Floats]:
        def of_block(rows: slice) -> Floats:
            pull, own = self.family.pull(link[rows], events.take(rows))
            own = np.maximum(own if fall is None else fall[rows], np.abs(pull) / _GREATEST_RESIDUAL)
            return np.stack([link[rows] + pull / own, own])

        y, weights = by_blocks(of_block, arrays.blocks(len(link)), 2, len(link))
        return y, weights if events.weights is None else weights * events.weights

    def _with_prior(self, link: Floats) -> Events:
        events = self.events
        self._solve(*self._working(link, events))
        leverage = self.leverage if events.weights is None else self.leverage / events.weights
        return self.family.with_prior(events, leverage)

    def _downhill(self, link: Floats, step: Floats, events: Events) -> Floats:
        """The step, halved until it leaves the deviance no worse."""
        if arrays.largest(step) <= _SAFE_STEP:
            return step

        def deviance(at: Floats) -> float:
            return events.total(_each_row(self.family.deviances, at, events))

        before = deviance(link)
        for _ in range(_MOST_HALVINGS):
            if deviance(link + step) <= before * (1 + 1e-9) + 1e-12:
                return step
            step = step / 2
        raise Unfittable("unsettled")

    def _is_separated(self) -> bool:
        """Whether some part of the fit rests only on rows whose outcome it makes certain."""
        gram = np.zeros((self.basis.width,) * 2)
        for block in arrays.blocks(len(self.certain)):
            q = self.orthonormal(self.certain[block])
            gram += q.T @ q
        shares, mixtures = np.linalg.eigh(gram)
        self.unbounded = mixtures[:, shares > 0.99] if shares[-1] > 0.99 else None
        return self.unbounded is not None

    @property
    def _exposed(self) -> float:
        return self.events.total(self.events.size)

    def _from_some_rows(
        self, x: Sequence[Floats], products: Sequence[Product] | None, intercept: bool
    ) -> Floats | None:
        """A start that saves a large table about half of its rounds."""
        events, n = self.events, len(self.events.counts)
        rows = arrays.spread_through(n, _ROWS_FOR_A_START)
        with suppress(Unfittable):
            some = [column[rows] for column in x]
            fit = Reweighted(
                some, events.take(rows), self.family, products=products, intercept=intercept
            )
            link = by_blocks(lambda b: fit.predict([c[b] for c in x]), arrays.blocks(n), n)
            reach = 10 + 2 * np.ptp(fit.fitted)
            if fit.unbounded is None and np.ptp(link) < reach:
                self.family = fit.family
                return link
        return None
