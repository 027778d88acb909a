"""The analysis of variance: each term's share of the sum of squares, and its F test."""

from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.diagnosis.result import Diagnosis
from sitegen.analysis.result import Test
from sitegen.reports.cells import clipped
from sitegen.reports.hiding import hidden
from sitegen.reports.section import SectionContext, Table
from sitegen.wording.numbers import grouped, p_value, show

COLUMNS = {
    "df": "df",
    "sum_of_squares": "Sum of squares",
    "mean_square": "Mean square",
    "f": "F",
    "p": "p",
}
_BY_LIKELIHOOD = (
    "Each χ² is the fall in the deviance that the term brings: a likelihood-ratio test."
)
_NOTES = {
    "in-order": "Each term is tested after those above it, so their order matters (type I).",
    "given-others": "Each term is tested with all the others in the model, apart from any "
    "interaction that holds it (type II).",
}


def render(diagnosis: Diagnosis, context: SectionContext, **options: Any) -> Markup:
    model = diagnosis.model
    notes = [_NOTES[options.get("tests", "in-order")]] if model.design.terms[1:] else []
    if model.discrete:
        is_wald = any(test.method == "wald" for test in _tests(model, options.get("tests")))
        notes.append("Each test is Wald’s." if is_wald else _BY_LIKELIHOOD)
    elif model.errors.kind != "plain":
        notes.append("Each F is Wald’s, from the fit’s own standard errors.")
    return context.panel(table(model, context.solutions, **options), notes=notes)


def _tests(model: DataModel, tests: str | None) -> list[Test]:
    return model.overall.term_tests if tests == "given-others" else model.overall.anova


def table(
    model: DataModel,
    solutions: bool = False,
    tests: str = "in-order",
    figures: int = 4,
    hide: Sequence[str] = (),
) -> Table:
    overall, found = model.overall, _tests(model, tests)
    if model.discrete:
        cells = [
            [clipped(t.label), grouped(t.df), show(t.chi_square, figures), p_value(t.p)]
            for t in found
        ]
        deviance = Table("Analysis of deviance", ["Term", "df", "χ²", "p"], cells)
        return hidden(deviance, hide, [t.term for t in found], ["df", "chi_square", "p"], solutions)

    def row(name: str, df: int, squares: float, *test: str) -> list[str]:
        return [
            clipped(name),
            grouped(df),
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
            ["Total", grouped(model.n - model.has_intercept), show(total, figures), "", "", ""]
        )
        names.append("total")
    whole = Table("Analysis of variance", ["Term", *COLUMNS.values()], rows)
    return hidden(whole, hide, names, list(COLUMNS), solutions)
