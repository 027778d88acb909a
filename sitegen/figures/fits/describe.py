"""Sentences that say what a chart shows, written from its data."""

import itertools
import math
from collections.abc import Iterable

import numpy as np

from sitegen.analysis.contrasts import has_many_settings
from sitegen.analysis.data_model import DataModel
from sitegen.analysis.effects import Held, original
from sitegen.analysis.model import Model
from sitegen.analysis.variables import Variable
from sitegen.figures.axes.lettering import printable
from sitegen.figures.fits.outcomes import QUANTILE_RESIDUAL, fitted_if_known, fitted_variable
from sitegen.stats.arrays import Floats
from sitegen.wording import words
from sitegen.wording.numbers import fixed, show


def sentences(*parts: str) -> str:
    return " ".join(printable(words.capitalised(part), None) for part in parts if part)


def provenance(model: Model, invented: bool = True) -> str:
    """The note under a figure whose points are not real data."""
    if model.origin == "simulate":
        return "Simulated data."
    if not invented or not isinstance(model, DataModel):
        return ""
    if model.origin == "points":
        return "Invented data."
    added = int(np.count_nonzero(model.sample.rows > model.sample.dataset.n_rows))
    return f"Includes {words.count(added, 'invented point')}." if added else ""


def describe_scatter(model: DataModel, reveal: bool) -> str:
    """For the plain scatter plot with its line."""
    return sentences(opening(model), *([trend(model), furthest(model)] if reveal else []))


def describe_residuals(model: DataModel, reveal: bool, against: Variable) -> str:
    noun = QUANTILE_RESIDUAL.label if model.discrete else "residual"
    start = (
        f"Residual plot for {model.y.label}: {words.count(model.n, noun)} against "
        f"{against.title}, with a level line at zero."
    )
    if not reveal:
        return sentences(start)
    if model.overall.is_exact:
        return sentences(start, "Every residual is zero.")
    if model.discrete:
        low, high = (fixed(end(model.rows.weighted_residual), 1) for end in (np.min, np.max))
        return sentences(start, f"The residuals run from {low} to {high}.")
    residuals = model.rows.residual
    return sentences(
        start,
        f"The residuals run from {show(residuals.min())} to {model.y.amount(residuals.max())}, "
        f"and the rms error is {model.y.amount(model.rms_error)}.",
    )


def opening(model: DataModel, place: int | None = None) -> str:
    """`place` is the predictor along the x axis, where there are several."""
    sample = model.sample
    y = extent(sample.y_variable, sample.y)
    points = words.count(model.n, "point")
    if len(model.predictors) > 1 and place is None:
        predictors = words.listing((variable.label for variable in model.predictors), most=6)
        start = f"Observed against fitted {model.y.label}, from {predictors}, with {points}."
        return sentences(start, f"{y}.")
    k = place or 0
    start = f"Scatter plot of {model.y.label} against {model.predictors[k].label}, with {points}."
    return sentences(start, f"{extent(sample.x_variables[k], sample.x[k])}, and {y}.")


def extent(variable: Variable, values: Floats) -> str:
    if variable.levels:
        return f"{variable.label} is {words.listing(variable.levels, most=6, joiner='or')}"
    low, high = float(values.min()), float(values.max())
    if low == high:
        return f"{variable.label} is always {variable.reading(low)}"
    start = variable.reading(low, with_unit=not variable.unit[:1].isalnum())
    return f"{variable.label} runs from {start} to {variable.reading(high)}"


def slope_in_words(model: Model) -> str:
    """`rises by about 0.08 years per day`."""
    return rate_in_words(float(model.slope), model.x, model.y)


def rate_in_words(slope: float, x: Variable, y: Variable) -> str:
    if not slope:
        return "is level"
    size = y.amount(abs(slope), 2) + ("" if y.unit else f" in {y.label}")
    step = f"per {words.singular(x.unit)}" if x.unit.isalpha() else ""
    step = step or f"for each {words.amount('1', x.unit) if x.unit else 'unit'} of {x.label}"
    return f"{'rises' if slope > 0 else 'falls'} by about {size} {step}"


