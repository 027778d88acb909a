"""What a fit would gain from further columns, found without fitting it again."""

import math
from dataclasses import dataclass

import numpy as np

from sitegen.stats import comparison
from sitegen.stats.arrays import Floats, Mask, Positions, tied_if_close
from sitegen.stats.least_squares import LeastSquares

_NEGLIGIBLE = 1e-9


@dataclass(frozen=True)
class Gain:
    p: float
    # The share by which the residual SE falls.
    share: float
    # Of the new columns, the least share that the fit's own columns do not hold.
    novelty: float
    # The fit's coefficients on these rows, and their t, without and with the new columns.
    before: Floats
    after: Floats
    t_before: Floats
    t_after: Floats
    # To set against the probe's `least_size`: the share, or for a family the rms move of the link.
    size: float
    # How far each usable row's fitted value moves: weighted for a line, and else on the link.
    moves: Floats


class Probe:
    """A fit on some of its rows, through its orthonormal columns."""

    least_size = 0.05
    DILUTION = 1.0

    def __init__(self, fit: LeastSquares, positions: Positions) -> None:
        self.fit, self.q = fit, fit.orthonormal(positions)
        self.residuals = fit.weighted_residuals[positions]
        self.root = (
            np.ones(len(positions)) if fit.weights is None else np.sqrt(fit.weights[positions])
        )
        self._gram = self.q.T @ self.q
        self._whole = _inverse(self._gram)

    @property
    def scores(self) -> Floats:
        """The residuals, in a form that no one row can sway."""
        return ranks(tied_if_close(self.residuals))

    def adding(self, columns: Floats, usable: Mask | None = None) -> Gain | None:
        """None if they add nothing, or leave too few rows to judge by."""
        q, errors, new = self.q, self.residuals, columns * self.root[:, None]
        inverse, rank = self._whole
        if usable is not None and not usable.all():
            inverse, rank = _inverse(self._gram - q[~usable].T @ q[~usable])
            q, errors, new = q[usable], errors[usable], new[usable]
        shift = inverse @ (errors @ q)
        errors = errors - q @ shift
        sizes = np.linalg.norm(new, axis=0)
        new = new[:, sizes > 0] / sizes[sizes > 0]
        shared = inverse @ (q.T @ new)
        new = new - q @ shared
        own, added = _inverse(gram := new.T @ new, floor=1.0)
        if not added or (spare := len(errors) - rank - added) < 5:
            return None
        step = own @ (errors @ new)
        moves = new @ step
        total, left = float(errors @ errors), float(np.sum((errors - moves) ** 2))
        if not total:
            return None
        mixing = self.fit.to_coefficients
        before, carried = self.fit.coefficients + mixing @ shift, mixing @ shared
        after, spread = before - carried @ step, np.sum(mixing @ inverse * mixing, axis=1)
        wider = spread + np.sum(carried @ own * carried, axis=1)
        scatter, remaining = math.sqrt(total / (spare + added)), math.sqrt(left / spare)
        with np.errstate(divide="ignore", invalid="ignore"):
            t = before / np.sqrt(spread) / scatter, after / np.sqrt(wider) / remaining
        chance = comparison.chance_of_gain(total, left, added, spare)
        share = 1 - remaining / scatter
        novelty = float(gram.diagonal().min())
        return Gain(chance, share, novelty, before, after, *t, share, moves)


def indicators(codes: Floats) -> Floats:
    """A column for each code but the first. A gap is in none."""
    return np.asarray(codes[:, None] == np.unique(codes[~np.isnan(codes)])[1:], dtype=float)


def ranks(values: Floats) -> Floats:
    """From −½ to ½. Ties share a rank, so that the order of the rows plays no part."""
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    return np.asarray((np.cumsum(counts) - counts / 2)[places] / len(values) - 0.5)


def _inverse(gram: Floats, floor: float = 0.0) -> tuple[Floats, int]:
    sizes, axes = np.linalg.eigh(gram)
    alive = sizes > _NEGLIGIBLE * max(sizes.max(initial=0), floor)
    return axes[:, alive] / sizes[alive] @ axes[:, alive].T, int(alive.sum())
