"""Residuals against x, the fitted values, another predictor or their order."""

from sitegen.figures.drawing.picture import Picture
from sitegen.figures.figure import FigureContext
from sitegen.figures.fits.describe import provenance
from sitegen.figures.views.residuals import ResidualOptions, Residuals

Options = ResidualOptions


def draw(options: ResidualOptions, context: FigureContext) -> Picture:
    residuals = Residuals(options, context)
    plot, description = residuals.draw()
    note = provenance(residuals.model, options.invented)
    return plot.figure(context, description, residuals.values(), note)
