"""A fit in words: what its coefficients say, and how far off it typically is."""

import math

import numpy as np

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.variables import Column
from sitegen.stats import arrays
from sitegen.wording import numbers, words
from sitegen.wording.numbers import percent, show

MOST_DESCRIBED = 5
_SLIGHT_HOOK = 0.05  # of the curve's whole rise or fall
_UNITS_OF_TIME = frozenset({"year", "month", "week", "day", "hour", "minute", "second"})


def line_in_words(model: DataModel) -> str:
    y = model.y.original
    if not model.y.sd and model.has_intercept:
        return f"Every row has the same {y.label}, {y.reading(model.sample.y[0])}."
    opening = "Typically" if model.y.log_base else "On average"
    if len(model.predictors) == 1:
        return f"{opening}, {y.label} {_clause(model, 0)}."
    places = _strongest(model)
    clauses = "; it ".join(_clause(model, place) for place in places)
    sentence = f"{opening}, among rows that are alike in the other predictors, {y.label} {clauses}."
    if len(places) < len(model.predictors):
        sentence += f" These are the {len(places)} strongest of {len(model.predictors)} predictors."
    return sentence


def error_in_words(model: DataModel) -> str:
    fit, y = model.noun, model.y
    if model.core.is_exact:
        return f"Every point lies exactly on the {fit}."
    if model.sample.has_precisions:
        # The weighted rms error speaks mostly for the best-behaved rows, and would flatter the fit.
        size = miss(model, arrays.rms(model.core.residuals))
        return (
            f"Counting all rows equally, the {fit} is typically off by {size}: less where the "
            "weights are high, and more where they are low."
        )
    name = "rms error"
    if y.log_base:
        name += f", {show(model.rms_error)} on the log scale"
    sentence = f"The {fit} is typically off by {miss(model, model.rms_error)} (the {name})"
    if not y.sd:
        return sentence + "."
    sentence += f"; guessing the average would be off by {miss(model, y.sd)}."
    if not model.has_intercept:
        sentence += f" The {fit} has no intercept, as asked."
    return sentence


def difference(model: DataModel, size: float, figures: int = 3) -> str:
    """A difference in y with its unit. One between percentages is in points."""
    unit = "percentage points" if model.y.unit == "%" else model.y.unit
    return words.amount(show(size, figures), unit)


def miss(model: DataModel, size: float) -> str:
    """An rms error in words. On a log scale, it is a proportion."""
    if not model.y.log_base:
        return difference(model, size)
    factor = float(model.y.to_original_scale(np.array(size)))
    if factor < 1.2:
        return f"about {show(100 * (factor - 1), 2)}%"
    return f"a factor of {show(factor)}"


def _estimates(model: DataModel, place: int) -> list[float]:
    """The coefficients of one predictor's terms."""
    pairs = zip(model.terms, model.core.coefficients[model.has_intercept :], strict=True)
    return [float(value) for term, value in pairs if term.predictor == place]


def _strongest(model: DataModel) -> list[int]:
    strength = np.zeros(len(model.predictors))
    t = np.nan_to_num(np.abs(model.core.t[model.has_intercept :]))
    np.maximum.at(strength, [term.predictor for term in model.terms], t)
    return sorted(np.argsort(-strength, kind="stable")[:MOST_DESCRIBED].tolist())


def _clause(model: DataModel, place: int) -> str:
    x, estimates = model.predictors[place], _estimates(model, place)
    if x.levels:
        return _between_levels(model, x, [0.0] * (len(x.levels) - len(estimates)) + estimates)
    if len(estimates) > 1:
        return _along_curve(model, place)
    if not estimates[0]:
        return f"does not change with {x.original.label}"
    step, phrase = _step(x)
    clause = f"is {_change(model, estimates[0] * step)} {phrase}"
    column = [term.predictor for term in model.terms].index(place) + model.has_intercept
    # With one predictor, the answer itself says when the trend could be chance.
    is_doubtful = len(model.predictors) > 1 and model.core.p[column] > 0.05
    return f"{clause}, though that could be chance" if is_doubtful else clause


