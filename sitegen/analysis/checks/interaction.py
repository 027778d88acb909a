"""Whether one predictor's effect changes with another, by enough to matter."""

import itertools

import numpy as np

from sitegen.analysis.checks.bins import bins_of
from sitegen.analysis.checks.check import Check, Evidence
from sitegen.analysis.checks.others import Others
from sitegen.stats import arrays
from sitegen.stats.arrays import Floats
from sitegen.stats.probing import indicators
from sitegen.wording.numbers import percent

TITLE = "Interaction"
MOST_PREDICTORS = 8
_MOST_COLUMNS = 40
_SURE = 0.005  # over the number of pairs
_WORTHWHILE = 0.05  # of the residual SE


def interaction(others: Others) -> Check:
    model = others.model
    pairs = [
        (a, b)
        for a, b in itertools.combinations(model.strongest(MOST_PREDICTORS), 2)
        if b not in model.design.partners(a)
    ]
    if not pairs or model.overall.is_exact:
        lack = "one predictor, there is no other for its effect" if not model.predictors[1:] else ""
        message = (
            f"With {lack} to change with." if lack else "No pair of predictors is left to cross."
        )
        return Check(TITLE, "not_found", message)
    own = {place: _columns(others, place) for place in set(itertools.chain(*pairs))}
    found = []
    for a, b in pairs:
        if own[a].shape[1] * own[b].shape[1] <= _MOST_COLUMNS:
            crossed = (own[a][:, :, None] * own[b][:, None, :]).reshape(len(own[a]), -1)
            gain = others.probe.adding(crossed, others.ordinary)
            if gain and gain.p * len(pairs) < _SURE and gain.share > _WORTHWHILE:
                found.append((gain.share, a, b))
    if not found:
        return Check(TITLE, "not_found", "No predictor’s effect clearly changes with another.")
    share, *pair = max(found)
    first, second = sorted(pair, key=lambda place: bool(model.predictors[place].levels))
    x, other = model.predictors[first], model.predictors[second]
    codes, names = bins_of(other.values[others.positions], bool(other.levels), other.levels)
    return Check(
        TITLE,
        "found",
        f"The effect of {x.original.label} on {model.y.original.label} changes with "
        f"{other.original.label}, so no one number gives it. Allowing for that cuts the scatter "
        f"by about {percent(share, 0)}.",
        size=share,
        terms=(x.name, other.name),
        evidence=Evidence(other.original.label, others.positions, codes, first, names),
    )


def _columns(others: Others, place: int) -> Floats:
    x = others.model.predictors[place]
    values = x.values[others.positions]
    return indicators(values) if x.levels else np.asarray(arrays.standard_units(values)[:, None])
