"""What each predictor does to the fit: a rise over a step, or a gap between two categories.

Each is the difference between two fitted values, so it is right for any terms. Where a predictor
is crossed with others, it has an effect for each of a few settings of those.
"""

import itertools
import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np

from sitegen.analysis.calculation import is_comparison
from sitegen.analysis.data_model import DataModel
from sitegen.analysis.variables import Column
from sitegen.stats import distributions
from sitegen.stats.arrays import Floats
from sitegen.stats.basis import Part
from sitegen.wording import numbers, words
from sitegen.wording.numbers import percent, show

MOST_SETTINGS = 4
_MOST_TRIED = 500
_UNITS_OF_TIME = frozenset({"year", "month", "week", "day", "hour", "minute", "second"})

Held = Mapping[int, float]
"""Values of some predictors, by their place and on their own scale."""


@dataclass(frozen=True)
class Effect:
    place: int
    kind: Literal["slope", "gap", "curve"]
    # "for every extra day of gestation", or "where sex is male than where it is female".
    over: str
    held: Held
    # On the link's scale.
    start: float
    change: float
    se: float
    df: float
    # The predictor's own two values, on its fitted scale. A calculation has none.
    ends: tuple[float, ...] = ()

    @property
    def p(self) -> float:
        return float(distributions.t_two_sided(self.change / self.se, self.df)) if self.se else 0.0

    def limits(self, level: float = 0.95) -> tuple[float, float]:
        margin = self.se * distributions.t_multiplier(level, self.df)
        return self.change - margin, self.change + margin


def effects_of(model: DataModel, place: int) -> list[Effect]:
    """One for each setting; for a category, one for each level in each setting."""
    if own := _of_calculation(model, place):
        return own if own[0].place == place else []
    x = model.predictors[place]
    if x.levels:
        base = model.design.baseline(place)
        others = (level for level in range(len(x.levels)) if level != base)
        return [e for level in others for e in between(model, place, base, level)]
    if not is_linear_in(model, place):
        low, high = quartiles(x)
        start, end = (x.original.reading(original(x, value)) for value in (low, high))
        over = f"where {x.original.label} is {end} than where it is {start}"
        return _at_each_setting(model, place, "curve", over, low, high)
    step, over = _step(x)
    middle = x.typical
    return _at_each_setting(model, place, "slope", over, middle, middle + step)


def between(model: DataModel, place: int, low: int, high: int) -> list[Effect]:
    x = model.predictors[place]
    over = f"where {x.label} is {x.levels[high]} than where it is {x.levels[low]}"
    return _at_each_setting(model, place, "gap", over, low, high)


def is_linear_in(model: DataModel, place: int) -> bool:
    """Whether the fit is straight along a predictor, on the scale that it is drawn on."""
    design = model.design
    own = {k for k, each in enumerate(design.inputs) if place in each.uses}
    if all(design.inputs[k].is_direct for k in own):
        return all(p.power == 1 for product in design.products for p in product if p.input in own)
    x = model.predictors[place]
    steps = np.diff(model.rows.link_at(along(model, place, np.linspace(x.min, x.max, 12))))
    return len(own) == 1 and bool(np.ptp(steps) <= 1e-9 * np.abs(steps).max())


def along(model: DataModel, place: int, grid: Floats, held: Held | None = None) -> list[Floats]:
    """Points at which one predictor moves, and the others are `held` or typical."""
    return [
        grid if k == place else np.full(len(grid), (held or {}).get(k, other.typical))
        for k, other in enumerate(model.predictors)
    ]


def quartiles(x: Column) -> tuple[float, float]:
    """Round values, a quarter of the way in from each end, or else the ends."""
    low, high = (_rounded(x, value) for value in x.quartiles)
    return (low, high) if low < high else (float(x.min), float(x.max))


def settings(model: DataModel, place: int) -> list[Held]:
    partners = model.design.partners(place)
    choices = [
        range(len(x.levels)) if x.levels else quartiles(x)
        for x in (model.predictors[k] for k in partners)
    ]
    combinations = itertools.islice(itertools.product(*choices), _MOST_TRIED)
    return [dict(zip(partners, map(float, values), strict=True)) for values in combinations]


