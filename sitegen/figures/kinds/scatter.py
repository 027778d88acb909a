"""The points and their line, with whatever a lesson or report lays over them."""

from sitegen.figures.drawing.picture import Picture
from sitegen.figures.figure import FigureContext
from sitegen.figures.fits.describe import provenance
from sitegen.figures.views.scatter import Scatter
from sitegen.figures.views.scatter_options import ScatterOptions

Options = ScatterOptions


def draw(options: ScatterOptions, context: FigureContext) -> Picture:
    scatter = Scatter(options, context)
    plot, description = scatter.draw()
    note = provenance(scatter.model, options.invented)
    return plot.figure(context, description, scatter.values(), note)
