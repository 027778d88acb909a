"""The rows that take no part in the fit, and why."""

from markupsafe import Markup

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.diagnosis.result import Diagnosis
from sitegen.analysis.sample import LeftOut
from sitegen.reports.cells import clipped, row_note
from sitegen.reports.section import SectionContext
from sitegen.wording import words
from sitegen.wording.numbers import grouped

_MOST_LISTED = 40


def render(diagnosis: Diagnosis, context: SectionContext) -> Markup:
    model, sample = diagnosis.model, diagnosis.model.sample
    rows = []
    if sample.dropped.count:
        gaps = words.listing(sample.dropped.columns, 6, "or")
        # On a course site, the labels of rows that were never modelled stay unpublished.
        which = "" if model.private else _listed(model, sample.dropped)
        rows.append((f"with no value for {gaps}", sample.dropped.count, which))
    if sample.filtered:
        rows.append((f"that failed {condition(model)}", sample.filtered, ""))
    if sample.excluded.count:
        weighted = model.options.weights is not None
        reasons = ["excluded on request"] if model.options.exclude or not weighted else []
        if weighted and sample.excluded.count > len(model.options.exclude):
            reasons.append("of weight zero")
        reason = words.listing(reasons, joiner="or")
        rows.append((reason, sample.excluded.count, _listed(model, sample.excluded)))
    accounted = sample.rows_used + sum(count for _, count, _ in rows)
    if sample.dataset.n_rows > accounted:
        rows.append(("not drawn for this sample", sample.dataset.n_rows - accounted, ""))
    if not rows:
        return context.panel(lead=["No row was left out."], notes=sample.notes)
    lead = [
        f"{words.count(count, 'row')} {reason}{': ' if which else ''}{which}."
        for reason, count, which in rows
    ]
    names_rows = any(which for _, _, which in rows)
    return context.panel(lead=lead, notes=[*sample.notes, row_note(model) if names_rows else ""])


def condition(model: DataModel) -> str:
    where = model.options.where
    # Quoted text in a condition may be someone's name.
    if not where or (model.private and set(where) & set("'\"")):
        return "the chosen condition"
    return f"the condition {where}"


def _listed(model: DataModel, left_out: LeftOut) -> str:
    dataset, variable = model.sample.dataset, model.sample.label_variable
    numbers = left_out.numbers[left_out.numbers <= dataset.n_rows][:_MOST_LISTED]
    labels = [""] * len(numbers)
    if variable and variable.name in dataset.columns:
        labels = [clipped(label) for label in dataset.text(variable.name)[numbers - 1]]
    if model.private:
        names = sorted(filter(None, labels))
    else:
        names = [
            f"{label} (row {number}, line {line})" if label else f"row {number} (line {line})"
            for label, number, line in zip(labels, numbers, dataset.lines(numbers - 1), strict=True)
        ]
    if 0 < len(names) < left_out.count:
        names.append(f"{grouped(left_out.count - len(names))} more")
    return words.listing(names)
