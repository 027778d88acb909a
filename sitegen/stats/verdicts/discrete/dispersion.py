"""Whether counts scatter more than their family allows, or have more zeros than it does."""

import math

import numpy as np

from sitegen.stats import arrays, distributions
from sitegen.stats.families import Events, NegativeBinomial, Poisson
from sitegen.stats.reweighting import Reweighted
from sitegen.stats.verdicts.findings import Finding, without_evidence

SURE_P, DOUBT_P = 0.002, 0.02
# Of the variance. Standard errors are then out by a tenth.
MATTERS = 1.2
# So much would matter a good deal, so that a weak hint of it leaves a doubt.
_LARGE, _POSSIBLE = 1.5, 0.15
_FEWEST_SPARE = 5
# Of all rows, and of the zeros that were expected.
_EXTRA_ZEROS, _MORE_ZEROS = 0.02, 1.05
_ROWS_FOR_ZEROS = 5_000
_SHARES = (0.0, 0.02, 0.05, 0.1, 0.15, 0.2, 0.27, 0.35, 0.45, 0.55, 0.7, 0.85)
_NARROWINGS = (1.0, 1.15, 1.4, 1.8, 2.5, 4.0, 8.0, 25.0, math.inf)


def judge_scatter(fit: Reweighted) -> tuple[Finding, Finding]:
    """Overdispersion, whose size is Pearson's, and excess zeros."""
    sound = without_evidence(fit.df_residual, needed=_FEWEST_SPARE)
    if fit.is_binary:
        return Finding("not_found"), Finding("not_found")
    if not fit.df_residual:
        return sound, sound
    if fit.family.is_bounded:
        return _judged(fit, _chance_of_pearson(fit), sound), Finding("not_found")
    if fit.family.parameters:
        return Finding("not_found"), _zeros(fit, fit) or sound
    wide = fit.on(np.arange(fit.n), family=NegativeBinomial())
    gain = 2 * (wide.log_likelihood - fit.log_likelihood) / _weight_scale(fit)
    # The likelihood overlooks wide scatter where coefficients have used up many of the rows.
    chance = 1.5 * min(distributions.chi_square_tail(max(gain, 0), 1) / 2, _chance_of_pearson(fit))
    return _judged(fit, chance, sound), _zeros(fit, wide) or sound


def _judged(fit: Reweighted, chance: float, sound: Finding) -> Finding:
    size = float(fit.pearson @ fit.pearson) / fit.df_residual
    if (size > MATTERS and chance < DOUBT_P) or (size > _LARGE and chance < _POSSIBLE):
        is_sure = chance < SURE_P
        return (
            Finding("found", size=size) if is_sure else Finding("cannot_tell", "borderline", size)
        )
    if chance < SURE_P:
        return Finding("not_found", "slight", size)
    return Finding(sound.status, sound.reason, size)


def _chance_of_pearson(fit: Reweighted) -> float:
    """χ², with the fewer degrees of freedom that small counts make it behave as."""
    variances = np.maximum(fit.family.information(fit.fitted, fit.events), 1e-3)
    bounded = 6 / fit.events.size if fit.family.is_bounded else 0
    spread = max(float(np.mean(2 + 1 / variances - bounded)), 2.0)
    shrink = 2 / spread
    squares = float(fit.pearson @ fit.pearson)
    return distributions.chi_square_tail(squares * shrink, fit.df_residual * shrink)


def _weight_scale(fit: Reweighted) -> float:
    weights = fit.events.weights
    return 1.0 if weights is None else float(weights @ weights / weights.sum())


def _zeros(fit: Reweighted, wide: Reweighted) -> Finding | None:
    """Wide scatter gives more zeros too, so they must be better told as a separate kind of row."""
    events = fit.events
    none = Events(np.zeros(fit.n), events.sizes)
    chances = np.exp(fit.family.log_chances(fit.fitted, none))
    seen, expected = float(np.count_nonzero(events.counts == 0)), float(chances.sum())
    if seen < max(expected * _MORE_ZEROS, expected + _EXTRA_ZEROS * fit.n):
        return None
    inflated, plain, narrow = _likelihoods(wide)
    scale = _weight_scale(fit)
    chance = distributions.chi_square_tail(2 * (inflated - plain) / scale, 1) / 2
    if wide is not fit and narrow > plain:
        spread = math.sqrt(float(chances @ (1 - chances)))
        chance = min(chance, distributions.normal_cdf((expected - seen + 0.5) / (spread or 1e-9)))
    if chance > DOUBT_P:
        return None
    size = seen / max(expected, 1e-9)
    return (
        Finding("found", size=size)
        if chance < SURE_P
        else Finding("cannot_tell", "borderline", size)
    )


def _likelihoods(wide: Reweighted) -> tuple[float, float, float]:
    """With a share of rows that are always zero; without; and with them but no wide scatter."""
    rows = arrays.spread_through(wide.n, _ROWS_FOR_ZEROS)
    events, link = wide.events.take(rows), wide.fitted[rows]
    theta = getattr(wide.family, "theta", math.inf)
    is_zero = events.counts == 0

    def likelihood(share: float, family: Poisson) -> float:
        own = family.log_chances(link - math.log1p(-share), events) + math.log1p(-share)
        if share:
            own[is_zero] = np.logaddexp(own[is_zero], math.log(share))
        return events.total(own)

    table = np.array(
        [[likelihood(s, NegativeBinomial(theta * times)) for s in _SHARES] for times in _NARROWINGS]
    )
    return float(table.max()), float(table[:, 0].max()), float(table[-1, 1:].max())
