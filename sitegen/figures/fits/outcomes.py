"""What a fit's outcome and fitted values are called, and what a family adds to a figure's notes."""

import numpy as np

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.model import Model
from sitegen.analysis.variables import Variable
from sitegen.figures.fits.variables import prefixed
from sitegen.stats.arrays import Floats

QUANTILE_RESIDUAL = Variable("residual", "randomised quantile residual")
RANDOMISED = (
    "Each residual has a random part, so that they follow the standard normal curve if the fit "
    "is right."
)


def is_yes_or_no(model: Model) -> bool:
    """Whether every row is one trial."""
    if not (model.discrete and model.discrete.is_chance):
        return False
    sizes = model.discrete.events.sizes
    return sizes is None or bool(sizes.max() == 1)


def outcome_variable(model: Model) -> Variable:
    """For an axis that holds both the rows and the fit."""
    return model.discrete.predicted if model.discrete and model.discrete.is_chance else model.y


def fitted_variable(model: Model) -> Variable:
    return prefixed("fitted", outcome_variable(model))


def observed_variable(model: Model) -> Variable:
    """For an axis that is set against the fitted values."""
    if model.discrete and model.discrete.is_chance and model.discrete.events.sizes is None:
        event = model.discrete.predicted.label.removeprefix("chance that ")
        return Variable(model.y.name, f"observed share where {event}")
    return prefixed("observed", model.y)


def link_variable(model: Model) -> Variable:
    """What the predictors' effects add up to."""
    return model.discrete.link if model.discrete else model.y


def average_noun(model: Model) -> str:
    """What the outcome of several rows together is called."""
    assert model.discrete is not None
    if model.discrete.is_chance:
        return "share"
    return "average" if model.discrete.events.sizes is None else "rate"


def fitted_or_limit(model: DataModel) -> Floats:
    """A fitted value with no estimate has its place at the 0 or 1 that it runs off to."""
    fitted = model.rows.fitted
    if not model.overall.is_separated:
        return fitted
    return np.where(np.isnan(fitted_if_known(model)), fitted.round(), fitted)


def fitted_if_known(model: DataModel) -> Floats:
    """NaN where separation leaves no estimate."""
    if not model.overall.is_separated:
        return model.rows.fitted
    return model.line_at([x.values for x in model.predictors])


def separation_note(model: Model, reveal: bool, at_limits: bool = False) -> str:
    if not (reveal and isinstance(model, DataModel) and model.overall.is_separated):
        return ""
    if at_limits:
        return (
            "The outcome is separated. A row with no fitted value is placed at its own outcome, "
            "which the fit runs off to."
        )
    return "The outcome is separated, and what has no finite estimate is not drawn."
