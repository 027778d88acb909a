"""The audit of a claimed line."""

from markupsafe import Markup

from sitegen.analysis.diagnosis.claimed_line import audit
from sitegen.analysis.diagnosis.result import Diagnosis
from sitegen.problems import in_option
from sitegen.reports.cells import to_scale
from sitegen.reports.section import SectionContext, Table
from sitegen.wording.numbers import p_value, show


def render(diagnosis: Diagnosis, context: SectionContext, line: tuple[str, str]) -> Markup:
    model = diagnosis.model
    with in_option("line"):
        claim = audit(model, line)
    error = model.rms_error or claim.rms_error
    own_trend = model.moments.line[1] - model.slope if model.x.sd and not model.has_intercept else 0

    def row(name: str, a: float, b: float, mean: float, trend: float, rms: float) -> list[str]:
        return [name, show(a), show(b), to_scale(mean, error), show(trend, 2), to_scale(rms, error)]

    rows = [
        row(
            "Claimed",
            claim.intercept,
            claim.slope,
            claim.mean_residual,
            claim.residual_slope,
            claim.rms_error,
        ),
        row(
            "Least squares",
            model.intercept,
            model.slope,
            model.overall.mean_residual,
            own_trend,
            model.rms_error,
        ),
    ]
    headings = ("Line", "Intercept", "Slope", "Mean residual", "Slope of residuals", "rms error")
    notes = [f"Both lines are on the {model.scale} scale."] if model.scale else []
    if model.has_intercept:
        notes.append("The residuals of a least-squares line average zero and have no trend.")
    if claim.p is not None and not (claim.slope_ok and claim.intercept_ok):
        outcome = "do not rule it out" if claim.p > 0.05 else "speak against it too"
        notes.append(
            f"If the claim comes from theory or from other data, these rows {outcome} "
            f"(p-value of an F test: {p_value(claim.p)})."
        )
    return context.panel(
        Table("The claimed line", headings, rows), lead=[claim.message], notes=notes
    )
