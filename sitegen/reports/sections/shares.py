"""The share of points within one and two rms errors, beside the normal curve's."""

from markupsafe import Markup

from sitegen.analysis.diagnosis.result import Diagnosis
from sitegen.analysis.variables import Column
from sitegen.figures.fits.against import plotted_residuals
from sitegen.figures.fits.distribution import Distribution
from sitegen.reports.section import SectionContext, Table
from sitegen.stats.distributions import normal_cdf
from sitegen.wording.numbers import percent
from sitegen.wording.words import count


def render(diagnosis: Diagnosis, context: SectionContext) -> Markup:
    model = diagnosis.model
    model.require("linear", "this table of shares")
    if model.overall.is_exact:
        return context.panel(lead=[f"Every point lies exactly on the {model.noun}."])
    residuals = Distribution(Column.holding(*plotted_residuals(model)), model, of_residuals=True)
    _, error = residuals.centre_and_spread
    rows = [
        (
            f"{count(reach, 'rms error')} (±{residuals.column.amount(reach * error)})",
            percent(residuals.share_within(reach), 0),
            percent(2 * normal_cdf(reach) - 1, 0),
        )
        for reach in (1, 2)
    ]
    headings = (
        "Within",
        "These residuals" if model.sample.weights is None else "These weighted residuals",
        "Normal curve",
    )
    return context.panel(Table("Shares of the residuals", headings, rows))
