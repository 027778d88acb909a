"""Whether y is the kind of thing that a line predicts."""

from typing import TYPE_CHECKING

import numpy as np

from sitegen.analysis.checks.check import Check
from sitegen.stats import arrays
from sitegen.wording.numbers import percent

if TYPE_CHECKING:
    from sitegen.analysis.data_model import DataModel

TITLE = "Kind of outcome"
_FEWEST_ROWS = 15
# Of the rows: at one end, and at least this many times as many as at the next value.
_PILE, _STANDS_OUT = 0.15, 2.0
_SKEWED = 0.8
# A line's interval for a new row goes below zero for this share of the rows.
_BELOW_ZERO = 0.3


def outcome(model: DataModel) -> Check:
    y, noun, values = model.y.original, model.noun, model.sample.y
    sound = Check(
        TITLE, "not_found", f"The values of {y.label} are of a kind that a {noun} can predict."
    )
    if model.discrete:
        return Check(TITLE, "not_found", f"The {model.discrete.title} family suits such values.")
    low, high = float(values.min()), float(values.max())
    at_low, at_high = (int(np.count_nonzero(values == end)) for end in (low, high))
    if model.overall.is_exact or y.dates or low == high or model.n < 6:
        return sound
    if at_low + at_high == model.n:
        return _found(
            "binary",
            f"The outcome, {y.label}, takes just two values, like a yes or a no. "
            f"A {noun} can predict a chance below 0 or above 1, and its scatter cannot be even.",
        )
    if model.n < _FEWEST_ROWS:
        return sound
    if not model.y.scale and _is_count(model, low):
        zeros = f", {percent(at_low / model.n, 0)} of them zero" if not low else ""
        return _found(
            "count",
            f"The values of {y.label} look like counts{zeros}. Counts scatter more as they grow, "
            f"and a {noun} can predict fewer than none.",
        )
    for end, count, side in ((low, at_low, "lowest"), (high, at_high, "highest")):
        if count >= max(_PILE * model.n, 5):
            inner = values[values != end]
            beside = np.count_nonzero(inner == (inner.min() if end == low else inner.max()))
            if count >= _STANDS_OUT * beside:
                return _found(
                    "piled",
                    f"{percent(count / model.n, 0)} of the rows are piled at the {side} {y.label}, "
                    f"{y.reading(end)}. A {noun} knows no such limit, and so gives only an average "
                    "effect over rows that can move and rows that cannot.",
                )
    return sound


def _found(kind: str, message: str) -> Check:
    return Check(TITLE, "found", message, kind=kind)


def _is_count(model: DataModel, low: float) -> bool:
    """Counts far from zero behave as measurements do."""
    values = model.sample.y
    if low not in (0, 1) or (values[:1000] % 1).any() or (values % 1).any():
        return False
    if len(np.unique(values[values <= 5])) < 3 or arrays.skewness(values) < _SKEWED:
        return False
    return float(np.mean(model.rows.fitted < 2 * model.overall.rms_error)) > _BELOW_ZERO
