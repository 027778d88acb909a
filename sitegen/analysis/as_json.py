"""A fit as plain numbers and words, for JSON."""

from typing import TYPE_CHECKING, Any

from sitegen.analysis.variables import Column, Variable
from sitegen.wording.numbers import defined

if TYPE_CHECKING:
    from sitegen.analysis.data_model import DataModel

GLANCE = (
    "r_squared", "adjusted_r_squared", "rms_error", "residual_se", "log_likelihood", "aic", "bic",
    "deviance", "null_deviance", "dispersion", "theta",
)  # fmt: skip


def fit_as_json(model: DataModel) -> dict[str, Any]:
    def about(column: Column) -> dict[str, Any]:
        facts = {"name": column.name, "mean": float(column.mean), "sd": float(column.sd)}
        return facts | _units(column)

    result: dict[str, Any] = {"model": model.model, "family": model.family, "n": model.n}
    result["dropped"] = model.dropped.to_dict()
    if model.design.is_straight:
        r = None if model.discrete else defined(model.r)
        result |= {"x": about(model.x), "slope": defined(model.slope), "r": r}
    elif units := {x.name: _units(x) for x in model.predictors if _units(x)}:
        result["predictor_units"] = units
    return result | {
        "y": about(model.y),
        "intercept": defined(model.intercept),
        "df_residual": model.df_residual,
        **{name: defined(getattr(model, name)) for name in GLANCE},
        "f": None if model.discrete else model.f.to_dict(),
        "likelihood_ratio": model.f.to_dict() if model.discrete else None,
        "coefficients": [coefficient.to_dict() for coefficient in model.coefficients],
        "anova": [test.to_dict() for test in model.anova],
        "term_tests": [test.to_dict() for test in model.term_tests],
    }


def _units(variable: Variable) -> dict[str, Any]:
    """For JSON: the unit on the fitted scale and, for dates, what it is counted from."""
    units = {"unit": variable.unit} if variable.unit else {}
    return units | {"origin": variable.origin} if variable.dates else units
