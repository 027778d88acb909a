"""Each predictor's effect with its interval, in the data's own units."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from sitegen.analysis import effects
from sitegen.analysis.data_model import DataModel
from sitegen.analysis.effects import Effect
from sitegen.wording.numbers import defined

MOST_PREDICTORS = 8
_MOST_EACH = 5


@dataclass(frozen=True)
class StatedEffect:
    predictor: str
    # "for every extra day of gestation, when sex is male"
    comparison: str
    # A difference in y's own units, or with a log of y a ratio.
    is_ratio: bool
    estimate: float
    low: float
    high: float

    def to_dict(self) -> dict[str, Any]:
        numbers = {"estimate": self.estimate, "ci_low": self.low, "ci_high": self.high}
        about = {"predictor": self.predictor, "comparison": self.comparison}
        kind = {"kind": "ratio" if self.is_ratio else "difference"}
        return about | kind | {name: defined(value) for name, value in numbers.items()}


def stated_effects(model: DataModel) -> list[StatedEffect]:
    """A category that is crossed with an amount is told through that amount's slopes."""
    found, told = [], set[int]()
    for place in sorted(
        model.strongest(MOST_PREDICTORS), key=lambda k: bool(model.predictors[k].levels)
    ):
        if told.isdisjoint(model.design.partners(place)):
            told.add(place)
            found += _some(effects.effects_of(model, place))
    return [_stated(model, effect) for effect in sorted(found, key=lambda effect: effect.place)]


def _some(found: list[Effect]) -> list[Effect]:
    """Of many, the least and the greatest."""
    ranked = sorted(found, key=lambda effect: effect.change)
    return found if len(found) <= _MOST_EACH else [ranked[0], ranked[-1]]


def _stated(model: DataModel, effect: Effect) -> StatedEffect:
    y, changes = model.y, np.array([effect.change, *effect.limits()])
    if y.log_base:
        changes = y.to_original_scale(changes)
    elif y.scale:
        changes = y.to_original_scale(effect.start + changes) - y.to_original_scale(
            np.array(effect.start)
        )
    comparison = effect.over
    if effect.held:
        comparison += f", {effects.when(model, effect.held)}"
    estimate, low, high = changes.tolist()
    return StatedEffect(
        model.predictors[effect.place].name, comparison, bool(y.log_base), estimate, low, high
    )