def when(model: DataModel, held: Held) -> str:
    pairs = ((model.predictors[k], value) for k, value in held.items())
    said = (f"{x.original.label} is {x.original.reading(original(x, at))}" for x, at in pairs)
    return f"when {words.listing(said)}" if held else ""


def original(x: Column, value: float) -> float:
    return float(f"{x.to_original_scale(np.array(value)):.12g}")


def _at_each_setting(
    model: DataModel,
    place: int,
    kind: Literal["slope", "gap", "curve"],
    over: str,
    low: float,
    high: float,
) -> list[Effect]:
    found = settings(model, place)
    ends = []
    for value in (low, high):
        points = along(model, place, np.full(len(found), float(value)))
        for k in found[0]:
            points[k] = np.array([held[k] for held in found])
        ends.append(points)
    starts, se = model.rows.link_at(ends[0]), model.rows.se_at(ends[1], ends[0])
    changes = model.rows.rise(ends[1], ends[0])
    return [
        Effect(
            place,
            kind,
            over,
            held,
            float(start),
            float(change),
            float(size),
            model.overall.df_errors,
            (low, high),
        )
        for held, start, change, size in zip(found, starts, changes, se, strict=True)
    ]


def _of_calculation(model: DataModel, place: int) -> list[Effect]:
    """`weight / height²` or `age > 65`, where its columns have no other part in the model."""
    design = model.design
    k, each = next((k, each) for k, each in enumerate(design.inputs) if place in each.uses)
    sharing = [other for other in design.inputs if set(other.uses) & set(each.uses)]
    holding = [p for p in design.products if any(part.input == k for part in p)]
    is_test = is_comparison(each.node)
    if sharing != [each] or holding != [(Part(k),)] or not (is_test or each.uses[1:]):
        return []
    column = design.has_intercept + design.products.index((Part(k),))
    name, table = design.in_words(each.node), model.result.coefficients
    step = 1.0 if is_test else _round_step(float(np.std(model.solution.x[k])))
    over = (
        f"where {name} than elsewhere"
        if is_test
        else f"for every increase of {show(step)} in {name}"
    )
    change, se = (float(step * values[column]) for values in (table.estimate, table.se))
    return [
        Effect(each.uses[0], "slope", over, {}, model.y.mean, change, se, model.overall.df_errors)
    ]


def _rounded(x: Column, value: float) -> float:
    if x.dates:
        return value
    low, high = (original(x, end) for end in x.quartiles)
    at, decimals = original(x, value), 1 - math.floor(math.log10(high - low or 1))
    rounded = numbers.as_shown(at, 2) if x.log_base else numbers.rounded(at, decimals)
    return float(np.clip(x.to_fitted_scale(np.array([rounded]))[0], x.min, x.max))


def _round_step(spread: float) -> float:
    return float(10.0 ** math.floor(math.log10(spread or 1)))


def _step(x: Column) -> tuple[float, str]:
    """A round step of about the size by which rows differ, on the fitted scale and in words."""
    label = x.original.label
    if x.log_base:
        spread = x.sd * math.log(x.log_base)
        if spread > 0.3:
            return math.log(2, x.log_base), f"for every doubling of {label}"
        rise = 10 if spread > 0.03 else 1
        return math.log(
            1 + rise / 100, x.log_base
        ), f"for every {percent(rise / 100)} rise in {label}"
    if (float(x.min), float(x.max)) == (0, 1) and x.whole_values == 2:
        return 1.0, f"where {label} is 1 than where it is 0"
    step = _round_step(x.sd or abs(x.mean))
    step = max(step, 1.0) if x.whole_values else step
    is_time = not x.unit and words.singular(label.lower()) in _UNITS_OF_TIME
    unit = words.singular(label.lower()) + "s" if is_time else x.unit
    if not unit:
        return step, f"for every increase of {show(step)} in {label}"
    size = words.amount(show(step), "percentage points" if unit == "%" else unit)
    size = size.removeprefix("1 ") if size[2:3].isalpha() else size
    if is_time or x.dates:
        return step, f"for every {size} that {'passes' if step == 1 else 'pass'}"
    return step, f"for every extra {size}" + ("" if unit == label else f" of {label}")
