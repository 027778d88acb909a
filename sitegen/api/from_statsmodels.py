"""The same fit as a result of statsmodels, known by its attributes and without importing it."""

import itertools
import warnings
from contextlib import suppress
from typing import Any

import numpy as np

from sitegen.api.fit import Fit, fit
from sitegen.api.statsmodels_outcome import Outcome, outcome_of
from sitegen.formulas.tree import quoted_name
from sitegen.problems import SitegenError
from sitegen.stats.arrays import Floats, Positions
from sitegen.wording.numbers import show

# In squared standard errors. The searches of statsmodels stop a little short of the best.
_CLOSE_ENOUGH = 0.01


def refitted(result: Any) -> tuple[Fit, tuple[str, ...]]:
    """The fit, and a sentence for each way in which its numbers differ from the result's."""
    model = getattr(result, "model", None)
    if not hasattr(model, "exog") or model is None or not hasattr(result, "params"):
        raise SitegenError(
            "diagnose needs a fit, as in sitegen.diagnose(sitegen.fit(x, y)), or a fitted "
            "statsmodels result, as in sitegen.diagnose(smf.ols(…).fit())."
        )
    outcome = outcome_of(model)
    if not hasattr(result, "cov_type"):
        raise SitegenError(_not_the_best(outcome))
    found = _same_model(result, outcome)
    _check_scale(found, result)
    return found, (*_on_theta(found, result), *_on_errors(result))


def _same_model(result: Any, outcome: Outcome) -> Fit:
    model, rows = result.model, _rows_in_full(outcome)
    options, added = _errors(result)
    if outcome.precisions is not None:
        options |= {"weights": outcome.precisions[rows], "weights_are": "precisions"}
    elif outcome.cases is not None:
        options |= {"weights": outcome.cases, "weights_are": "counts"}

    def fitted(frame: Any, terms: str, left: str = "") -> Fit:
        roles: dict[str, Any] = {"family": outcome.family}
        if not left:
            frame, left, roles = _with_outcome(frame, outcome)
        return fit(f"{left} ~ {terms}", data=frame.assign(**added).iloc[rows], **options, **roles)

    # Its formula keeps categories and curves whole, unless it calls functions of its own.
    if (frame := _rows_used(model)) is not None:
        left, _, terms = (part.strip() for part in model.formula.partition("~"))
        is_as_written = outcome.family == "linear" and np.array_equal(outcome.values, model.endog)
        with suppress(SitegenError):
            found = fitted(frame, terms, left * is_as_written)
            if _agrees(found, result, outcome, rows):
                return found
    found = fitted(*_from_columns(model))
    if not _agrees(found, result, outcome, rows):
        raise SitegenError(_not_the_best(outcome))
    return found


def _rows_in_full(outcome: Outcome) -> Positions:
    """A fit has one kind of weight, so beside precisions each case gets a row of its own."""
    rows = np.arange(len(outcome.values))
    if outcome.cases is None or outcome.precisions is None:
        return rows
    if (outcome.cases % 1).any():
        raise SitegenError("beside var_weights, freq_weights must be whole numbers.")
    return np.repeat(rows, outcome.cases.astype(np.intp))


def _errors(result: Any) -> tuple[dict[str, Any], dict[str, Any]]:
    """Options for standard errors of the result's kind, and the columns that they need."""
    kind, rows = result.cov_type, np.arange(len(result.model.endog))
    if kind == "nonrobust":
        return {}, {}
    if kind.upper().startswith("HC"):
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


def _with_outcome(frame: Any, outcome: Outcome) -> tuple[Any, str, dict[str, Any]]:
    """The table with columns for the outcome, the formula's left side, and the options for them."""
    values, sizes = outcome.values, outcome.sizes
    roles: dict[str, Any] = {"family": outcome.family}
    # statsmodels names the category that it counts, which is the first: "survived[No]".
    column, _, level = outcome.name.removesuffix("]").partition("[")
    if level and column in frame and sizes is None and frame[column].nunique() == 2:
        return frame, quoted_name(column), roles | {"success": level}

    frame = frame.copy(deep=False)
    if sizes is not None:
        role = "trials" if outcome.family == "logistic" else "exposure"
        roles[role] = _column_for(frame, sizes, role)
    name = _column_for(frame, values, outcome.name)
    if sizes is not None:
        # These only restate the outcome, and would be taken for predictors that were left out.
        restated = _holding(frame, sizes - values) + _holding(
            frame, values / (sizes + (sizes == 0))
        )
        frame = frame.drop(columns=[c for c in restated if c not in (name, roles[role])])
    return frame, quoted_name(name), roles


def _column_for(frame: Any, values: Floats, name: str) -> str:
    """The name of a column that holds these values, which is added if there is none."""
    if held := _holding(frame, values):
        return name if name in held else str(held[0])
    if name in frame and name not in ("trials", "exposure"):
        name += " as a count"
    while name in frame:
        name += "_"
    frame[name] = values
    return name


