"""Which fits a browser can refit, and how many of their rows a page may hold."""

from sitegen.analysis.data_model import DataModel
from sitegen.figures.figure import FigureContext
from sitegen.figures.options import FitFigure
from sitegen.problems import SitegenError, in_option

# A kind that holds every row draws each singly. Those that must keep up with a drag take fewer.
MOST_HELD = 10_000
MOST_MOVING = 5000


def straight_fit(options: FitFigure, context: FigureContext, most: int | None = None) -> DataModel:
    """The fit, if it is one that the browser can refit."""
    model = options.rows(context)
    with in_option("fit"):
        model.require("line", "this figure", 'The "identify" figure takes any fit.')
        if most and model.n > most:
            raise SitegenError(
                f'this figure takes at most {most:,} rows, but "{options.fit}" has {model.n:,}. '
                'Draw some of them with "sample: 1000" in the fit.'
            )
    return model
