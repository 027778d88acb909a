"""Rows gathered into bins, since a single yes, no or small count shows little."""

import math
from dataclasses import dataclass, fields, replace

import numpy as np

from sitegen.analysis.data_model import DataModel
from sitegen.figures.fits.against import Against
from sitegen.figures.fits.outcomes import fitted_if_known, fitted_or_limit, is_yes_or_no
from sitegen.stats import arrays
from sitegen.stats.arrays import Floats, Mask, Positions
from sitegen.stats.distributions import chi_square_tail, t_multiplier
from sitegen.stats.rate_intervals import rate_limits, share_limits

_FEWEST, _MOST, _MOST_AMONG_GROUPS = 3, 10, 6
# So many values each get a bin. So do more, if each has cases enough to show something.
_FEW_VALUES, _MOST_VALUES, _ENOUGH_CASES = 12, 30, 15
_MOST_SORTED = 100_000
_ROWS_FOR_OWN_SCATTER = 20
_SELDOM = 0.01


@dataclass(frozen=True, eq=False)
class Bins:
    """Each array has an entry for every bin that holds a row."""

    group: Positions
    n: Positions
    # The least, average and greatest x.
    start: Floats
    x: Floats
    end: Floats
    observed: Floats
    low: Floats
    high: Floats
    # NaN where a row has no estimate.
    fitted: Floats
    # Whether the rows scatter more than the family allows, so that the intervals follow the rows.
    is_widened: bool = False

    def take(self, chosen: Mask) -> Bins:
        own = (part.name for part in fields(self) if part.name != "is_widened")
        return replace(self, **{name: getattr(self, name)[chosen] for name in own})


class Binning:
    """Each row’s bin. Bins hold about equally many rows, and equal values stay together."""

    def __init__(
        self,
        against: Against,
        weights: Floats,
        cases: Floats,
        count: int | None = None,
        groups: Floats | None = None,
    ) -> None:
        """`weights` are for averages. `cases` say how many bins the rows can fill."""
        x = against.values
        cut = arrays.tied_if_close(x) if against.role == "fitted" else x
        codes = np.zeros(len(x), np.intp) if groups is None else groups.astype(np.intp)
        present = np.flatnonzero(np.bincount(codes)).tolist()
        most = _MOST_AMONG_GROUPS if present[1:] else _MOST
        self.place, owners = np.zeros(len(x), np.intp), list[int]()
        for group in present:
            inside = np.flatnonzero(codes == group) if present[1:] else slice(None)
            own = cut[inside]
            if not against.variable.levels:
                own = arrays.places(_edges(own, float(cases[inside].sum()), count, most), own) * 1.0
            filled = np.bincount(own.astype(np.intp)) > 0
            self.place[inside] = len(owners) + np.cumsum(filled)[own.astype(np.intp)] - 1
            owners += [group] * int(filled.sum())
        self._x, self._weights, self._owners = x, weights, np.array(owners)
        self.n, self.weight = np.bincount(self.place), self.total(weights)

    def total(self, values: Floats) -> Floats:
        return np.asarray(np.bincount(self.place, values), dtype=float)

    def average(self, values: Floats) -> Floats:
        return self.total(values * self._weights) / self.weight

    def bins(self, observed: Floats, limits: tuple[Floats, Floats], fitted: Floats) -> Bins:
        start, end = np.full(len(self.n), np.inf), np.full(len(self.n), -np.inf)
        np.minimum.at(start, self.place, self._x)
        np.maximum.at(end, self.place, self._x)
        x = np.clip(self.average(self._x), start, end)
        return Bins(self._owners, self.n, start, x, end, observed, *limits, fitted)


