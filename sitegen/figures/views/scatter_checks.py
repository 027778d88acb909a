"""Which options of a scatter plot a fit can honour."""

from dataclasses import astuple

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.model import Estimated, Model
from sitegen.figures.views.scatter_options import ScatterOptions
from sitegen.problems import SitegenError, in_option

_NEED_ROWS = (
    "highlight",
    "names",
    "flagged",
    "residuals",
    "residuals_for",
    "squares",
    "band",
    "averages",
    "slice",
)
_NEED_MOMENTS = (
    "sd_line",
    "reverse_line",
    "mean_line",
    "point_of_averages",
    "standard_units",
    "rms_bands",
)
_NEED_ONE_X = (
    "overlay",
    "predict",
    "slice",
    "sd_line",
    "reverse_line",
    "point_of_averages",
    "standard_units",
)


def check_options(options: ScatterOptions, model: Model) -> None:
    for name in options.chosen(*_NEED_MOMENTS, "squares", "slice"):
        with in_option(name):
            model.require("linear", f'"{name}"')
    if options.residuals == "horizontal":
        with in_option("residuals"):
            model.require("linear", "a horizontal residual")
    if "prediction" in options.band:
        with in_option("band"):
            model.require("linear", "a prediction band", 'Use "confidence".')
    for name in options.chosen(*_NEED_ROWS):
        with in_option(name):
            model.with_rows()
    with in_option("fit"):
        check_typed_numbers(model)
    also = ["residuals"] if options.residuals == "horizontal" else []
    also += [] if model.discrete else ["averages"]
    also += ["rms_bands"] if len(model.predictors) == 1 else []
    for name in options.chosen(*_NEED_ONE_X, *also):
        with in_option(name):
            model.require("one x", f'"{name}"')
    for name in options.chosen(*_NEED_MOMENTS):
        with in_option(name):
            model.require("moments", f'"{name}"')
            if name in ("sd_line", "standard_units") and not model.with_moments().moments.sd_x:
                raise SitegenError("x is constant, so it has no SD to measure in.")


def check_typed_numbers(model: Model) -> None:
    """A fit to rows has had its numbers checked, and one from a few typed numbers has not."""
    if isinstance(model, DataModel):
        return
    typed = astuple(model.moments) if isinstance(model, Estimated) else model.estimates
    if any(number and not 1e-60 < abs(number) < 1e60 for number in typed):
        raise SitegenError("the numbers of this fit are too large or too small to draw.")
