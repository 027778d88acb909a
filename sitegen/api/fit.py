"""`sitegen.fit`."""

from collections.abc import Mapping
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.options import FitOptions
from sitegen.analysis.selection import select
from sitegen.data.dataset import dataset_from_columns
from sitegen.problems import SitegenError
from sitegen.settings.schema import validate


class Fit(DataModel):
    """A fit that shows its summary and coefficients in a notebook."""

    def _repr_html_(self) -> str:
        from sitegen.reports.document import fit_display

        return fit_display(self)


def fit(
    x: ArrayLike,
    y: ArrayLike,
    intercept: bool = True,
    degree: int = 1,
    weights: ArrayLike | None = None,
    *,
    weights_are: Literal["counts", "precisions"] | None = None,
) -> Fit:
    """Fit y on x by least squares, leaving out rows with a missing value.

    `x` is a list, an array, a Series, or a DataFrame, dict or 2-D array of predictors.
    Weights are precisions, as in R. For a frequency table, give `weights_are="counts"`.
    """
    _check_indexes(x, y, weights)
    columns = _predictors(x)
    predictors = list(columns)
    roles = {}
    for role, values in (("y", y), ("weights", weights)):
        if values is not None:
            name, values = _only_column(values, role)
            while name in columns:
                name += "_"
            roles[role], columns[name] = name, values
    for name, values in columns.items():
        if _dimensions(values) != 1:
            raise SitegenError(f'"{name}" should be one column of values.')
    if len({len(values) for values in columns.values()}) > 1:
        sizes = ", ".join(f'"{name}" has {len(values):,}' for name, values in columns.items())
        raise SitegenError(f"the columns differ in length: {sizes}.")
    settings = {"degree": degree, "intercept": intercept, "weights_are": weights_are}
    options = validate(FitOptions, {"x": predictors, **roles, **settings})
    return Fit(select(dataset_from_columns(columns), options), options)


def _predictors(x: Any) -> dict[str, Any]:
    if hasattr(x, "columns"):
        if len(set(map(str, x.columns))) < len(x.columns):
            raise SitegenError("two predictors have the same name.")
        return {str(name): x[name] for name in x.columns}
    if isinstance(x, Mapping) and x:
        return {str(name): values for name, values in x.items()}
    if _dimensions(x) == 2:
        return {f"x{k}": column for k, column in enumerate(np.asarray(x).T, 1)}
    return {_name(x, "x"): x}


def _only_column(values: Any, default: str) -> tuple[str, Any]:
    """A table of one column, such as `frame[["y"]]`, is that column."""
    if _dimensions(values) == 2 and np.shape(values)[1] == 1:
        if hasattr(values, "iloc"):
            return str(values.columns[0]), values.iloc[:, 0]
        return default, np.asanyarray(values)[:, 0]
    return _name(values, default), values


def _dimensions(values: Any) -> int:
    try:
        return int(np.ndim(values))
    except ValueError:
        raise SitegenError("the rows differ in length.") from None


def _name(values: object, default: str) -> str:
    name = getattr(values, "name", None)
    return default if name is None else str(name)


def _check_indexes(*given: Any) -> None:
    """Rows pair by position, which would be wrong for the same rows in another order."""
    indexes = [values.index for values in given if hasattr(values, "iloc")]
    if any(len(index) == len(indexes[0]) and not index.equals(indexes[0]) for index in indexes):
        raise SitegenError(
            "x and y have different indexes, so their rows may not pair up. "
            "Align them, or pass .to_numpy() to pair them by position."
        )