def outcome_bins(
    model: DataModel,
    against: Against,
    count: int | None = None,
    level: float = 0.95,
    groups: Floats | None = None,
) -> Bins:
    """Events over trials or exposure, with a score interval. Weights count as in the fit."""
    assert model.discrete is not None
    events, is_chance = model.discrete.events, model.discrete.is_chance
    sizes = np.broadcast_to(events.size, model.n)
    weights = sizes if events.weights is None else sizes * events.weights
    binning = Binning(against, weights, _cases(model), count, groups)
    fitted = fitted_or_limit(model)
    observed, expected = binning.average(model.y.values), binning.average(fitted)

    # A row's variance, as a multiple of the Poisson's.
    excess = 1 - fitted if is_chance else 1 + fitted * sizes / (model.theta or math.inf)
    pulls = weights * (model.y.values - fitted)
    widening = _widening(model, binning, pulls, weights * fitted * excess)
    worth = binning.weight / widening
    if model.theta:
        worth /= np.maximum(binning.average(fitted * excess) / np.maximum(expected, 1e-300), 1)
    limits = (share_limits if is_chance else rate_limits)(observed, worth, _z(level))
    if model.overall.is_separated:
        expected = binning.average(fitted_if_known(model))
    return replace(binning.bins(observed, limits, expected), is_widened=bool(widening.max() > 1))


def link_bins(
    model: DataModel,
    against: Against,
    effect: Floats,
    rows: Positions | slice = slice(None),
    groups: Floats | None = None,
) -> Bins:
    """The average of `effect` plus the working residual, for these rows, on the link's scale."""
    assert model.rows.link_weights is not None
    weights, left = model.rows.link_weights[rows], model.rows.link_residual[rows]
    binning = Binning(against, weights, _cases(model)[rows], groups=groups)
    middle = binning.average(effect + left)
    widening = _widening(model, binning, weights * left, weights)
    margin = _z(0.95) * np.sqrt(widening / binning.weight)
    found = binning.bins(middle, (middle - margin, middle + margin), binning.average(effect))
    return replace(found, is_widened=bool(widening.max() > 1)).take(np.isfinite(middle))


def _z(level: float) -> float:
    return t_multiplier(level, math.inf)


def _cases(model: DataModel) -> Floats:
    assert model.discrete is not None
    return np.broadcast_to(model.discrete.events.size if model.discrete.is_chance else 1.0, model.n)


def _edges(x: Floats, cases: float, count: int | None, most: int) -> Floats:
    """Where each bin but the first starts."""
    some = np.sort(x[arrays.spread_through(len(x), _MOST_SORTED)])
    singly = count or max(_FEW_VALUES, min(_MOST_VALUES, cases / _ENOUGH_CASES))
    if len(np.unique(some)) <= singly and len(values := np.unique(x)) <= singly:
        return values[1:]
    count = count or int(np.clip(round(math.sqrt(cases) / 1.6), _FEWEST, most))
    cuts = np.arange(1, count) * len(some) // count
    # A run of equal values goes whole to the side that has most of it.
    first, beyond = (np.searchsorted(some, some[cuts], side) for side in ("left", "right"))
    cuts = np.where(cuts - first <= beyond - cuts, first, beyond)
    return np.unique(some[cuts[(cuts > 0) & (cuts < len(some))]])


def _widening(model: DataModel, binning: Binning, pulls: Floats, variances: Floats) -> Floats:
    """How many times the family's variance each bin has, if the rows clearly have more.

    It is measured within bins, so that a fit of the wrong shape does not excuse itself.
    """
    plain, spare = np.ones(len(binning.n)), int((binning.n - 1).sum())
    if not spare or (is_yes_or_no(model) and not model.errors.allow_for_spread):
        return plain
    share = variances / np.maximum(binning.total(variances), 1e-300)[binning.place]
    found = binning.total((pulls - share * binning.total(pulls)[binning.place]) ** 2)
    allowed = np.maximum(binning.total(variances * (1 - share)), 1e-12)
    pooled = float((binning.n - 1) @ (found / allowed)) / spare
    if chi_square_tail(pooled * spare, spare) > _SELDOM:
        return plain
    return np.maximum(np.where(binning.n < _ROWS_FOR_OWN_SCATTER, pooled, found / allowed), 1)