def _holding(frame: Any, values: Floats) -> list[Any]:
    numbers = frame.select_dtypes("number").items()
    return [
        name
        for name, column in numbers
        if np.allclose(column.to_numpy(float, na_value=np.nan), values, 1e-12, 0)
    ]


def _from_columns(model: Any) -> tuple[Any, str]:
    """A column that is a product or a square of others is read as one, and not as a new effect."""
    import pandas as pd

    # The names of a negative binomial end with its alpha.
    columns = dict(zip(model.exog_names, np.asarray(model.exog, float).T, strict=False))
    constant = next((name for name, x in columns.items() if x[0] and not np.ptp(x)), None)
    base: dict[str, Any] = {}
    terms = []
    for name, values in columns.items():
        if name != constant:
            terms.append(_as_product(values, base) or quoted_name(name))
            base |= {name: values} if terms[-1] == quoted_name(name) else {}
    labels = model.data.row_labels
    frame = pd.DataFrame(base, index=range(len(model.endog)) if labels is None else labels)
    return frame, (" + ".join(terms) or "1") + " - 1" * (constant is None)


def _as_product(values: Any, base: dict[str, Any]) -> str:
    for (one, a), (other, b) in itertools.combinations_with_replacement(base.items(), 2):
        if np.allclose(values[:50], a[:50] * b[:50], 1e-12, 0) and np.allclose(
            values, a * b, 1e-12, 0
        ):
            one, other = quoted_name(one), quoted_name(other)
            return f"I({one}^2)" if one == other else f"{one}:{other}"
    return ""


def _agrees(found: Fit, result: Any, outcome: Outcome, rows: Positions) -> bool:
    used, weights = rows[found.sample.rows - 1], outcome.weights
    if not np.isin(np.flatnonzero(weights * _sizes(outcome)), used).all():
        return False
    columns = np.asarray(result.model.exog, float)
    theirs = (columns @ np.asarray(result.params)[: columns.shape[1]])[used]
    if not found.discrete:
        return bool(np.allclose(found.rows.fitted, theirs, 0, 1e-6 * found.y.rms))
    if found.design.width != columns.shape[1]:
        return False
    if _fixed_alpha(result) is not None:
        # Another θ gives other estimates, so the two need only be made of the same columns.
        theirs = columns[used] @ np.linalg.lstsq(columns[used], found.rows.link)[0]
    ours, theirs = found.rows.fitted, found.rows.from_link(theirs)
    middle, sizes = (ours + theirs) / 2, _sizes(outcome)[used]
    widening = -1 if found.discrete.is_chance else sizes / (found.theta or np.inf)
    variance = np.maximum(middle * (1 + middle * widening) / sizes, 1e-300)
    firsts = np.unique(used, return_index=True)[1]
    return bool(((ours - theirs) ** 2 / variance * weights[used])[firsts].sum() < _CLOSE_ENOUGH)


def _sizes(outcome: Outcome) -> Floats:
    return np.ones(len(outcome.values)) if outcome.sizes is None else outcome.sizes


def _not_the_best(outcome: Outcome) -> str:
    method = "least-squares" if outcome.family == "linear" else "maximum-likelihood"
    return (
        f"this result is not the {method} fit of its own columns. "
        "It may be penalised or constrained, or it may not have converged."
    )


def _check_scale(found: Fit, result: Any) -> None:
    """A GLM can be given a scale, which multiplies the variance of every estimate."""
    if type(result.model).__name__ != "GLM" or result.cov_type != "nonrobust":
        return
    own = 1.0 if found.discrete else float(found.residual_se) ** 2
    if not found.overall.is_exact and not np.isclose(result.scale, own, 1e-4, 0):
        raise SitegenError(
            f"this result has a scale of {show(result.scale)}, where its family's own is "
            f'{show(own)}. Fit it without `scale`. For extra scatter, give cov_type="HC3".'
        )


def _fixed_alpha(result: Any) -> float | None:
    return getattr(getattr(result.model, "family", None), "alpha", None)


def _on_theta(found: Fit, result: Any) -> list[str]:
    if found.family != "negative-binomial":
        return []
    if (alpha := _fixed_alpha(result)) is None:
        return [
            "The standard errors take θ as known, as in R, so they differ a little from those of "
            "statsmodels."
        ]
    best = 1 / float(found.theta or np.inf)
    if np.isclose(alpha, best, 1e-3, 0):
        return []
    note = (
        f"statsmodels held alpha at {alpha:.4g}. This fit estimates it, as {best:.4g} (1/θ), so "
        "its estimates, standard errors and verdicts are not those of that result."
    )
    warnings.warn(note, stacklevel=4)
    return [note]


def _on_errors(result: Any) -> list[str]:
    kind, is_line = result.cov_type.upper(), type(result.model).__name__ in ("OLS", "WLS")
    if not kind.startswith("HC") or (kind == "HC3" and is_line):
        return []
    # Outside OLS and WLS, every kind of HC is worked out as HC0.
    return [f"The standard errors are HC3, where statsmodels gave {kind if is_line else 'HC0'}."]
