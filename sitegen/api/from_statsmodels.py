"""The same fit as a result of statsmodels, known by its attributes and without importing it."""

import itertools
from contextlib import suppress
from typing import Any

import numpy as np

from sitegen.api.fit import Fit, fit
from sitegen.formulas.tree import quoted_name
from sitegen.problems import SitegenError


def refitted(result: Any) -> Fit:
    model = getattr(result, "model", None)
    kind = type(model).__name__
    if not hasattr(model, "exog") or model is None:
        raise SitegenError(
            "diagnose needs a fit, as in sitegen.diagnose(sitegen.fit(x, y)), or a fitted "
            "statsmodels result, as in sitegen.diagnose(smf.ols(…).fit())."
        )
    if kind not in ("OLS", "WLS"):
        raise SitegenError(f"diagnose takes statsmodels' OLS and WLS, and this is {kind}.")
    weights = np.broadcast_to(model.weights, len(model.endog)) if kind == "WLS" else None
    options: dict[str, Any] = (
        {} if weights is None else {"weights": weights, "weights_are": "precisions"}
    )
    errors, added = _errors(result)
    options |= errors
    # Its formula keeps categories and curves whole, unless it calls functions of its own.
    with suppress(SitegenError):
        if (frame := _rows_used(model)) is not None:
            found = fit(model.formula, data=frame.assign(**added), **options)
            if _agrees(found, result):
                return found
    found = _from_columns(model, options, added)
    if not _agrees(found, result):
        raise SitegenError("this result is not the least-squares fit of its own columns.")
    return found


def _errors(result: Any) -> tuple[dict[str, Any], dict[str, Any]]:
    """Options for standard errors of the result's kind, and the columns that they need."""
    kind, rows = result.cov_type, np.arange(len(result.model.endog))
    if kind == "nonrobust":
        return {}, {}
    if kind.startswith("HC"):
        return {"errors": "robust"}, {}
    if kind == "HAC":
        return {"errors": "newey-west", "order": "row order"}, {"row order": rows}
    if kind == "cluster" and np.size(groups := result.cov_kwds["groups"]) == len(rows):
        return {"cluster": "cluster id"}, {"cluster id": np.ravel(groups)}
    raise SitegenError(
        "diagnose takes results with plain, HC, HAC or one-way clustered standard errors."
    )


def _rows_used(model: Any) -> Any:
    frame = getattr(model.data, "frame", None)
    if not isinstance(getattr(model, "formula", None), str) or not hasattr(frame, "iloc"):
        return None
    assert frame is not None
    if len(frame) == len(model.endog):
        return frame
    return frame.loc[model.data.row_labels] if frame.index.is_unique else None


def _from_columns(model: Any, options: dict[str, Any], added: dict[str, Any]) -> Fit:
    """A column that is a product or a square of others is read as one, and not as a new effect."""
    import pandas as pd

    columns = dict(zip(model.exog_names, np.asarray(model.exog, float).T, strict=True))
    constant = next((name for name, x in columns.items() if x[0] and not np.ptp(x)), None)
    base: dict[str, Any] = {}
    terms = []
    for name, values in columns.items():
        if name != constant:
            terms.append(_as_product(values, base) or quoted_name(name))
            base |= {name: values} if terms[-1] == quoted_name(name) else {}
    y = str(model.endog_names)
    while y in base:
        y += "_"
    frame = pd.DataFrame(base | added | {y: model.endog}, index=model.data.row_labels)
    return fit(
        f"{quoted_name(y)} ~ {' + '.join(terms)}{' - 1' * (constant is None)}",
        data=frame,
        **options,
    )


def _as_product(values: Any, base: dict[str, Any]) -> str:
    for (one, a), (other, b) in itertools.combinations_with_replacement(base.items(), 2):
        if np.allclose(values[:50], a[:50] * b[:50], 1e-12, 0) and np.allclose(
            values, a * b, 1e-12, 0
        ):
            one, other = quoted_name(one), quoted_name(other)
            return f"I({one}^2)" if one == other else f"{one}:{other}"
    return ""


def _agrees(found: Fit, result: Any) -> bool:
    used = found.sample.rows - 1
    if found.n != np.count_nonzero(np.broadcast_to(result.model.weights, len(result.model.endog))):
        return False
    theirs, size = np.asarray(result.fittedvalues)[used], found.y.rms
    return bool(np.allclose(found.rows.fitted, theirs, 0, 1e-6 * size))
