"""The line within each group."""

from markupsafe import Markup

from sitegen.analysis.diagnosis.result import Diagnosis
from sitegen.reports.cells import clipped, heading, signed, to_scale
from sitegen.reports.section import SectionContext, Table
from sitegen.wording.numbers import grouped, show


def render(diagnosis: Diagnosis, context: SectionContext) -> Markup:
    model, groups, variable = (
        diagnosis.model,
        diagnosis.groups,
        diagnosis.model.sample.group_variable,
    )
    model.require("groups")
    assert groups is not None and variable is not None
    has_lines = model.has("line")

    def row(name: str, n: int, offset: float, *line: float | None) -> list[str]:
        cells = [show(line[0]), show(line[1], model.intercept.figures), to_scale(line[2], 1, 4)]
        return [
            name,
            grouped(n),
            *(cells * has_lines),
            signed(to_scale(offset, model.overall.rms_error)),
        ]

    rows = [
        row(
            clipped(group.name), group.n, group.mean_residual, group.slope, group.intercept, group.r
        )
        for group in groups.largest
    ]
    if has_lines:
        rows.append(row("All together", model.n, 0.0, model.slope, model.intercept, model.r))
    headings = [
        heading(variable),
        f"{model.sample.unit.title()}s",
        *(["Slope", "Intercept", "r"] * has_lines),
    ]
    notes = ["The mean residual is how far a group lies above or below the overall fit."]
    if len(groups.largest) < groups.count:
        notes.append(
            f"These are the {len(groups.largest)} largest of {grouped(groups.count)} groups."
        )
    return context.panel(
        Table("Groups", [*headings, "Mean residual"], rows), lead=[groups.message], notes=notes
    )
