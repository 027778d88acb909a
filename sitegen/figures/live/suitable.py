"""Which fits a browser can refit, and how many of their rows a page may hold."""

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.discrete import Discrete
from sitegen.figures.figure import FigureContext
from sitegen.figures.options import FitFigure
from sitegen.problems import SitegenError, in_option
from sitegen.wording.numbers import grouped

# A kind that holds every row draws each singly. Those that must keep up with a drag take fewer.
MOST_HELD = 10_000
MOST_MOVING = 5000


def straight_fit(options: FitFigure, context: FigureContext, most: int | None = None) -> DataModel:
    """The fit, if it is one that the browser can refit."""
    model = options.rows(context)
    with in_option("fit"):
        model.require("line", "this figure", 'The "identify" figure takes any fit.')
        _limit_rows(model, options.fit, most)
    return model


def logistic_fit(
    options: FitFigure, context: FigureContext, most: int | None = None
) -> tuple[DataModel, Discrete]:
    """The fit, if it is the likeliest of the curves that the browser can draw."""
    model = options.rows(context)
    with in_option("fit"):
        if not (discrete := model.discrete):
            advice = 'Give it "family: logistic", or use the "own-line" figure'
            raise _refusal("a logistic fit", f"this fit is linear. {advice}")
        if not discrete.is_chance:
            raise _refusal("a logistic fit", f"this is a {discrete.title} fit")
        model.require("one x", "this figure")
        if not model.design.is_straight:
            raise _refusal("log odds that follow a straight line", "in this fit they bend")
        if not model.has_intercept:
            raise _refusal("an intercept", "this fit has none")
        if model.options.penalty:
            lack = 'Firth’s penalty moves this one. Use a fit without "penalty"'
            raise _refusal("the curve with the highest likelihood", lack)
        _limit_rows(model, options.fit, most)
    return model, discrete


def _limit_rows(model: DataModel, name: str, most: int | None) -> None:
    if most and model.n > most:
        raise SitegenError(
            f'this figure takes at most {grouped(most)} rows, but "{name}" has {grouped(model.n)}. '
            'Draw some of them with "sample: 1000" in the fit.'
        )


def _refusal(wanted: str, lack: str) -> SitegenError:
    return SitegenError(f"this figure needs {wanted}, but {lack}.")