def trend(model: Model) -> str:
    if model.is_straight:
        return f"The line {slope_in_words(model)}."
    rows = model.with_rows()
    if rows.discrete and not rows.has_one_x:
        return ""
    if not rows.has_one_x:
        fitted = "the line of equality" if len(rows.predictors) > 1 else "their group's average"
        return f"Points are typically {rows.y.amount(rows.rms_error, 2)} from {fitted}."
    heights = rows.line_at([np.linspace(rows.x.min, rows.x.max, 100)])
    heights = heights[np.isfinite(heights)]
    if rows.discrete:
        if len(heights) < 2:
            return ""
        start, end = map(rows.discrete.reading, heights[[0, -1]])
        return f"The {fitted_variable(rows).label} {course(heights)}, going from {start} to {end}."
    start, end = (show(height, rows.figures_for(height)) for height in heights[[0, -1]])
    return f"The curve {course(heights)}, going from {start} to {words.amount(end, rows.y.unit)}."


def course(heights: Floats) -> str:
    """`rises, then falls`."""
    signs = np.sign(np.diff(heights))
    # A steep chance reaches 0 or 1 to every digit, which is no turn.
    signs = signs[signs != 0] if signs.any() else signs
    turns = signs[np.flatnonzero(np.diff(signs, prepend=2))]
    return ", then ".join({1: "rises", 0: "is level", -1: "falls"}[int(s)] for s in turns)


def beyond_own_rows(model: DataModel, points: Iterable[Held]) -> str:
    """A warning at the first point that pairs a category with an amount that it never reaches."""
    for point in points:
        given = [(model.predictors[k], value) for k, value in point.items()]
        for (group, level), (x, at) in itertools.permutations(given, 2):
            if group.levels and not x.levels:
                own = x.values[group.values == level]
                if not own.min() <= at <= own.max():
                    return (
                        f"Some of this goes beyond the data: where {group.label} is "
                        f"{group.reading(level)}, {x.original.label} never reaches "
                        f"{x.original.reading(original(x, at))}."
                    )
    return ""


def settings_left_out(model: DataModel, places: Iterable[int]) -> str:
    crowded = (k for k in dict.fromkeys(places) if has_many_settings(model, k))
    names = words.listing((model.predictors[k].original.label for k in crowded), 4)
    return names and f"The effect of {names} varies with more settings than are shown."


def first_of(shown: int, total: int, noun: str) -> str:
    """The note under a figure with no room for every panel."""
    return f"These are the first {shown} of {words.count(total, noun)}." if total > shown else ""


def association(model: DataModel) -> str:
    """For a scatter plot with no line."""
    r = model.r if model.is_straight else None
    if r is None:
        return ""
    drift = "show little trend" if abs(r) < 0.1 else f"tend to {'rise' if r > 0 else 'fall'}"
    return f"From left to right the points {drift} (r = {fixed(r, 2)})."


def furthest(model: DataModel) -> str:
    if model.discrete:
        return ""
    if model.overall.is_exact:
        return f"Every point lies on the {_drawn_as(model)}."
    residuals = model.rows.residual
    size = max(residuals.max(), -residuals.min())
    tied = np.flatnonzero((residuals == size) | (residuals == -size))[:100].tolist()
    position = min(tied, key=model.row_name)
    name, side = model.row_name(position), "above" if residuals[position] > 0 else "below"
    # Beyond where the furthest of so many normal errors is likely to fall.
    if size > (math.sqrt(2 * math.log(model.n)) + 1.4) * model.overall.rms_error:
        return f"{name} lies far {side} the {_drawn_as(model)}."
    return f"Furthest from the {_drawn_as(model)} is {name}, {model.y.amount(size, 2)} {side} it."


def whereabouts(model: DataModel, positions: Iterable[int], reveal: bool) -> list[str]:
    """A sentence for each point that a chart picks out."""
    said = []
    for position in positions:
        name, residual = model.row_name(position), model.rows.residual[position]
        if not reveal:
            said.append(f"{name} is marked.")
        elif model.discrete:
            fitted = float(fitted_if_known(model)[position])
            y = model.sample.y_variable
            seen = y.reading(model.sample.y[position]) if y.levels else ""
            outcome = f"{model.y.label} is {seen or model.y.amount(model.y.values[position])}"
            expected = "unknown" if math.isnan(fitted) else model.discrete.reading(fitted)
            said.append(
                f"For {name}, {outcome}, and the {fitted_variable(model).label} is {expected}."
            )
        elif residual:
            side = "above" if residual > 0 else "below"
            said.append(
                f"{name} lies {model.y.amount(abs(residual))} {side} the {_drawn_as(model)}."
            )
        else:
            said.append(f"{name} lies on the {_drawn_as(model)}.")
    return said


def _drawn_as(model: DataModel) -> str:
    return "curve" if model.noun == "curve" else "line"
