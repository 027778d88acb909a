"""What a family's fit would gain from further columns: a score test, and then a refit."""

import math
from functools import cache, lru_cache

import numpy as np

from sitegen.stats import arrays, distributions
from sitegen.stats.arrays import Floats, Mask, Positions
from sitegen.stats.least_squares import Unfittable
from sitegen.stats.probing import Gain, Probe
from sitegen.stats.reweighting import Reweighted

_WORTH_A_REFIT = 0.05
# The least rms move that matters: of the log odds, and of a log rate.
_LEAST_OF_ODDS, _LEAST_OF_RATE = 0.15, 0.07
# In SDs. One very surprising row must not make a group or a run.
_FURTHEST = 4


class LikelihoodProbe(Probe):
    fit: Reweighted
    # A yes or no shows only part of the likeness that lies behind it.
    DILUTION = 2.5

    def __init__(self, fit: Reweighted, positions: Positions) -> None:
        super().__init__(fit, positions)
        self.least_size = _LEAST_OF_ODDS if fit.family.is_bounded else _LEAST_OF_RATE
        self._positions = positions
        self._before = cache(lambda usable: fit.on(positions[np.frombuffer(usable, bool)]))
        self._orthonormal = lru_cache(maxsize=1)(Reweighted.orthonormal)

    @property
    def scores(self) -> Floats:
        """Not ranks, whose average would depend on each row's fitted value."""
        own = self.fit.pearson[self._positions]
        reach = _FURTHEST * max(arrays.rms(own), 1.0)
        return np.clip(own, -reach, reach)

    def adding(self, columns: Floats, usable: Mask | None = None) -> Gain | None:
        """None, too, if they plainly add little."""
        usable = np.ones(len(columns), bool) if usable is None else usable
        try:
            before, columns = self._before(usable.tobytes()), columns[usable]
            chance, novelty = _score_test(before, self._orthonormal(before), columns)
            if chance > _WORTH_A_REFIT:
                return None
            after = before.on(np.arange(before.n), columns)
        except Unfittable:
            return None
        if (added := after.basis.width - before.basis.width) < 1:
            return None
        assert before.weights is not None
        scale, spare = _scale(after, added)
        gain = max(2 * (after.log_likelihood - before.log_likelihood), 0.0)
        moved = np.clip(after.fitted - before.fitted, -5, 5)
        (old, old_t), (new, new_t) = self._own(before, scale), self._own(after, scale)
        return Gain(
            distributions.f_tail(gain / scale / added, added, spare),
            1 - math.sqrt(max(1 - gain / (before.deviance or 1), 0)),
            novelty,
            old,
            new,
            old_t,
            new_t,
            arrays.rms(moved, before.weights),
            moved,
        )

    def novelty(self, columns: Floats) -> float:
        """The share of these columns that the fit's own do not hold."""
        new = columns * self.root[:, None]
        left = new - self.q @ np.linalg.lstsq(self.q, new)[0]
        return float(np.sum(left**2) / (np.sum(new**2) or 1))

    def _own(self, other: Reweighted, scale: float) -> tuple[Floats, Floats]:
        """The fit's own coefficients and their z in a refit, or NaN where that has none."""
        values = other.known(other.coefficients, other.to_coefficients)
        place = {product: k for k, product in enumerate(other.basis.products)}
        places = [place.get(product, -1) for product in self.fit.basis.products]
        z = values / other.se / math.sqrt(scale)
        return np.append(values, np.nan)[places], np.append(z, np.nan)[places]


def _score_test(fit: Reweighted, q: Floats, columns: Floats) -> tuple[float, float]:
    """Its p, and the least share of a column that is new."""
    assert fit.weights is not None
    new = columns * np.sqrt(fit.weights)[:, None]
    sizes = np.sqrt(np.einsum("ij,ij->j", new, new))
    new = new[:, sizes > 0] / sizes[sizes > 0]
    new -= q @ (q.T @ new)
    shares, mixtures = np.linalg.eigh(gram := new.T @ new)
    if not (alive := shares > 1e-9).any():
        return 1.0, 0.0
    pulls = fit.weighted_residuals @ new @ mixtures[:, alive]
    statistic = float(np.sum(pulls**2 / shares[alive]))
    weights = fit.events.weights
    statistic /= 1.0 if weights is None else float(weights.mean())
    return distributions.chi_square_tail(statistic, int(alive.sum())), float(gram.diagonal().min())


def _scale(fit: Reweighted, added: int) -> tuple[float, float]:
    """The scatter among the rows that decide the last columns, if it is over the family's own."""
    weights = fit.events.weights
    least = 1.0 if weights is None else float(weights @ weights / weights.sum())
    if fit.is_binary or not fit.df_residual:
        return least, math.inf
    says = np.sum(fit.orthonormal()[:, -added:] ** 2, axis=1)
    says *= fit.leverage < 0.99
    squares = np.nan_to_num(fit.weighted_residuals * fit.held_out(slice(None)))
    seen = float(says @ squares) / (float(says.sum()) or 1.0)
    return (seen, fit.df_residual) if seen > least else (least, math.inf)
