"""The fit within each group, and whether mixing the groups hides or reverses the trend."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.discrete import typical_factor
from sitegen.stats.grouped import MOST_REFITTED, Grouped, by_likelihood, within_groups
from sitegen.wording import words
from sitegen.wording.numbers import defined, percent, show

MOST_LISTED = 20


@dataclass(frozen=True)
class Group:
    """The line is None for a curve or several predictors, and where x does not vary."""

    name: str
    n: int
    mean_residual: float  # from the overall fit
    intercept: float | None = None
    slope: float | None = None
    r: float | None = None


@dataclass(frozen=True)
class Groups:
    count: int
    largest: list[Group]
    slope_within: float | None  # of parallel lines, one for each group
    reversal: bool
    differ: bool
    message: str

    @property
    def matter(self) -> bool:
        return self.reversal or self.differ

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"largest": [dict(vars(group)) for group in self.largest]}


def compare_groups(model: DataModel) -> Groups | None:
    codes, variable = model.sample.groups, model.sample.group_variable
    if codes is None or variable is None:
        return None
    if model.discrete:
        found = by_likelihood(model.reweighted, codes)
    else:
        found = within_groups(model.solution, codes, model.is_straight and model.has_intercept)
    largest = [
        Group(
            variable.levels[k],
            int(found.sizes[k]),
            float(found.mean_residuals[k]),
            *map(defined, found.lines[:, k]),
        )
        for k in np.sort(np.argsort(-found.sizes, kind="stable")[:MOST_LISTED])
    ]
    count, message = len(found.sizes), _message(model, variable.label, found)
    within = defined(found.within[-1]) if model.is_straight and model.has_intercept else None
    return Groups(count, largest, within, bool(found.reversed), found.gain > 0, message)


def _message(model: DataModel, label: str, found: Grouped) -> str:
    count = len(found.sizes)
    if count == 1:
        return f"Every row has the same {label}, so there is nothing to compare."
    groups = f"the {words.count(count, 'group')} by {label}"
    cuts = f"cuts the scatter by about {percent(found.gain, 0)}"
    if model.discrete:
        cuts = f"changes the {model.discrete.multiplied} by {typical_factor(found.gain)}"
        if found.is_allowed_for:
            return f"The fit already allows for {groups}."
        if count > MOST_REFITTED:
            return f"There are too many groups by {label} to give each a level. See dependence."
    if found.is_allowed_for:
        alone = cuts if found.gain else "does not clearly improve on that"
        return f"The fit already allows for {groups}. Fitting each by itself {alone}."
    slopes = ""
    for place in found.reversed[:1] or [len(found.within) - 1] * (len(model.design.products) == 1):
        if (within := defined(found.within[place])) is not None:
            overall = model.coefficients[place]
            slope = "slope" if model.is_straight else f"coefficient of {overall.label}"
            slopes = (
                f"The {slope} is {show(overall.estimate)} overall and {show(within)} "
                f"within {groups}"
            )
    if found.reversed:
        paradox = f"{slopes}: mixing them reverses the trend (Simpson’s paradox)."
        return (
            f"{paradox} Allowing for them {cuts}."
            if found.gain and model.design.products[1:]
            else paradox
        )
    opening = f"{slopes}. Allowing for them" if slopes else f"Allowing for {groups}"
    return f"{opening} {cuts if found.gain else 'does not clearly improve the fit'}."
