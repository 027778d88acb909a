"""The fit without some of its rows, in closed form from its orthonormal columns."""

import math
from dataclasses import dataclass
from functools import reduce

import numpy as np

from sitegen.stats.arrays import Floats, Positions, blocks
from sitegen.stats.least_squares import LeastSquares
from sitegen.stats.verdicts.findings import no_rows

SD_PER_MEDIAN_DEVIATION = 1.4826
COLLAPSED = 1e-10  # what is left of a direction of the design once its rows have gone
TIE = 1.000001  # sizes closer than this are equal but for rounding
TRIMMED_SHARE = 0.3
SEARCH_ROWS = 5_000  # above this, a block that could capture the fit is part of the pattern


def suspect_limit(n: int) -> float:
    """A little beyond the largest of n normal errors, in SDs."""
    return math.sqrt(2 * math.log(n)) + 0.4


def most_outliers(n: int) -> int:
    """More rows than this are a feature of the data, not exceptions to it."""
    return min(n // 3, 10 + n // 7)


def largest(sizes: Floats, limit: float, most: int) -> Positions:
    """Where the sizes pass the limit: at most so many, and never only some of a tie."""
    found = np.flatnonzero(sizes > limit)
    if len(found) > most:
        edge = np.partition(sizes[found], -1 - most)[-1 - most]
        found = found[sizes[found] > edge * TIE]
    return found


@dataclass(frozen=True)
class Refit:
    shift: Floats  # of the coefficients of the orthonormal columns
    gram: Floats  # of those columns over the remaining rows
    inverse: Floats
    collapsed: bool  # the remaining rows cannot determine every coefficient

    def leverage(self, orthonormal_rows: Floats) -> Floats:
        return np.asarray(np.einsum("ij,ij->i", orthonormal_rows @ self.inverse, orthonormal_rows))


@dataclass(frozen=True)
class Refits:
    fit: LeastSquares
    residuals: Floats  # weighted, and orthogonal to the design

    def without(self, rows: Positions) -> Refit:
        gram, pull = np.eye(self.fit.basis.width), np.zeros(self.fit.basis.width)
        for block in blocks(len(rows)):
            gone = self.fit.orthonormal(rows[block])
            gram -= gone.T @ gone
            pull += self.residuals[rows[block]] @ gone
        sizes, directions = np.linalg.eigh(gram)
        alive = sizes > COLLAPSED
        inverse = directions[:, alive] / sizes[alive] @ directions[:, alive].T
        return Refit(-inverse @ pull, gram, inverse, not alive.all())

    def residuals_without(self, rows: Positions, standardised: bool = False) -> Floats:
        """Every row's residual from the refit; if standardised, with the variance of the noise."""
        if not len(rows) and not standardised:
            return self.residuals
        refit = self.without(rows)
        residuals = np.empty(self.fit.n)
        sign = np.full(self.fit.n, -1, np.int8)
        sign[rows] = 1
        for block in self.fit.blocks():
            q = self.fit.orthonormal(block)
            residuals[block] = self.residuals[block] - q @ refit.shift
            if standardised:
                residuals[block] /= np.sqrt(np.maximum(1 + sign[block] * refit.leverage(q), 1e-6))
        return residuals

    def less(self, bend: Floats) -> Refits:
        """The same for the response with a weighted bend taken off. `bend` is overwritten."""
        absorbed = np.sum([bend[b] @ self.fit.orthonormal(b) for b in self.fit.blocks()], axis=0)
        for block in self.fit.blocks():
            own = self.fit.orthonormal(block) @ absorbed
            bend[block] = self.residuals[block] - bend[block] + own
        return Refits(self.fit, bend)

    def suspects(self, aside: Positions, along: Floats, floor: float) -> Positions:
        """Rows far from a fit that they had no say in, so that they cannot mask each other."""
        n, terms = self.fit.n, self.fit.basis.width
        if n - len(aside) < 2 * terms + 3:
            return no_rows()
        out = self._trimmed(aside, along, floor) if n <= SEARCH_ROWS else aside
        for _ in range(2):
            size = np.abs(self.residuals_without(out, standardised=n <= SEARCH_ROWS))
            size[aside] = 0
            scale = max(SD_PER_MEDIAN_DEVIATION * float(np.median(size)), floor)
            far = largest(size, suspect_limit(n) * scale, most_outliers(n))
            if len(np.setxor1d(out, np.union1d(aside, far))) <= n // SEARCH_ROWS // 10:
                break
            out = np.union1d(aside, far)
        return far

    def _trimmed(self, aside: Positions, along: Floats, floor: float) -> Positions:
        """Least trimmed squares, started from all the rows and from each end left out."""
        n, terms = self.fit.n, self.fit.basis.width
        cut = min(int(TRIMMED_SHARE * n), (n - len(aside) - terms) // 2)
        last = n - 1 - cut - len(aside)
        ordered = np.sort(along)
        ends = (np.flatnonzero(along < ordered[cut]), np.flatnonzero(along > ordered[-1 - cut]))
        results = []
        for start in (no_rows(), *ends):
            out = np.union1d(aside, start)
            for _ in range(3):
                size = np.maximum(np.abs(self.residuals_without(out)), floor)
                size[aside] = np.inf
                edge = float(np.partition(size, last)[last])
                out = np.union1d(aside, np.flatnonzero(size > edge * TIE))
            results.append((float((np.minimum(size, edge) ** 2).sum()), out))
        least = min(squares for squares, _ in results)
        return reduce(np.intersect1d, (out for squares, out in results if squares <= least * TIE))
