"""From a least-squares fit to its four verdicts."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from sitegen.stats.arrays import Positions
from sitegen.stats.least_squares import LeastSquares
from sitegen.stats.verdicts import influence, spread
from sitegen.stats.verdicts.findings import Axis, Verdicts, no_rows, without_evidence
from sitegen.stats.verdicts.noise import noise_of
from sitegen.stats.verdicts.remote import Remote, remote_groups
from sitegen.stats.verdicts.survey import Survey

# Leverage is high at three times the average; in a large sample a row must also have some say.
LEVERAGE_MULTIPLE = 3.0001
LEAST_HIGH_LEVERAGE = 0.020001


def judge(fit: LeastSquares, predictors: Sequence[Axis] | None = None) -> Verdicts:
    """`predictors` default to the fit's inputs, which must then be amounts."""
    if predictors is None:
        degrees = {part.input: part.power for product in fit.products for part in product}
        predictors = [Axis(x, degrees[k]) for k, x in enumerate(fit.x)]
    single = predictors[0] if len(predictors) == 1 and not predictors[0].nominal else None
    noise = noise_of(fit, single is not None and fit.basis.width <= single.degree + 1)
    tilts = influence.Tilts(fit, noise.floor)
    remote = remote_groups(fit, predictors)
    if fit.is_exact or fit.df_residual < 3:
        bend = outliers = without_evidence(fit.df_residual, "exact")
        scatter = without_evidence(fit.df_residual, "exact", spread.ROWS_TO_CLEAR)
    else:
        aside = _steering(tilts, remote, single)
        bend, scatter, outliers = Survey(fit, predictors, noise, aside).findings()
    pull = influence.judge_influence(tilts, remote, outliers.positions)
    return Verdicts(bend, scatter, outliers, pull, *high_leverage(fit))


def high_leverage(fit: LeastSquares) -> tuple[Positions, float]:
    """Such rows, the highest first, and the limit that they pass."""
    limit = min(
        max(LEVERAGE_MULTIPLE * fit.basis.width / fit.n, LEAST_HIGH_LEVERAGE), influence.ALONE
    )
    high = np.flatnonzero(fit.leverage > limit)
    return high[np.argsort(-fit.leverage[high], kind="stable")], limit


def _steering(tilts: influence.Tilts, remote: Sequence[Remote], single: Axis | None) -> Positions:
    """A curve would bend to meet remote rows, so those that steer the fit get no say in it."""

    def steers(group: Remote) -> bool:
        strength = tilts.strength(group.rows)
        if strength > 1 or tilts.rests_on(group):
            return True
        if strength < 1 / 3 or single is None:
            return False
        # Outliers elsewhere widen the scatter that the tilt is measured by.
        others = tilts.refits.suspects(group.rows, single.values, tilts.floor)
        return tilts.strength(group.rows, given=others) > 1

    rows = reduce(np.union1d, (group.rows for group in remote if steers(group)), no_rows())
    return rows if len(rows) <= tilts.fit.df_residual // 3 else no_rows()
