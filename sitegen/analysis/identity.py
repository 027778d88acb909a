"""Names by which a fit, or a number read from one, is known again on another page."""

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.model import Model
from sitegen.analysis.quantity import Quantity
from sitegen.storage.cache import digest


def identity_of(fit: Model) -> str:
    """The same for fits with the same line through as many points, however they were asked for."""
    return digest(str(getattr(fit, "n", "")), *(f"{value:.9g}" for value in fit.estimates))


def reading_of(number: Quantity) -> str:
    """What a number measures: which fit's residual at which x, say."""
    fit = identity_of(number.model) if number.model else ""
    return f"{fit} {number.role} {number.axis} {number.at}"


def topic_of(fit: Model) -> str:
    """Its dataset. A fit that has none has only itself in common with another page."""
    is_recorded = isinstance(fit, DataModel) and fit.origin == "data"
    return fit.with_rows().sample.dataset.name if is_recorded else identity_of(fit)


def subject_of(fit: Model) -> str:
    """The same for fits of one form to one whole dataset, less any rows that they leave out."""
    if not isinstance(fit, DataModel) or fit.origin != "data":
        return identity_of(fit)
    sample = fit.sample
    if sample.n + sample.dropped.count + sample.excluded.count < sample.dataset.n_rows:
        return identity_of(fit)
    terms = sorted(fit.design.names[fit.has_intercept :])
    scale = fit.discrete.name if fit.discrete else fit.y.scale
    return digest(sample.dataset.name, fit.y.name, scale, *terms)