def _step(x: Column) -> tuple[float, str]:
    """A round step of about the size by which rows differ, on the fitted scale and in words."""
    label = x.original.label
    if x.log_base:
        spread = x.sd * math.log(x.log_base)
        if spread > 0.3:
            return math.log(2, x.log_base), f"for every doubling of {label}"
        rise = 10 if spread > 0.03 else 1
        return math.log(1 + rise / 100, x.log_base), f"for every {rise}% rise in {label}"
    step = 10.0 ** math.floor(math.log10(x.sd or abs(x.mean)))
    is_time = not x.unit and words.singular(label.lower()) in _UNITS_OF_TIME
    unit = words.singular(label.lower()) + "s" if is_time else x.unit
    if not unit:
        return step, f"for every increase of {show(step)} in {label}"
    size = words.amount(show(step), "percentage points" if unit == "%" else unit)
    size = size.removeprefix("1 ") if size[2:3].isalpha() else size
    if is_time or x.dates:
        return step, f"for every {size} that {'passes' if step == 1 else 'pass'}"
    return step, f"for every extra {size}" + ("" if unit == label else f" of {label}")


def _change(model: DataModel, change: float) -> str:
    side = "higher" if change > 0 else "lower"
    if not model.y.log_base:
        return f"{difference(model, abs(change))} {side}"
    factor = float(model.y.to_original_scale(np.array(change)))
    return f"{show(factor)} times as high" if factor >= 2 else f"{percent(abs(factor - 1))} {side}"


def _between_levels(model: DataModel, x: Column, heights: list[float]) -> str:
    high, low = int(np.argmax(heights)), int(np.argmin(heights))
    if high == low:
        return f"is the same for every {x.label}"
    change = _change(model, heights[high] - heights[low])
    extremes = " (the two that differ most)" if len(heights) > 2 else ""
    contrast = f"where {x.label} is {x.levels[high]} than where it is {x.levels[low]}"
    return f"is {change} {contrast}{extremes}"


def _along_curve(model: DataModel, place: int) -> str:
    x, original = model.predictors[place], model.predictors[place].original
    grid = np.linspace(x.min, x.max, 1001)
    at = [grid if other is x else np.full(len(grid), other.values[0]) for other in model.predictors]
    heights = model.line_at(at)
    moves = np.flatnonzero(steps := np.sign(np.diff(heights)))
    if not len(moves):
        return f"does not change with {original.label}"
    turns = moves[1:][np.diff(steps[moves]) != 0]
    # A polynomial often hooks back at one end, by less than the data could show.
    slight = min(model.rms_error, _SLIGHT_HOOK * np.ptp(heights))
    if len(turns) and abs(heights[turns[-1]] - heights[-1]) < slight:
        turns = turns[:-1]
    rises = steps[moves[0]] > 0
    if len(turns) and abs(heights[turns[0]] - heights[0]) < slight:
        turns, rises = turns[1:], not rises
    first, then = ("rises", "falls") if rises else ("falls", "rises")
    if len(turns) > 1:
        return f"{first} and {then} with {original.label}, turning {len(turns)} times"
    if len(turns):
        turn = float(x.to_original_scale(grid[turns[0]]))
        if not original.dates:
            turn = numbers.as_shown(turn, 2 + max(0, round(math.log10(abs(turn) / _span(x) or 1))))
        return f"{first} until {original.label} is about {original.reading(turn)}, and then {then}"
    if len(model.predictors) > 1:
        return f"{first} along a curve with {original.label}"
    ends = [
        f"{model.y.original.amount(y, model.figures_for(y))} at {original.reading(float(end))}"
        for y, end in zip(
            model.y.to_original_scale(heights[[0, -1]]).tolist(),
            (model.sample.x[0].min(), model.sample.x[0].max()),
            strict=True,
        )
    ]
    return f"{first} along a curve with {original.label}, from {ends[0]} to {ends[1]}"


def _span(x: Column) -> float:
    return float(np.ptp(x.to_original_scale(np.array([x.min, x.max]))))
