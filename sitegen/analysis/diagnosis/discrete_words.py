"""A fit to a yes or no, or to a count, in words."""

import math

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.diagnosis.stated_effects import StatedEffect, stated_effects
from sitegen.analysis.discrete import Discrete, beyond_measure
from sitegen.wording.numbers import percent, show, with_percent

_MOST_TOLD = 3


def effects_in_words(model: DataModel, discrete: Discrete) -> str:
    known = [effect for effect in stated_effects(model) if not math.isnan(effect.estimate)]
    if not known:
        return "No effect has a finite estimate."
    if known[_MOST_TOLD:]:
        known = sorted(known, key=lambda effect: -effect.sureness)[:_MOST_TOLD]
    verb = "are" if discrete.is_chance else "is"
    clauses = "; ".join(f"{_size(effect.estimate)} {effect.comparison}" for effect in known)
    subject = discrete.multiplied if discrete.is_chance else f"rate of {discrete.observed.label}"
    if not (discrete.is_chance or model.sample.size_variable):
        subject = f"expected count of {discrete.observed.label}"
    opening = "Among rows that are alike in the other predictors, the"
    said = f"{opening if model.predictors[1:] else 'The'} {subject} {verb} {clauses}."
    return f"{said} {_on_own_scale(discrete, known[0])}".strip() if len(known) == 1 else said


def _size(ratio: float) -> str:
    if beyond_measure(ratio):
        return f"immeasurably {'higher' if ratio > 1 else 'lower'}"
    if ratio >= 2:
        return f"{show(ratio)} times as high"
    change = with_percent(show(100 * abs(ratio - 1), 2 + (ratio < 0.05)))
    return f"{change} {'higher' if ratio > 1 else 'lower'}"


def _on_own_scale(discrete: Discrete, effect: StatedEffect) -> str:
    if not (usual := effect.usual):
        return ""
    what = "chance" if discrete.is_chance else "expected value"
    start, end = discrete.reading(usual.start), discrete.reading(usual.end)
    return f"The {what} goes from {start} to {end} as {usual.over}."


def closeness(model: DataModel) -> str:
    overall = model.overall
    if overall.is_separated or not model.df_residual:
        return ""
    share = percent(overall.explained, 0) if overall.explained >= 0.01 else f"under {percent(0.01)}"
    return f"The {model.noun} accounts for {share} of the variation between rows, by deviance."
