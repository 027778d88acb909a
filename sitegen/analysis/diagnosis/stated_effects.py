"""Each predictor's effect with its interval, in the data's own units."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from sitegen.analysis import effects
from sitegen.analysis.contrasts import from_to
from sitegen.analysis.data_model import DataModel
from sitegen.analysis.effects import Effect
from sitegen.stats.distributions import t_multiplier
from sitegen.wording.numbers import defined

if TYPE_CHECKING:
    from sitegen.analysis.discrete_result import DiscreteRows

MOST_PREDICTORS = 8
_MOST_EACH = 5


@dataclass(frozen=True)
class UsualChange:
    """In a chance or an expected count, with the other predictors at typical values."""

    # "age goes from 34 to 55 years"
    over: str
    start: float
    end: float
    margin: float
    is_of_amount: bool

    def to_dict(self) -> dict[str, Any]:
        change = self.end - self.start
        numbers = {"from": self.start, "to": self.end, "estimate": change}
        numbers |= {"ci_low": change - self.margin, "ci_high": change + self.margin}
        return {"over": self.over} | {name: defined(value) for name, value in numbers.items()}


@dataclass(frozen=True)
class StatedEffect:
    predictor: str
    # "for every extra day of gestation, when sex is male"
    comparison: str
    # A difference in y's own units, or with a log of y or a family a ratio.
    is_ratio: bool
    estimate: float
    low: float
    high: float
    # How many SEs it is from no effect.
    sureness: float
    usual: UsualChange | None = None

    def to_dict(self) -> dict[str, Any]:
        numbers = {"estimate": self.estimate, "ci_low": self.low, "ci_high": self.high}
        about = {"predictor": self.predictor, "comparison": self.comparison}
        kind = {"kind": "ratio" if self.is_ratio else "difference"}
        usual = {"change": self.usual.to_dict()} if self.usual else {}
        return about | kind | {name: defined(value) for name, value in numbers.items()} | usual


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
    known = [effect for effect in found if not math.isnan(effect.change)] or found[:1]
    ranked = sorted(known, key=lambda effect: effect.change)
    return found if len(found) <= _MOST_EACH else ranked[:1] + ranked[1:][-1:]


def _stated(model: DataModel, effect: Effect) -> StatedEffect:
    y, changes = model.y, np.array([effect.change, *effect.limits()])
    if model.discrete:
        with np.errstate(over="ignore"):
            changes = np.exp(changes)
    elif y.log_base:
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
        model.predictors[effect.place].name,
        comparison,
        bool(y.log_base or model.discrete),
        estimate,
        low,
        high,
        abs(effect.change) / (effect.se or 1),
        _usual_change(model, effect) if model.discrete and effect.ends else None,
    )


def _usual_change(model: DataModel, effect: Effect) -> UsualChange | None:
    """Across the middle half of an amount, or from one category to another."""
    x, rows = model.predictors[effect.place], cast("DiscreteRows", model.rows)
    ends = effect.ends if x.levels else effects.quartiles(x)
    start, end = (effects.along(model, effect.place, np.array([at]), effect.held) for at in ends)
    low, high = (float(model.line_at(point)[0]) for point in (start, end))
    if math.isnan(low + high):
        return None
    margin = float(rows.se_of_change(end, start)[0]) * t_multiplier(0.95, effect.df)
    over = f"{x.original.label} goes {from_to(x, *ends)}"
    return UsualChange(over, low, high, margin, not x.levels and x.whole_values != 2)
