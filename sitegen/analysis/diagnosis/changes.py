"""The changes to a model that are worth trying against its faults."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.diagnosis.weightings import Weighting, weightings
from sitegen.analysis.options import Form
from sitegen.problems import SitegenError
from sitegen.wording import words

_MOST_DEGREE = 3
# Over a narrower range than this, as of calendar years, a log is as good as straight.
_LEAST_RATIO = 1.25


@dataclass(frozen=True)
class Change:
    name: str  # finishes the sentence "Refit with …"
    options: Mapping[str, object]
    weighting: Weighting | None = None

    def apply(self, model: DataModel) -> DataModel:
        sample = model.sample
        if self.weighting:
            sample = replace(sample, weights=self.weighting.values(sample))
        form = {name: value for name, value in self.options.items() if name in Form.model_fields}
        return type(model)(*model.reformed(sample, form), model.setting)

    def plus(self, other: Change) -> Change:
        options = {**self.options, **other.options}
        return Change(f"{self.name} and {other.name}", options, other.weighting)


def changes(
    model: DataModel, screen: DataModel, faults: list[str], untried: list[str]
) -> Iterator[Change]:
    """`screen` is the same model on fewer rows. Reasons for not trying are added to `untried`."""
    is_bent, is_uneven = "curvature" in faults, "unequal_spread" in faults
    logs = _logs(model, untried)
    if is_uneven and not is_bent:
        # A log of x alone moves points sideways, which cannot even out their scatter.
        logs = [log for log in logs if log.options["log"] != "x"]
    yield from logs

    square = _square(model) if is_bent else None
    if is_bent and not model.has_intercept:
        yield Change("an intercept", {"intercept": True})
    if square:
        yield square
        yield from (log.plus(square) for log in logs if log.options["log"] == "y")
    if not is_uneven or (is_bent and not square):
        return
    if model.sample.weights is not None or model.sample.counted:
        untried.append("Other weights were not tried, since this fit has its own.")
        return
    with suppress(SitegenError):  # too few values of x for a square
        for weighting in weightings(square.apply(screen) if square else screen, model.sample):
            name = f"weights of {weighting.in_words(model.sample)}"
            weights = Change(name, {"weights": weighting.formula(model.sample)}, weighting)
            yield square.plus(weights) if square else weights


def _square(model: DataModel) -> Change | None:
    numeric = [x.label for x in model.predictors if not x.levels]
    degree = model.options.degree + 1
    if not numeric or degree > _MOST_DEGREE:
        return None
    power = "square" if degree == 2 else "cube"
    name = f"the {power} of {numeric[0]}" if len(numeric) == 1 else f"each predictor’s {power}"
    return Change(name, {"degree": degree})


def _logs(model: DataModel, untried: list[str]) -> list[Change]:
    sample, already = model.sample, model.options.log
    pairs = zip(sample.x_variables, sample.x, strict=True)
    axes = {
        "y": [(sample.y_variable, sample.y)],
        "x": [(variable, values) for variable, values in pairs if not variable.levels],
    }
    names = {}
    for axis, columns in axes.items():
        if already in (axis, "both") or any(variable.dates for variable, _ in columns):
            continue
        if lacking := [variable.label for variable, values in columns if values.min() <= 0]:
            subject = words.listing(lacking, 3)
            untried.append(f"A log of {subject} was not tried: not every value is above zero.")
        elif any(values.max() > _LEAST_RATIO * values.min() for _, values in columns):
            names[axis] = columns[0][0].label if len(columns) == 1 else "each numeric predictor"
    logs = [
        Change(f"the log of {name}", {"log": "both" if already else axis})
        for axis, name in names.items()
    ]
    if len(names) == 2:
        logs.append(Change(f"logs of both {names['x']} and {names['y']}", {"log": "both"}))
    return logs
