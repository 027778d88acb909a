"""What holds for every least-squares fit, measured from the rows and set beside its formula."""

from markupsafe import Markup

from sitegen.analysis.diagnosis.result import Diagnosis
from sitegen.reports.section import SectionContext, Table
from sitegen.wording.numbers import show

_FIGURES = 5


def render(diagnosis: Diagnosis, context: SectionContext) -> Markup:
    model = diagnosis.model
    found = diagnosis.identities
    if found is None:
        return context.panel(
            lead=[
                "These identities need an intercept, and this fit has none. Its residuals "
                f"average {model.y.amount(model.overall.mean_residual)}, and need not average zero."
            ]
        )
    unexplained, explained = ("r²", "|r|") if model.is_straight else ("R²", "√R²")
    x = model.x.label if len(model.predictors) == 1 else "any predictor"
    lines = (
        ("Mean of the residuals", "0", found.residual_mean),
        (f"Correlation of the residuals with {x}", "0", found.residual_correlation),
        ("SD of the residuals", f"√(1 − {unexplained}) × SD of y", found.residual_sd),
        ("SD of the fitted values", f"{explained} × SD of y", found.fitted_sd),
    )
    rows = [
        (name, formula, show(each.expected, _FIGURES), show(each.measured, _FIGURES))
        for name, formula, each in lines
    ]
    return context.panel(
        Table("Identities", ("Quantity", "Formula", "By formula", "Measured"), rows, worded={1}),
        notes=[
            "These hold for every least-squares fit with an intercept, good or bad. They check "
            "the arithmetic, and say nothing about whether the fit suits the data."
        ],
    )
