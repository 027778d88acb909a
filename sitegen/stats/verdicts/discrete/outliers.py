"""Outliers: outcomes that a fit to the other rows all but rules out, even among so many."""

from dataclasses import replace

import numpy as np

from sitegen.stats import distributions
from sitegen.stats.arrays import Floats, Mask, Positions
from sitegen.stats.families import Events, Family, NegativeBinomial
from sitegen.stats.reweighting import Reweighted, quantile_residuals
from sitegen.stats.verdicts.findings import Finding, without_evidence
from sitegen.stats.verdicts.refits import largest

# How many rows as surprising as this one chance would give, in the whole table.
SURE, DOUBT, SUSPECT = 0.003, 0.01, 0.1
_NO_SAY = 1e-12


def suspects(fit: Reweighted, rows: Positions) -> Positions:
    """Among every row. `rows` are enough of them to measure the scatter by."""
    most = min(2 + fit.n // 100, 100, fit.df_residual // 4)
    if not most:
        return np.empty(0, np.intp)
    if fit.is_binary:
        chances = np.exp(fit.log_chances)
        rarest = largest(1 - chances, 0.9, most)
        return rarest[_as_rare(chances[rarest], fit, 1.0) < SUSPECT]
    residuals = fit.quantile_residuals
    if fit.family.is_bounded:
        residuals = residuals / max(1.0, float(np.median(np.abs(residuals))) / 0.6745)
    elif not fit.family.parameters and (fit.dispersion or 0) > 1.1:
        wide = fit.on(rows, family=NegativeBinomial())
        link = wide.fitted if len(rows) == fit.n else fit.fitted
        residuals = quantile_residuals(wide.family, link, fit.events)
    limit = -float(distributions.normal_quantile(SUSPECT / 2 / fit.n))
    return largest(np.abs(residuals), limit, most)


def judge_outliers(fit: Reweighted, rows: Positions, is_suspect: Mask, bends: Floats) -> Finding:
    """The yardstick allows for the bends and for wide scatter, and gives the suspects no say."""
    nothing = without_evidence(fit.rarer_events - fit.basis.width)
    if not is_suspect.any():
        return nothing
    events = fit.events.take(rows)
    says = np.where(is_suspect, _NO_SAY, 1.0) * (1.0 if events.weights is None else events.weights)
    family = fit.family if fit.family.is_bounded else NegativeBinomial()
    others = fit.on(rows, bends, family, replace(events, weights=says))
    assert others.weights is not None
    own, link = events.take(is_suspect), others.fitted[is_suspect]
    above = own.rates > others.family.mean(link)
    # The others leave the link in some doubt, and each suspect has the benefit of it.
    doubt = np.sqrt(others.leverage / others.weights)[is_suspect]
    link += np.where(above, doubt, -doubt)
    chances = _as_far(others.family, link, own, above)
    sizes = -distributions.normal_quantile(np.clip(chances, 1e-300, 0.5))
    if fit.is_binary:
        expected = _as_rare(chances, others, fit.n / len(rows))
    else:
        if fit.family.is_bounded:
            spare = max(others.df_residual - len(link), 1)
            sizes /= max(1.0, np.sum(others.pearson[~is_suspect] ** 2) / spare) ** 0.5
        expected = fit.n * distributions.t_two_sided(sizes, others.df_residual - len(link))
    order = np.argsort(-sizes, kind="stable")
    found, doubtful = (order[expected[order] < limit] for limit in (SURE, DOUBT))
    positions, size = rows[is_suspect], float(sizes.max())
    if len(found):
        side = "above" if above[found].all() else "" if above[found].any() else "below"
        amount = float(chances[found[0]])
        return Finding("found", "plain", size, amount, side, positions=positions[found])
    if len(doubtful):
        return Finding("cannot_tell", "borderline", size, doubtful=positions[doubtful])
    return nothing


def _as_far(family: Family, link: Floats, events: Events, above: Mask) -> Floats:
    """The chance of each count, or of one further out on its side."""
    beyond = np.where(above, family.tail(link, events, upper=True), family.tail(link, events))
    return np.asarray(beyond + np.exp(family.log_chances(link, events)))


def _as_rare(chances: Floats, fit: Reweighted, times: float) -> Floats:
    """Only rows with a nearly certain outcome can surprise, so only those count as looks."""
    upsets = fit.family.mean(-np.abs(fit.fitted))
    upsets = np.sort(upsets[upsets <= chances.max(initial=0)])
    so_far = np.append(0, np.cumsum(upsets))
    return np.asarray(chances + times * so_far[np.searchsorted(upsets, chances)])
