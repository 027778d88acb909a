"""From a family's fit to its verdicts, each with the other faults allowed for."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sitegen.stats import arrays
from sitegen.stats.least_squares import Unfittable
from sitegen.stats.reweighting import Reweighted
from sitegen.stats.verdicts.discrete import dispersion, outliers
from sitegen.stats.verdicts.discrete.bends import judge_bends
from sitegen.stats.verdicts.discrete.influence import judge_influence
from sitegen.stats.verdicts.findings import Axis, Finding, Verdicts, no_rows
from sitegen.stats.verdicts.judge import high_leverage

# Enough to show any bend or scatter that is large enough to matter. Odd rows are sought in all.
MOST_ROWS = 50_000


@dataclass(frozen=True)
class DiscreteVerdicts(Verdicts):
    overdispersion: Finding
    excess_zeros: Finding


def judge_discrete(fit: Reweighted, predictors: Sequence[Axis]) -> DiscreteVerdicts:
    even, high = Finding("not_found"), high_leverage(fit)
    unknown = Finding("cannot_tell", "few_values")
    if fit.unbounded is not None and len(fit.certain) >= fit.df_residual:
        unknown = Finding("cannot_tell", "separated")
    elif fit.df_residual:
        try:
            bend, odd, scatter, zeros = _findings(fit, predictors)
        except Unfittable:
            unknown = Finding("cannot_tell", "few_rows")
        else:
            pull = judge_influence(fit, predictors, odd.positions)
            return DiscreteVerdicts(bend, even, odd, pull, *high, scatter, zeros)
    return DiscreteVerdicts(unknown, even, unknown, unknown, no_rows(), high[1], unknown, unknown)


def _findings(
    fit: Reweighted, predictors: Sequence[Axis]
) -> tuple[Finding, Finding, Finding, Finding]:
    rows = arrays.spread_through(fit.n, MOST_ROWS)
    suspects = outliers.suspects(fit, rows)
    rows = np.union1d(rows, suspects)
    is_suspect = np.isin(rows, suspects)
    axes = [Axis(axis.values[rows], axis.degree, axis.nominal) for axis in predictors]
    bend, columns = judge_bends(fit, rows, ~is_suspect, axes)
    odd = outliers.judge_outliers(fit, rows, is_suspect, columns)
    usual = ~np.isin(rows, odd.positions)
    scatter, zeros = dispersion.judge_scatter(fit.on(rows[usual], columns[usual]))
    return bend, odd, scatter, zeros
