"""`sitegen.fit`."""

from collections.abc import Mapping
from contextlib import nullcontext
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import numpy as np
from numpy.typing import ArrayLike

from sitegen.analysis.as_json import GLANCE
from sitegen.analysis.coefficients import NUMBERS, OF_A_FAMILY
from sitegen.analysis.data_model import DataModel
from sitegen.analysis.fitting import prepared
from sitegen.analysis.options import FitOptions
from sitegen.api.tables import Table, dataset_of, given_table
from sitegen.data.dataset import Dataset, dataset_from_columns, load_dataset
from sitegen.data.info import DatasetInfo
from sitegen.problems import Place, SitegenError, located
from sitegen.settings.schema import validate
from sitegen.wording.numbers import grouped

if TYPE_CHECKING:
    import pandas as pd


class Fit(DataModel):
    """A fit that gives its tables as DataFrames, and shows itself in a notebook."""

    def tidy(self, level: float = 0.95) -> pd.DataFrame:
        """A row for each coefficient, with an interval at `level`."""
        import pandas as pd

        rows = [c.to_dict() for c in self.coefficients]
        for row, c in zip(rows, self.coefficients, strict=True):
            row["ci_low"], row["ci_high"] = map(float, c.interval(level))
            if self.discrete:
                row["ratio_low"], row["ratio_high"] = map(float, c.ratio_interval(level))
        own = [n for n in NUMBERS if n != "t"] + [*OF_A_FAMILY] if self.discrete else NUMBERS
        return pd.DataFrame(rows)[["term", *own]].astype(dict.fromkeys(own, float))

    def glance(self) -> pd.DataFrame:
        """One row, for the fit as a whole."""
        import pandas as pd

        numbers = {name: getattr(self, name) for name in GLANCE if not self.lacks(name)}
        numbers |= {"chi_square" if self.discrete else "f": self.f.statistic, "p": self.f.p}
        counts = {"n": self.n, "df": self.f.df1, "df_residual": self.df_residual}
        row = {"model": self.model, "family": self.family, **counts, **numbers}
        return pd.DataFrame([row]).astype(dict.fromkeys(numbers, float))

    def augment(self) -> pd.DataFrame:
        """A row for each row used, under the caller's own index."""
        from sitegen.api.tables import rows_frame

        return rows_frame(self)

    def _repr_html_(self) -> str:
        from sitegen.reports.document import fit_display

        return fit_display(self)


def fit(
    x: ArrayLike,
    y: ArrayLike | Table | None = None,
    intercept: bool = True,
    degree: int = 1,
    weights: ArrayLike | None = None,
    *,
    data: Table | None = None,
    **options: object,
) -> Fit:
    """Fit a model by least squares or, with a `family`, by likelihood. Rows with gaps are left out.

    `fit("y ~ x + g", data=frame)` takes a formula, and `data` may be a file. In `fit(x, y)`, `x` is
    a list, an array, a Series, or a DataFrame, dict or 2-D array of predictors. Weights are
    precisions, as in R. For a frequency table, give `weights_are="counts"`. Other `options` are
    those of `report`, such as `where` and `label`.
    """
    options |= {"degree": degree, "intercept": intercept}
    if isinstance(x, str) and "~" in x:
        if (data is None) == (y is None):
            raise SitegenError('a formula needs one table, as in fit("y ~ x", data=frame).')
        data, options["model"] = cast("Table", y if data is None else data), x
    elif data is not None:
        options |= {"x": x, "y": y}
    elif y is None:
        raise SitegenError('give x and y, or a formula and data, as in fit("y ~ x", data=frame).')
    if data is None:
        table, roles = _from_arrays(x, y, weights)
    else:
        table, roles = _with_weights(data, weights)
    chosen = validate(FitOptions, options | roles)
    with located(Place(table.shown_as)) if isinstance(data, str | PathLike) else nullcontext():
        return Fit(*prepared(table, chosen))


def _with_weights(data: Any, weights: Any) -> tuple[Dataset, dict[str, object]]:
    """Weights are a column's name, a formula, or values that become a column."""
    if weights is None or isinstance(weights, str):
        table = given_table(data)
        dataset = (
            load_dataset(table, shown_as=table.as_posix()) if isinstance(table, Path) else table
        )
        return dataset, {"weights": weights}
    if isinstance(data, str | PathLike):
        raise SitegenError("with a file, give the weights as a column's name or a formula.")
    _check_indexes(data, weights)
    name = "weights"
    while name in data:
        name += "_"
    return dataset_of(data, {name: weights}), {"weights": name}


def _from_arrays(x: Any, y: Any, weights: Any) -> tuple[Dataset, dict[str, object]]:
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
        sizes = ", ".join(
            f'"{name}" has {grouped(len(values))}' for name, values in columns.items()
        )
        raise SitegenError(f"the columns differ in length: {sizes}.")
    index = next((given.index for given in (y, x) if hasattr(given, "iloc")), None)
    # The rows of separate arrays are known by their numbers, unless the index has names.
    info = validate(
        DatasetInfo, {"label": ""} if index is not None and index.dtype.kind in "iu" else {}
    )
    return dataset_from_columns(columns, info=info, index=index), {"x": predictors, **roles}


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
