"""The equation and its few headline numbers, for any fit."""

from collections.abc import Iterator

from markupsafe import Markup

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.model import Estimated, Model
from sitegen.reports.section import SectionContext
from sitegen.wording.numbers import fixed, grouped, show


def render(model: Model, context: SectionContext) -> Markup:
    return context.render(
        "summary", equation=model.named_equation.text, facts=list(facts(model)), note=note(model)
    )


def facts(model: Model) -> Iterator[tuple[str, str]]:
    if isinstance(model, DataModel):
        yield f"{model.sample.unit}s", grouped(model.n)
    if not isinstance(model, Estimated):
        yield "intercept", show(model.intercept)
        yield "slope", show(model.slope)
        return
    if isinstance(model, DataModel) and model.discrete:
        yield from _of_family(model)
        return
    if model.is_straight:
        yield "correlation, r", show(model.r)
    yield "R²", show(model.r_squared)
    yield "rms error", model.y.amount(model.rms_error)
    for variable in (model.x, model.y) if model.has_one_x else (model.y,):
        mean = variable.reading(variable.mean) if variable.dates else variable.amount(variable.mean)
        yield f"mean of {variable.label}", mean
        yield f"SD of {variable.label}", variable.amount(variable.sd)


def _of_family(model: DataModel) -> Iterator[tuple[str, str]]:
    yield "deviance", fixed(model.deviance, 1)
    yield "null deviance", fixed(model.null_deviance, 1)
    yield "residual df", grouped(model.df_residual)
    yield "AIC", fixed(model.aic, 1)
    if not model.checks.lacks("overdispersion"):
        yield "dispersion", show(model.dispersion)
    if model.theta:
        yield "θ", show(model.theta)


def note(model: Model) -> str:
    if not isinstance(model, DataModel):
        return ""
    sentences = ["SDs and the rms error divide by n."]
    if model.sample.has_precisions:
        sentences = ["Means, SDs and the rms error are weighted, and divide by the total weight."]
    if model.y.sample_sd:
        weighted = " Both are weighted." * model.sample.has_precisions
        sentences = [f"SDs divide by n − 1, and the rms error by n.{weighted}"]
    if not model.has_intercept:
        sentences.append("With no intercept, R² is measured about zero, not about the mean.")
    if model.discrete:
        sentences = [
            "The deviance is what the fit leaves unexplained.",
            "The null deviance is that with no predictors.",
        ]
    if model.dropped.count:
        verb = (
            "row lacks a value and is" if model.dropped.count == 1 else "rows lack a value and are"
        )
        sentences.append(f"{grouped(model.dropped.count)} {verb} left out.")
    return " ".join(sentences)
