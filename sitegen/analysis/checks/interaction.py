"""Whether one predictor's effect changes with another, by enough to matter."""

import itertools
from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING

import numpy as np

from sitegen.analysis.checks.bins import bins_of
from sitegen.analysis.checks.check import Check, Evidence
from sitegen.analysis.checks.others import Others
from sitegen.analysis.discrete import typical_factor
from sitegen.stats import arrays
from sitegen.stats.arrays import Floats
from sitegen.stats.probing import Gain, indicators
from sitegen.wording.numbers import percent

if TYPE_CHECKING:
    from sitegen.analysis.data_model import DataModel

TITLE = "Interaction"
MOST_PREDICTORS = 8
_MOST_COLUMNS = 40
_SURE = 0.005  # over the number of pairs
_WORTH_A_TRY = 0.01


def interaction(others: Others) -> Check:
    model = others.model
    if not (pairs := _pairs(model)) or model.overall.is_exact:
        lack = "one predictor, there is no other for its effect" if not model.predictors[1:] else ""
        message = (
            f"With {lack} to change with." if lack else "No pair of predictors is left to cross."
        )
        return Check(TITLE, "not_found", message)
    found = [
        (gain.size, a, b)
        for gain, a, b in _gains(others, pairs)
        if gain.p * len(pairs) < _SURE and gain.size > others.probe.least_size
    ]
    if not found:
        return Check(TITLE, "not_found", "No predictor’s effect clearly changes with another.")
    share, *pair = max(found)
    first, second = sorted(pair, key=lambda place: bool(model.predictors[place].levels))
    x, other = model.predictors[first], model.predictors[second]
    codes, names = bins_of(other.values[others.positions], bool(other.levels), other.levels)
    gained = f"cuts the scatter by about {percent(share, 0)}"
    if discrete := model.discrete:
        gained = f"changes the {discrete.multiplied} by {typical_factor(share)}"
    return Check(
        TITLE,
        "found",
        f"The effect of {x.original.label} on {model.y.original.label} changes with "
        f"{other.original.label}, so no one number gives it. Allowing for that {gained}.",
        size=share,
        terms=(x.name, other.name),
        evidence=Evidence(other.original.label, others.positions, codes, first, names),
    )


def likeliest_pair(others: Others, among: Collection[int]) -> tuple[str, ...]:
    """One of these predictors and another, if crossing them is at least worth a try."""
    pairs = [pair for pair in _pairs(others.model) if not set(pair).isdisjoint(among)]
    chance, *pair = min(((gain.p, a, b) for gain, a, b in _gains(others, pairs)), default=(1, 0, 0))
    return tuple(others.model.predictors[int(k)].name for k in pair if chance < _WORTH_A_TRY)


def _pairs(model: DataModel) -> list[tuple[int, int]]:
    pairs = itertools.combinations(model.strongest(MOST_PREDICTORS), 2)
    return [(a, b) for a, b in pairs if b not in model.design.partners(a)]


def _gains(others: Others, pairs: list[tuple[int, int]]) -> Iterator[tuple[Gain, int, int]]:
    own = {place: _columns(others, place) for place in set(itertools.chain(*pairs))}
    for a, b in pairs:
        if own[a].shape[1] * own[b].shape[1] <= _MOST_COLUMNS:
            crossed = (own[a][:, :, None] * own[b][:, None, :]).reshape(len(own[a]), -1)
            if gain := others.probe.adding(crossed, others.ordinary):
                yield gain, a, b


def _columns(others: Others, place: int) -> Floats:
    x = others.model.predictors[place]
    values = x.values[others.positions]
    return indicators(values) if x.levels else np.asarray(arrays.standard_units(values)[:, None])
