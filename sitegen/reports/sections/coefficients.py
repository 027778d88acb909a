"""Each coefficient with its uncertainty."""

import math
from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from sitegen.analysis.coefficients import Coefficient, ratio_figures
from sitegen.analysis.data_model import DataModel
from sitegen.analysis.diagnosis.result import Diagnosis
from sitegen.analysis.discrete import beyond_measure
from sitegen.problems import SitegenError, in_option
from sitegen.reports.cells import NOT_FINITE, clipped, to_scale
from sitegen.reports.hiding import hidden
from sitegen.reports.section import SectionContext, Table
from sitegen.wording.numbers import fixed, grouped, p_value, percent, show

_HEADINGS = {
    "estimate": "Estimate",
    "se": "SE",
    "se_robust": "Robust SE",
    "t": "t",
    "z": "z",
    "p": "p",
}
_OF_A_LINE = ("estimate", "se", "se_robust", "t", "p", "interval")
_OF_A_FAMILY = ("estimate", "se", "z", "p", "ratio", "ratio_interval")


def render(diagnosis: Diagnosis, context: SectionContext, **options: Any) -> Markup:
    model = diagnosis.model
    notes = _notes(model, options.get("columns") or _OF_A_LINE)
    return context.panel(table(model, context.solutions, **options), notes=notes)


def table(
    model: DataModel,
    solutions: bool = False,
    columns: Sequence[str] = (),
    level: float = 0.95,
    decimals: int | None = None,
    hide: Sequence[str] = (),
) -> Table:
    columns = columns or (_OF_A_FAMILY if model.discrete else _OF_A_LINE)
    foreign = {"t"} if model.discrete else {"z", "ratio", "ratio_interval"}
    for column in foreign.intersection(columns):
        with in_option("columns"):
            raise SitegenError(f'a {model.family} fit has no "{column}".')
    headings = _HEADINGS | {"interval": f"{percent(level)} interval"}
    if model.discrete:
        headings |= {"ratio": model.discrete.ratio.capitalize()}
        headings |= {"ratio_interval": f"Its {headings['interval']}"}
    rows = [
        [clipped(c.label), *(cell(c, column, level, decimals) for column in columns)]
        for c in model.coefficients
    ]
    whole = Table("Coefficients", ["Term", *(headings[column] for column in columns)], rows)
    return hidden(whole, hide, model.design.names, columns, solutions)


def cell(c: Coefficient, column: str, level: float = 0.95, decimals: int | None = None) -> str:
    if math.isnan(c.estimate):
        return NOT_FINITE if column == "estimate" else ""
    if column.startswith("ratio"):
        values = [math.inf if c.ratio is None and c.estimate > 0 else c.ratio or 0.0]
        figures = ratio_figures(values[0])
        if column != "ratio":
            values = list(map(float, c.ratio_interval(level)))
        return " to ".join(
            beyond_measure(v)
            or (show(float(v), figures) if decimals is None else fixed(v, decimals))
            for v in values
        )
    if column == "p":
        return p_value(c.p, decimals)
    if column == "interval":
        # Three figures would show a narrow interval as one number twice.
        ends = c.interval(level)
        return " to ".join(
            to_scale(e, c.se, 2) if decimals is None else fixed(e, decimals) for e in ends
        )
    value = getattr(c, column)
    if decimals is None and column == "estimate":
        decimals = c.estimate_decimals
    return show(value) if decimals is None else fixed(value, decimals)


def _notes(model: DataModel, columns: Sequence[str]) -> list[str]:
    if discrete := model.discrete:
        notes = [
            f"Estimates are on the scale of the {discrete.link.label}. Each {discrete.ratio} is e "
            "to that power, for one more of its term. Intervals and tests are Wald’s."
        ]
        notes += ["The fit has Firth’s penalty."] * bool(model.options.penalty)
        notes += [f"The standard errors are {model.errors.name}."] * (model.errors.kind != "plain")
        return notes + reading_notes(model)
    size, df = model.y.amount(model.residual_se), model.df_residual
    notes = [
        f"The residual SE is {size}: like the rms error, but dividing by the degrees of freedom "
        f"({grouped(df)}) and not by n."
    ]
    if model.sample.has_precisions:
        notes[0] = (
            f"The residual SE, for a row of weight 1, is {size} (degrees of freedom: "
            f"{grouped(df)})."
        )
    if model.errors.kind != "plain":
        notes.append(f"The standard errors are {model.errors.name}.")
        notes += ["The robust SE is the cluster jackknife."] * (
            model.errors.kind == "clustered"
            and "se_robust" in columns
            and not model.errors.is_jackknife
        )
    elif "se_robust" in columns:
        notes.append(
            "SE, t, p and the interval assume equal scatter; the robust SE (HC3) does not."
        )
    return notes + reading_notes(model)


def reading_notes(model: DataModel) -> list[str]:
    design, notes = model.design, []
    for place, x in enumerate(model.predictors):
        baseline = x.levels and x.levels[design.baseline(place)]
        if baseline and f"{x.name}[{baseline}]" not in "".join(design.names):
            notes.append(f"Each {x.label} is compared with {clipped(str(baseline))}.")
    if any(len(term.factors) > 1 for term in design.terms):
        notes.append(
            "A term that is also part of an interaction has this coefficient only where the rest "
            "of that interaction is zero, or at its baseline."
        )
    if any(each.spline for each in design.inputs):
        notes.append("A spline’s coefficients mean little one by one. Read its curve instead.")
    return notes
