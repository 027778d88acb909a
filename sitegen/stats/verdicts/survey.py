"""Look at the residuals along every axis, and keep the clearest view of each fault."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from sitegen.stats.arrays import Floats, Positions, blocks, tied_if_close
from sitegen.stats.least_squares import LeastSquares
from sitegen.stats.verdicts import curvature, spread
from sitegen.stats.verdicts.cells import Cells
from sitegen.stats.verdicts.findings import Axis, Finding
from sitegen.stats.verdicts.mean_curve import MeanCurves
from sitegen.stats.verdicts.noise import Noise
from sitegen.stats.verdicts.outliers import judge_outliers
from sitegen.stats.verdicts.pattern import Pattern, Tracer
from sitegen.stats.verdicts.refits import Refits

MOST_BENDS = 4
DWARFED = 0.1  # of the rms error: smaller features cannot be seen in a plot that holds outliers

Patterns = dict[int | None, Pattern]


class Survey:
    """The residuals seen along each predictor and, if there are several, the fitted values."""

    def __init__(
        self, fit: LeastSquares, predictors: Sequence[Axis], noise: Noise, aside: Positions
    ) -> None:
        self.fit, self.noise, self.aside = fit, noise, aside
        self.axes: dict[int | None, Axis] = dict(enumerate(predictors))
        self.single = len(predictors) == 1 and not predictors[0].nominal
        if len(predictors) > 1 and np.ptp(fit.fitted) > 1e-9 * np.ptp(fit.y):
            self.axes[None] = Axis(tied_if_close(fit.fitted))
        self.cells = {key: Cells(axis, aside) for key, axis in self.axes.items()}

    def findings(self) -> tuple[Finding, Finding, Finding]:
        fit = self.fit
        refits = Refits(fit, fit.weighted_residuals)
        along = self.axes.get(None, self.axes[0]).values
        suspects = refits.suspects(self.aside, along, max(self.noise.floor, self.noise.step / 2))
        patterns = self._trace(refits, suspects)
        if not self.single and len(np.setxor1d(suspects, _simplest(patterns).left_out)):
            patterns = self._trace(refits, _simplest(patterns).left_out)
        bend = latest = self._curvature(patterns)
        for _ in range(0 if self.single else MOST_BENDS):
            if latest.status != "found":
                break
            refits = refits.less(self._bend_by_row(patterns[latest.axis]))
            patterns = self._trace(refits, patterns[latest.axis].left_out)
            latest = self._curvature(patterns)
        scatter = self._strongest(patterns, spread.judge_spread, lambda p: p.cells.size > 1)
        if scatter.status == "not_found" and self.noise.step and len(np.unique(fit.y)) == 2:
            scatter = Finding("cannot_tell", "two_values")
        pattern = _simplest(patterns)
        outliers = judge_outliers(pattern, refits, self.noise, bend.status != "found")
        if outliers.status == "found":
            visible = DWARFED * math.sqrt(fit.sum_of_squares / fit.n)
            bend, scatter = (
                Finding("cannot_tell", "dwarfed")
                if f.status == "found" and f.amount < visible
                else f
                for f in (bend, scatter)
            )
        return bend, scatter, outliers

    def _trace(self, refits: Refits, suspects: Positions) -> Patterns:
        out = np.union1d(self.aside, suspects)
        residuals = refits.residuals_without(out, standardised=not self.single)
        through_zero = self.single and not self.fit.basis.intercept
        return {
            key: Tracer(MeanCurves(cells, through_zero), residuals, self.noise).trace(suspects)
            for key, cells in self.cells.items()
        }

    def _curvature(self, patterns: Patterns) -> Finding:
        if all(axis.nominal for key, axis in self.axes.items() if key is not None):
            return Finding("cannot_tell", "few_values")
        return self._strongest(
            patterns,
            curvature.judge_curvature,
            lambda pattern: not pattern.cells.axis.nominal and curvature.can_bend(pattern),
        )

    def _strongest(
        self,
        patterns: Patterns,
        verdict: Callable[[Pattern, int | None, int, int], Finding],
        usable: Callable[[Pattern], bool],
    ) -> Finding:
        keys = [key for key, pattern in patterns.items() if usable(pattern)]
        findings = [verdict(patterns[key], key, len(keys), self.fit.df_residual) for key in keys]
        gravity = {"found": 2, "cannot_tell": 1, "not_found": 0}

        def weight(finding: Finding) -> tuple[int, float]:
            # A predictor tells the reader more than the fitted values do.
            favour = 0.85 if finding.axis is None else 1.0
            return gravity[finding.status], favour * (finding.size or 0)

        return max(findings, key=weight, default=Finding("cannot_tell", "few_values"))

    def _bend_by_row(self, pattern: Pattern) -> Floats:
        bend = np.empty(self.fit.n)
        for rows in blocks(self.fit.n):
            bend[rows] = pattern.level.at(pattern.cells, rows)
        return bend if self.noise.root_weights is None else bend * self.noise.root_weights


def _simplest(patterns: Patterns) -> Pattern:
    return min(patterns.values(), key=lambda pattern: pattern.cost)
