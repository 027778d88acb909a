"""The fit with every row, and without each chosen or flagged one."""

import math
from collections.abc import Sequence

from markupsafe import Markup

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.diagnosis.refits import Refit, refit_without
from sitegen.analysis.diagnosis.result import Diagnosis
from sitegen.problems import in_option
from sitegen.reports.cells import NOT_FINITE, clipped, row_title, to_scale
from sitegen.reports.section import SectionContext, Table
from sitegen.wording.numbers import UNDEFINED, grouped, show

_MOST_TERMS = 4


def render(diagnosis: Diagnosis, context: SectionContext, rows: Sequence[str] = ()) -> Markup:
    model = diagnosis.model
    if rows:
        with in_option("rows"):
            refits = diagnosis.without(list(dict.fromkeys(model.positions(rows))))
    else:
        refits = diagnosis.without_flagged
    if not refits:
        return context.panel(lead=["No row is flagged as an outlier or as influential."])

    whole, terms = refit_without(model, []), _terms(model, refits)
    # At least three decimals for r and R², as in the live figure.
    decimals = 6 if 0.999 < (model.r_squared or 0) < 1 else 3

    def cells(refit: Refit) -> list[str]:
        shares = (refit.r, refit.r_squared) if model.is_straight else (refit.r_squared,)
        estimates = [refit.estimates.get(term) for term in terms]
        if model.discrete:
            return [NOT_FINITE if math.isnan(value or 0) else show(value) for value in estimates]
        return [
            *map(show, estimates),
            *(to_scale(share, 1, decimals + 1) for share in shares),
            to_scale(refit.rms_error, model.rms_error),
        ]

    body = [[f"All {grouped(model.n)} {model.sample.unit}s", *cells(whole)]]
    body += [[_named(model, refit, bool(rows)), *cells(refit)] for refit in refits]
    headings = ["Fit", *terms.values()]
    headings += [] if model.discrete else [*(["r"] * model.is_straight), "R²", "rms error"]
    notes = []
    if 1 < len(refits) <= len(refits[-1].without):
        notes.append("Only the most extreme are taken out one at a time.")
    if len(terms) < len(model.coefficients):
        notes.append(f"These are the {len(terms)} coefficients that move most.")
    if any(not refit.estimates for refit in refits):
        notes.append(f"Where all is {UNDEFINED}, the rows that remain cannot give this fit at all.")
    return context.panel(Table("The fit with and without rows", headings, body), notes=notes)


def _named(model: DataModel, refit: Refit, chosen: bool) -> str:
    count = len(refit.without)
    if count == 1:
        return row_title(model, refit.without[0], before="Without ")
    if count == 2:
        return "Without both"
    return (
        f"Without all {grouped(count)}" if chosen else f"Without all {grouped(count)} flagged rows"
    )


def _terms(model: DataModel, refits: list[Refit]) -> dict[str, str]:
    """The coefficients to show, with their headings."""
    coefficients = model.coefficients
    if model.is_straight:
        return dict(zip((c.term for c in coefficients[::-1]), ("Slope", "Intercept"), strict=False))
    moves = [
        max(abs(refit.estimates.get(c.term, c.estimate) - c.estimate) for refit in refits)
        / (c.se or 1)
        for c in coefficients
    ]
    most = sorted(sorted(range(len(moves)), key=lambda k: -moves[k])[:_MOST_TERMS])
    return {coefficients[k].term: clipped(coefficients[k].label) for k in most}
