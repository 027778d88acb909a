"""Several models side by side, as a paper sets them."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import pairwise

from markupsafe import Markup

from sitegen.analysis.coefficients import Coefficient
from sitegen.analysis.comparing import compare, why_incomparable
from sitegen.analysis.data_model import DataModel
from sitegen.problems import SitegenError
from sitegen.reports.cells import clipped, to_scale
from sitegen.reports.section import Cell, SectionContext, Table
from sitegen.reports.sections.coefficients import cell, reading_notes
from sitegen.wording.numbers import fixed, grouped, p_value, show

_FACTS: dict[str, Callable[[DataModel], str]] = {
    "Rows": lambda model: grouped(model.n),
    "R²": lambda model: to_scale(model.r_squared, 1, 4),
    "Adjusted R²": lambda model: to_scale(model.adjusted_r_squared, 1, 4),
    "Residual SE": lambda model: show(model.residual_se),
}
_OF_A_FAMILY: dict[str, Callable[[DataModel], str]] = {
    "Rows": _FACTS["Rows"],
    "Family": lambda model: model.discrete.title if model.discrete else "linear",
    "Deviance": lambda model: fixed(model.deviance, 1) if model.discrete else "",
}
_SCORES: dict[str, Callable[[DataModel], str]] = {
    "AIC": lambda model: fixed(model.aic, 1),
    "BIC": lambda model: fixed(model.bic, 1),
}


def render(
    titled: Mapping[str, DataModel], context: SectionContext, decimals: int | None = None
) -> Markup:
    models = list(titled.values())
    by_term = [{c.term: c for c in model.coefficients} for model in models]
    labels = {term: c.label for own in by_term for term, c in own.items()}

    def estimate(term: str, own: Mapping[str, Coefficient]) -> str:
        if term not in own:
            return ""
        value, se = (cell(own[term], column, decimals=decimals) for column in ("estimate", "se"))
        return Cell(value, aside=f"({se})" if se else "")

    rows = [[clipped(labels[t]), *(estimate(t, own) for own in by_term)] for t in labels]
    if len({model.y.label for model in models}) > 1:
        rows.insert(0, ["Predicts", *(clipped(model.y.label) for model in models)])
    notes = ["Standard errors are in brackets."]
    are_alike = not any(why_incomparable(models[0], other) for other in models[1:])
    is_linear = not any(model.discrete for model in models)
    facts = (_FACTS if is_linear else _OF_A_FAMILY) | (_SCORES if are_alike else {})
    rows += [[name, *map(fact, models)] for name, fact in facts.items()]
    if not are_alike:
        measure = "R²" if is_linear else "deviances"
        notes.append(
            f"These do not all predict the same rows, so their {measure} cannot be compared."
        )
    if any(tests := [_against(*pair) for pair in pairwise(models)]):
        rows.append([f"{'F' if is_linear else 'χ²'} against the one before", "", *tests])
    notes += dict.fromkeys(note for model in models for note in reading_notes(model))
    return context.panel(Table("Models side by side", ["Term", *titled], rows), notes=notes)


def _against(small: DataModel, big: DataModel) -> str:
    with suppress(SitegenError):
        test = compare(small, big)
        chance = p_value(test.p)
        return Cell(
            show(test.statistic), aside=f"p {chance if chance[0] == '<' else '= ' + chance}"
        )
    return ""
