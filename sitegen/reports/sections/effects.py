"""Each effect with its interval, in the data's own units."""

import math

from markupsafe import Markup

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.diagnosis.result import Diagnosis
from sitegen.analysis.diagnosis.stated_effects import MOST_PREDICTORS, StatedEffect
from sitegen.analysis.discrete import Discrete, beyond_measure
from sitegen.reports.cells import NOT_FINITE, signed, to_scale
from sitegen.reports.section import Cell, SectionContext, Table
from sitegen.wording import words
from sitegen.wording.numbers import percent, with_percent


def render(diagnosis: Diagnosis, context: SectionContext) -> Markup:
    model, y = diagnosis.model, diagnosis.model.y.original
    discrete = model.discrete
    rows = [_ratio_row(discrete, e) if discrete else _row(model, e) for e in diagnosis.effects]
    notes = []
    if model.predictors[1:]:
        notes.append("Each is among rows that are alike in the other predictors.")
    if len(model.predictors) > MOST_PREDICTORS:
        notes.append(f"These are the {MOST_PREDICTORS} strongest of {len(model.predictors)}.")
    if model.errors.kind != "plain":
        notes.append(f"The standard errors are {model.errors.name}.")
    is_unsafe = diagnosis.uses["intervals"].status == "unsafe"
    headings = [
        f"Effect on {y.label}",
        "Estimate",
        f"{percent(0.95)} interval" + " (not safe)" * is_unsafe,
    ]
    if discrete:
        scale = "The chance goes" if discrete.is_chance else "The expected value goes"
        headings = [headings[0], discrete.ratio.capitalize(), headings[2], scale]
        notes[:0] = [_on_ratios(model, discrete)]
    return context.panel(Table("Effects", headings, rows, worded={3}), notes=notes)


def _on_ratios(model: DataModel, discrete: Discrete) -> str:
    held = ", with the other predictors at typical values" * bool(model.predictors[1:])
    return (
        f"A ratio multiplies the {discrete.multiplied}, so 1 is no effect. The last column is "
        f"across the middle half of an amount, or between the two categories{held}."
    )


def _ratio_row(discrete: Discrete, effect: StatedEffect) -> list[str]:
    name, usual = words.capitalised(effect.comparison), effect.usual
    if math.isnan(effect.estimate):
        return [name, NOT_FINITE, "", ""]
    reach = min(effect.high - effect.estimate, effect.estimate) or effect.estimate
    estimate, low, high = (
        beyond_measure(n) or to_scale(n, min(reach, n), 2)
        for n in (effect.estimate, effect.low, effect.high)
    )
    change = ""
    if usual:
        ends = f"from {discrete.reading(usual.start)} to {discrete.reading(usual.end)}"
        change = Cell(ends, aside=f"as {usual.over}" * usual.is_of_amount)
    return [name, estimate, f"{low} to {high}", change]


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
    ends = f"{with_percent(low)} to {with_percent(high)}" if unit == "%" else f"{low} to {high}"
    return [words.capitalised(effect.comparison), size, ends]
