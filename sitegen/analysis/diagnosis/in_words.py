"""A fit in words: what its coefficients say, and how far off it typically is."""

import math
from collections.abc import Iterable

import numpy as np

from sitegen.analysis import effects
from sitegen.analysis.data_model import DataModel
from sitegen.analysis.diagnosis import discrete_words
from sitegen.analysis.effects import Effect
from sitegen.analysis.variables import Column
from sitegen.formulas import editing
from sitegen.formulas.tree import quoted_name
from sitegen.stats import arrays
from sitegen.wording import numbers, words
from sitegen.wording.numbers import percent, show, with_percent

MOST_DESCRIBED = 5
_SLIGHT_HOOK = 0.05  # of the curve's whole rise or fall


def line_in_words(model: DataModel) -> str:
    if model.discrete:
        return discrete_words.effects_in_words(model, model.discrete)
    y = model.y.original
    if not model.y.sd and model.has_intercept:
        return f"Every row has the same {y.label}, {y.reading(model.sample.y[0])}."
    opening = "Typically" if model.y.scale else "On average"
    clauses, passed_over = dict[int, str](), []
    for place in _strongest(model):
        x, partners = model.predictors[place], model.design.partners(place)
        # An interaction is told once: as a slope in each group, where it can be.
        is_told = any(
            k in clauses or (x.levels and not model.predictors[k].levels) for k in partners
        )
        if is_told and effects.effects_of(model, place):
            passed_over.append(place)
        elif not is_told:
            clauses[place] = _clause(model, place)
    told = {k for place in clauses for k in (place, *model.design.partners(place))}
    if len(clauses) > 1 or len(told) < len(model.predictors):
        opening += ", among rows that are alike in the other predictors"
    sentences = [f"{opening}, {y.label} {'; it '.join(clauses.values())}."] if clauses else []
    for place in passed_over:
        others = words.listing(
            model.predictors[k].original.label for k in model.design.partners(place)
        )
        sentences.append(
            f"The effect of {model.predictors[place].original.label} depends on {others}."
        )
    if len(model.predictors) > MOST_DESCRIBED:
        sentences.append(f"These are the strongest of {len(model.predictors)} predictors.")
    return " ".join(sentences)


def taken_as_amounts(model: DataModel) -> list[str]:
    """A few whole numbers may be codes. With two, it makes no difference."""
    inputs = model.design.inputs
    plain = {each.uses[0] for each in inputs if each.is_direct}
    few = [
        x
        for k, x in enumerate(model.predictors)
        if k in plain and 2 < x.whole_values <= model.n / 2
    ]
    if not few:
        return []
    names = words.listing((f'"{x.name}"' for x in few), 4)
    said = f"{names} has only {few[0].whole_values} whole values, and was taken as an amount."
    if few[1:]:
        said = f"{names} have only a few whole values, and were taken as amounts."
    how = str(editing.with_category(model.formula, few[0].name))
    example = (
        f'the model "{how}"' if len(how) < 80 else f"factor({quoted_name(few[0].name)}) in a model"
    )
    return [f"{said} For categories, use {example}."]


def error_in_words(model: DataModel) -> str:
    if model.discrete:
        return discrete_words.closeness(model)
    fit, y = model.noun, model.y
    if model.overall.is_exact:
        return f"Every point lies exactly on the {fit}."
    if model.sample.has_precisions:
        # The weighted rms error speaks mostly for the best-behaved rows, and would flatter the fit.
        size = miss(model, arrays.rms(model.rows.residual))
        return (
            f"Counting all rows equally, the {fit} is typically off by {size}: less where the "
            "weights are high, and more where they are low."
        )
    name = "rms error"
    if y.scale:
        name += f", {show(model.rms_error)} on the {y.scale} scale"
    sentence = f"The {fit} is typically off by {miss(model, model.rms_error)} (the {name})"
    if not y.sd:
        return sentence + "."
    sentence += f"; guessing the average would be off by {miss(model, y.sd)}."
    if not model.has_intercept:
        sentence += f" The {fit} has no intercept, as asked."
    return sentence


def difference(model: DataModel, size: float, figures: int = 3) -> str:
    """A difference in y with its unit. One between percentages is in points."""
    y = model.y if model.y.log_base else model.y.original
    unit = "percentage points" if y.unit == "%" else y.unit
    return words.amount(show(size, figures), unit)


