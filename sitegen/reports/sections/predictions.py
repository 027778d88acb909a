"""Predictions in the original units, with their intervals."""

from collections.abc import Sequence

from markupsafe import Markup

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.diagnosis.predictions import Prediction, predict, says_where_a_row_falls
from sitegen.analysis.diagnosis.questions import Point
from sitegen.analysis.diagnosis.result import Diagnosis
from sitegen.problems import in_option
from sitegen.reports.cells import clipped, to_scale
from sitegen.reports.section import Cell, SectionContext, Table
from sitegen.wording import words
from sitegen.wording.numbers import percent, show

_MOST_WARNINGS = 3


def render(diagnosis: Diagnosis, context: SectionContext, at: Sequence[Point]) -> Markup:
    model = diagnosis.model
    with in_option("at"):
        made = predict(model, at)
    beyond = [each for each in made if each.warning]
    warnings = [
        f"Extrapolation at {clipped(each.where)}: {each.warning}."
        for each in beyond[:_MOST_WARNINGS]
    ]
    if beyond:
        warnings[-1] += " The pattern may not hold there, and no interval allows for that."
    for use, subject in (("prediction", "predictions"), ("intervals", "intervals")):
        if diagnosis.uses[use].status == "unsafe":
            warnings.append(f"These {subject} are not safe, given the faults found in the fit.")
            break

    notes = [f"Each interval is at {percent(0.95)}."]
    centre = "average"
    if model.y.scale:
        centre, undone = "median", model.y.scale.replace("-", " ")
        notes.append(f"Undoing the {undone} gives the median, which is lower than the average.")
    if (
        model.sample.weights is not None
        and not model.discrete
        and not all(each.own_weight for each in made)
    ):
        notes.append("A new row is taken to scatter as much as the average row.")
    predicted = model.discrete.predicted.title if model.discrete else ""
    headings = (
        clipped(words.capitalised(", ".join(x.original.label for x in model.predictors))),
        words.capitalised(predicted) or f"Predicted {model.y.original.title}",
        "Its interval" if predicted else f"Interval for the {centre}",
        "Interval for one new row",
    )
    width = 3 + says_where_a_row_falls(model)
    table = Table("Predictions", headings[:width], [_row(model, each)[:width] for each in made])
    return context.panel(table, warnings=warnings, notes=notes)


def _row(model: DataModel, made: Prediction) -> list[str]:
    low, high = made.confidence
    reach = 0.0 if low is None or high is None else (high - low) / 2

    def shown(value: float | None) -> str:
        if model.discrete:
            return percent(value) if model.discrete.is_chance else show(value)
        is_small = model.y.log_base and value is not None and value < 10 * reach
        return to_scale(value, value / 10 if is_small and value else reach, 2)

    intervals = (" to ".join(map(shown, pair)) for pair in (made.confidence, made.prediction))
    return [
        Cell(clipped(made.where), aside="extrapolation" if made.warning else ""),
        shown(made.value),
        *intervals,
    ]
