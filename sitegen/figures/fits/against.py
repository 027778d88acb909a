"""What a plot of residuals has along its x axis."""

from dataclasses import dataclass

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.variables import Column, Variable
from sitegen.figures.fits.outcomes import QUANTILE_RESIDUAL, fitted_or_limit, fitted_variable
from sitegen.figures.fits.variables import residual_variable
from sitegen.problems import SitegenError, closest, in_option
from sitegen.stats.arrays import Floats


@dataclass(frozen=True)
class Against:
    variable: Variable
    values: Floats
    # "predictor", "fitted" or "order".
    role: str


def read_against(model: DataModel, name: str | None) -> Against:
    """By default x, or the fitted values where there is no one x."""
    sample = model.sample
    with in_option("against"):
        if name == "fitted" or (name is None and len(model.predictors) > 1):
            return Against(fitted_variable(model), fitted_or_limit(model), "fitted")
        if name == "order" and sample.order is not None and sample.order_variable is not None:
            return Against(sample.order_variable, sample.order, "order")
        if name == "order" and all(predictor.name != name for predictor in model.predictors):
            raise SitegenError('this fit has no order. Give it an "order" column.')
        if name in (None, "x") and len(model.predictors) == 1:
            predictor = model.x
        else:
            predictor = read_predictor(model, name or "", "fitted", "order")
    return Against(predictor, predictor.values, "predictor")


def read_predictor(model: DataModel, name: str, *also_known: str) -> Column:
    exact = [p for p in model.predictors if p.name == name]
    loose = [p for p in model.predictors if p.name.casefold() == name.strip().casefold()]
    if found := exact or loose:
        return found[0]
    known = [*(predictor.name for predictor in model.predictors), *also_known]
    raise SitegenError(f'this fit has no predictor "{name}".{closest(name, known)}')


def plotted_residuals(model: DataModel) -> tuple[Variable, Floats]:
    """With weights, it is the weighted residuals that should look alike everywhere."""
    if model.discrete:
        return QUANTILE_RESIDUAL, model.rows.weighted_residual
    if model.sample.weights is None:
        return residual_variable(model.y), model.rows.residual
    return Variable("residual", "weighted residual"), model.rows.weighted_residual


def claimed_residuals(model: DataModel, intercept: float, slope: float) -> tuple[Variable, Floats]:
    model.require("linear", "a claimed line")
    model.require("one x", "a claimed line")
    if max(abs(intercept), abs(slope)) > 1e40:
        raise SitegenError("this line is too far from the points to draw.")
    return residual_variable(model.y), model.y.values - (intercept + slope * model.x.values)
