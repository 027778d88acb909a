"""The analysis of variance: each term's share of the sum of squares, and its F test."""

from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.diagnosis.result import Diagnosis
from sitegen.reports.cells import clipped
from sitegen.reports.hiding import hidden
from sitegen.reports.section import SectionContext, Table
from sitegen.wording.numbers import p_value, show

COLUMNS = {
    "df": "df",
    "sum_of_squares": "Sum of squares",
    "mean_square": "Mean square",
    "f": "F",
    "p": "p",
}
_NOTES = {
    "in-order": "Each term is tested after those above it, so their order matters (type I).",
    "given-others": "Each term is tested with all the others in the model, apart from any "
    "interaction that holds it (type II).",
}


def render(diagnosis: Diagnosis, context: SectionContext, **options: Any) -> Markup:
    model = diagnosis.model
    notes = [_NOTES[options.get("tests", "in-order")]] if model.design.terms[1:] else []
    if model.errors.kind != "plain":
        notes.append("Each F is Wald’s, from the fit’s own standard errors.")
    return context.panel(table(model, context.solutions, **options), notes=notes)


def table(
    model: DataModel,
    solutions: bool = False,
    tests: str = "in-order",
    figures: int = 4,
    hide: Sequence[str] = (),
) -> Table:
    overall = model.overall
    found = overall.anova if tests == "in-order" else overall.term_tests

    def row(name: str, df: int, squares: float, *test: str) -> list[str]:
        return [
            clipped(name),
            f"{df:,}",
            show(squares, figures),
            show(squares / df, figures),
            *test,
        ]

    rows = [row(t.label, t.df, t.sum_of_squares, show(t.f), p_value(t.p)) for t in found]
    rows.append(row("Residuals", overall.df_residual, overall.sum_of_squares, "", ""))
    names = [*(test.term for test in found), "residuals"]
    if tests == "in-order":
        total = overall.sum_of_squares + overall.f.sum_of_squares
        rows.append(
            ["Total", f"{model.n - model.has_intercept:,}", show(total, figures), "", "", ""]
        )
        names.append("total")
    whole = Table("Analysis of variance", ["Term", *COLUMNS.values()], rows)
    return hidden(whole, hide, names, list(COLUMNS), solutions)
