"""The residuals' mean and SD in each vertical slice, against the rms error."""

import numpy as np
from markupsafe import Markup

from sitegen.analysis.diagnosis.result import Diagnosis
from sitegen.analysis.variables import Variable
from sitegen.figures.fits.against import plotted_residuals, read_against
from sitegen.reports.cells import heading, signed, to_scale
from sitegen.reports.section import SectionContext, Table
from sitegen.stats import arrays
from sitegen.stats.slices import equal_count_edges
from sitegen.stats.slices import slices as summarise
from sitegen.wording.numbers import fixed, grouped, show


def render(diagnosis: Diagnosis, context: SectionContext, slices: int) -> Markup:
    model = diagnosis.model
    model.require("linear", "this table of slices")
    against, (residual, residuals) = read_against(model, None), plotted_residuals(model)
    along, x = against.variable, against.values
    edges = np.arange(len(along.levels) + 1.0) if along.levels else equal_count_edges(x, slices)
    found = summarise(x, residuals, edges, sample_sd=model.y.sample_sd)
    error = arrays.rms(residuals)
    rows = [
        (
            _range(along, low, high),
            grouped(n),
            signed(to_scale(mean, error)),
            to_scale(sd if n > 1 else None, error),
            fixed(sd / error if error and n > 1 else None, 2),
        )
        for low, high, n, mean, sd in zip(
            found.low, found.high, found.n, found.mean_y, found.sd_y, strict=True
        )
    ]
    headings = (
        heading(along),
        f"{model.sample.unit.title()}s",
        f"Mean {residual.label}",
        "SD",
        "SD ÷ rms error",
    )
    return context.panel(
        Table("Residuals by slice", headings, rows),
        notes=[
            f"The rms error is {residual.amount(error)}. Where the fit suits the data, each mean "
            "is near 0 and each ratio near 1."
        ],
    )


def _range(along: Variable, low: float, high: float) -> str:
    if along.levels:
        return along.reading(low)
    return " to ".join(along.reading(end) if along.dates else show(end, 4) for end in (low, high))
