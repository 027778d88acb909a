"""A model's coefficients as changes in y that can stand side by side.

A bare coefficient depends on its column's unit, and in a curve or an interaction on its zero too.
So each amount moves across the middle half of its values, and each category from its baseline.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from sitegen.analysis import effects
from sitegen.analysis.calculation import is_comparison
from sitegen.analysis.data_model import DataModel
from sitegen.analysis.effects import Held
from sitegen.analysis.variables import Column, Variable
from sitegen.stats.basis import Part

MOST_SETTINGS = 6


@dataclass(frozen=True)
class Contrast:
    place: int
    label: str
    # "from 35 to 210 days", or "Gentoo against Adelie".
    step: str
    held: Held
    # On the link's scale.
    change: float
    se: float
    # The predictor's own two values, on its fitted scale. A calculation has none.
    ends: tuple[float, ...] = ()
    is_curved: bool = False


def contrasts(model: DataModel) -> list[Contrast]:
    """In the model's order. Any that the model leaves undefined is left out."""
    calculations = _lone_calculations(model)
    found = [_of_calculation(model, k) for k in calculations]
    taken = {place for k in calculations for place in model.design.inputs[k].uses}
    places = [place for place in range(len(model.predictors)) if place not in taken]
    moves = [(place, *move) for place in places for move in _moves(model, place)]
    if moves:
        start = np.repeat([[x.typical] for x in model.predictors], len(moves), axis=1)
        end = start.copy()
        for row, (place, _, held, low, high) in enumerate(moves):
            start[[*held, place], row] = [*held.values(), low]
            end[[*held, place], row] = [*held.values(), high]
        changes = model.rows.rise(list(end), list(start)).tolist()
        errors = model.rows.se_at(list(end), list(start)).tolist()
        labels = [x.original.label for x in model.predictors]
        curved = {
            k for k in places if not (model.predictors[k].levels or effects.is_linear_in(model, k))
        }
        found += [
            Contrast(k, labels[k], step, held, change, se, (low, high), k in curved)
            for (k, step, held, low, high), change, se in zip(moves, changes, errors, strict=True)
        ]
    return sorted((each for each in found if math.isfinite(each.change)), key=lambda c: c.place)


def few_settings(model: DataModel, place: int) -> list[Held]:
    """Of the predictors that this one is crossed with. If they are many, only the first varies."""
    if not has_many_settings(model, place):
        return effects.settings(model, place)
    k = model.design.partners(place)[0]
    first = model.predictors[k]
    values = commonest(first, MOST_SETTINGS) if first.levels else effects.quartiles(first)
    return [{k: float(value)} for value in values]


def has_many_settings(model: DataModel, place: int) -> bool:
    partners = (model.predictors[k] for k in model.design.partners(place))
    return math.prod(len(x.levels) or 2 for x in partners) > MOST_SETTINGS


def commonest(x: Column, most: int) -> list[int]:
    """Levels of a category, in their own order."""
    sizes = np.bincount(x.values.astype(np.intp))
    return sorted(np.argsort(-sizes, kind="stable")[:most].tolist())


def from_to(x: Column, low: float, high: float) -> str:
    """`from 35 to 210 days`, for two values on the fitted scale."""
    about, unit = x.original, x.original.unit
    start = about.reading(effects.original(x, low), with_unit=not unit[:1].isalnum())
    return f"from {start} to {about.reading(effects.original(x, high))}"


def _moves(model: DataModel, place: int) -> Iterator[tuple[str, Held, float, float]]:
    x, settings = model.predictors[place], few_settings(model, place)
    if x.levels:
        base = model.design.baseline(place)
        for level in (level for level in range(len(x.levels)) if level != base):
            step = f"{x.levels[level]} against {x.levels[base]}"
            yield from ((step, held, base, level) for held in settings)
    else:
        low, high = effects.quartiles(x)
        yield from ((from_to(x, low, high), held, low, high) for held in settings)


def _lone_calculations(model: DataModel) -> list[int]:
    """Inputs such as `weight / height²` or `age > 65`, whose columns have no other part to play."""
    design = model.design
    return [
        k
        for k, each in enumerate(design.inputs)
        if (each.uses[1:] or is_comparison(each.node))
        and sum(bool(set(other.uses) & set(each.uses)) for other in design.inputs) == 1
        and [p for p in design.products if any(part.input == k for part in p)] == [(Part(k),)]
    ]


def _of_calculation(model: DataModel, k: int) -> Contrast:
    design, values, table = model.design, model.solution.x[k], model.result.coefficients
    each, column = design.inputs[k], design.has_intercept + design.products.index((Part(k),))
    size, step = 1.0, "true against false"
    if not is_comparison(each.node):
        x = Column.holding(Variable("", ""), values)
        low, high = effects.quartiles(x)
        size, step = high - low, from_to(x, low, high)
    change, se = (float(size * number[column]) for number in (table.estimate, table.se))
    return Contrast(each.uses[0], design.in_words(each.node), step, {}, change, se)
