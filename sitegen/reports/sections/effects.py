"""Each effect with its interval, in the data's own units."""

from markupsafe import Markup

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.diagnosis.result import Diagnosis
from sitegen.analysis.diagnosis.stated_effects import MOST_PREDICTORS, StatedEffect
from sitegen.reports.cells import signed, to_scale
from sitegen.reports.section import SectionContext, Table
from sitegen.wording import words


def render(diagnosis: Diagnosis, context: SectionContext) -> Markup:
    model, y = diagnosis.model, diagnosis.model.y.original
    rows = [_row(model, effect) for effect in diagnosis.effects]
    notes = []
    if model.predictors[1:]:
        notes.append("Each is among rows that are alike in the other predictors.")
    if len(model.predictors) > MOST_PREDICTORS:
        notes.append(f"These are the {MOST_PREDICTORS} strongest of {len(model.predictors)}.")
    if model.errors.kind != "plain":
        notes.append(f"The standard errors are {model.errors.name}.")
    is_unsafe = diagnosis.uses["intervals"].status == "unsafe"
    headings = (f"Effect on {y.label}", "Estimate", "95% interval" + " (not safe)" * is_unsafe)
    return context.panel(Table("Effects", headings, rows), notes=notes)


def _row(model: DataModel, effect: StatedEffect) -> list[str]:
    numbers, unit = [effect.estimate, effect.low, effect.high], model.y.original.unit
    unit = "percentage points" if unit == "%" else unit
    if effect.is_ratio:
        is_large = effect.estimate >= 2
        numbers, unit = (numbers, "×") if is_large else ([100 * (n - 1) for n in numbers], "%")
    reach = (numbers[2] - numbers[1]) / 2 or abs(numbers[0])
    texts = [to_scale(number, min(reach, abs(numbers[0]) or reach), 2) for number in numbers]
    estimate, low, high = texts if unit == "×" else map(signed, texts)
    size = f"× {estimate}" if unit == "×" else words.amount(estimate, unit)
    ends = f"{low}% to {high}%" if unit == "%" else f"{low} to {high}"
    return [words.capitalised(effect.comparison), size, ends]