def miss(model: DataModel, size: float) -> str:
    """An rms error in words. On a log scale, it is a proportion."""
    if not model.y.log_base:
        return (
            f"about {difference(model, 2 * model.y.mean * size, 2)}"
            if model.y.scale
            else difference(model, size)
        )
    factor = float(model.y.to_original_scale(np.array(size)))
    if factor < 1.2:
        return f"about {with_percent(show(100 * (factor - 1), 2))}"
    return f"a factor of {show(factor)}"


def change_in_words(model: DataModel, effect: Effect, change: float) -> str:
    """`4.2 years higher`, or with a log of y `12% lower`."""
    side = "higher" if change > 0 else "lower"
    if not model.y.log_base:
        before, after = model.y.to_original_scale(effect.start + np.array([0, change]))
        return f"{difference(model, abs(after - before if model.y.scale else change))} {side}"
    factor = float(model.y.to_original_scale(np.array(change)))
    return f"{show(factor)} times as high" if factor >= 2 else f"{percent(abs(factor - 1))} {side}"


def _strongest(model: DataModel) -> list[int]:
    """With any that they are crossed with."""
    return sorted(
        {
            k
            for place in model.strongest(MOST_DESCRIBED)
            for k in (place, *model.design.partners(place))
        }
    )


def _clause(model: DataModel, place: int) -> str:
    x, found = model.predictors[place], effects.effects_of(model, place)
    if found[0].kind == "curve":
        shapes = {_along_curve(model, place, e.held): e.held for e in _few(found)[::-1]}
        if len(shapes) == 1:
            partners = (model.predictors[k].original.label for k in found[0].held)
            return next(
                iter(shapes)
            ) + f", in a way that depends on {words.listing(partners)}" * bool(found[1:])
        return _in_turn(
            f"{_along_curve(model, place, e.held)} {effects.when(model, e.held)}"
            for e in _few(found)
        )
    remark = ""
    if found[0].kind == "gap":
        found = _widest_gap(model, place)
        remark = " (the two that differ most)" * (len(x.levels) > 2)
    if not any(effect.change for effect in found):
        return (
            f"is the same for every {x.label}"
            if x.levels
            else f"does not change with {x.original.label}"
        )
    first, *others = _few(found)
    sizes = [
        change_in_words(model, e, e.change) if e.change else "no higher" for e in (first, *others)
    ]
    about = "about " * (model.y.scale == "square-root")
    if not others:
        # With one predictor, the answer itself says when the trend could be chance.
        is_doubtful = len(model.predictors) > 1 and first.kind == "slope" and first.p > 0.05
        return (
            f"is {about}{sizes[0]} {first.over}{remark}"
            + ", though that could be chance" * is_doubtful
        )
    sizes[0] += f" {first.over}{remark}"
    cases = (
        f"{size} {effects.when(model, effect.held)}"
        for size, effect in zip(sizes, (first, *others), strict=True)
    )
    extremes = " (the least and the most)" * (len(found) > effects.MOST_SETTINGS)
    return f"is {about}{_in_turn(cases)}{extremes}"


def _in_turn(cases: Iterable[str]) -> str:
    *first, last = cases
    return f"{words.separated(first)}, and {last}"


def _few(found: list[Effect]) -> list[Effect]:
    if len(found) <= effects.MOST_SETTINGS:
        return found
    ranked = sorted(found, key=lambda effect: effect.change)
    return [ranked[0], ranked[-1]]


def _widest_gap(model: DataModel, place: int) -> list[Effect]:
    levels = np.arange(len(model.predictors[place].levels), dtype=float)
    heights = model.line_at(effects.along(model, place, levels))
    low = int(np.argmin(heights))
    return effects.between(model, place, low, int(np.argmax(heights)) if np.ptp(heights) else 1)


def _along_curve(model: DataModel, place: int, held: effects.Held) -> str:
    x, original = model.predictors[place], model.predictors[place].original
    grid = np.linspace(x.min, x.max, 1001)
    heights = model.line_at(effects.along(model, place, grid, held))
    grid, heights = grid[np.isfinite(heights)], heights[np.isfinite(heights)]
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
