"""A fit's rows as a short table of values."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.variables import Variable
from sitegen.figures.axes.lettering import printable
from sitegen.figures.figure import Values
from sitegen.figures.fits.outcomes import fitted_if_known, fitted_variable
from sitegen.figures.fits.variables import residual_variable
from sitegen.stats.arrays import Floats
from sitegen.wording.numbers import grouped, show
from sitegen.wording.words import capitalised

MOST_ROWS = 50
_MOST_SORTED = 5000
_MOST_PREDICTORS = 5


@dataclass(frozen=True)
class Field:
    """A column of the table, with a value for every row of the fit."""

    heading: str
    values: Floats
    write: Callable[[float], str] = show

    @classmethod
    def observed(cls, variable: Variable, values: Floats) -> Field:
        return cls(heading(variable), values, lambda v: variable.reading(v, with_unit=False))


def heading(variable: Variable) -> str:
    return printable(variable.title if variable.scale else capitalised(variable.title))


def data_fields(model: DataModel) -> list[Field]:
    """The predictors, any trials or exposure, and y, as the table has them."""
    sample = model.sample
    pairs = [*zip(sample.x_variables, sample.x, strict=True)][:_MOST_PREDICTORS]
    if sample.size_variable and sample.sizes is not None:
        pairs.append((sample.size_variable, sample.sizes))
    return [Field.observed(*pair) for pair in (*pairs, (sample.y_variable, sample.y))]


def fit_fields(model: DataModel) -> list[Field]:
    def fitted(value: float) -> str:
        return show(value, model.figures_for(value))

    known, is_derived = fitted_if_known(model), model.y.scale or model.sample.sizes is not None
    residuals = model.rows.residual
    if model.discrete:
        # A fit that passes through a row misses it only by rounding.
        residuals = np.where(np.abs(residuals) < 1e-12 * known, 0.0, model.y.values - known)
    return [
        *([Field(heading(model.y), model.y.values)] if is_derived else []),
        Field(heading(fitted_variable(model)), known, fitted),
        Field(heading(residual_variable(model.y)), residuals),
    ]


def row_values(model: DataModel, reveal: bool, keep: Iterable[int] = ()) -> Values:
    """Each row's x and y, and if they may be revealed its fitted value and residual."""
    return tabulate(model, data_fields(model) + (fit_fields(model) if reveal else []), keep)


def tabulate(
    model: DataModel, fields: Sequence[Field], keep: Iterable[int] = (), most: int = MOST_ROWS
) -> Values:
    """In order of value, never of the file. A long table is cut, but holds the rows in `keep`."""
    chosen = list(range(min(model.n, most)))
    if model.n > most:
        pool = np.arange(0, model.n, -(-model.n // _MOST_SORTED))
        ranked = pool[np.lexsort([field.values[pool] for field in reversed(fields)])]
        # It cannot be complete, so it may as well be short.
        spaced = ranked[np.linspace(0, len(ranked) - 1, most // 2).round().astype(int)]
        chosen = list({*spaced.tolist(), *list(keep)[: most // 2]})
    chosen.sort(key=lambda p: (*(field.values[p] for field in fields), model.row_label(p) or ""))
    table = table_of(model, fields, chosen)
    if len(chosen) == model.n:
        return table
    remark = f"The table has {len(chosen)} of the {grouped(model.n)} rows, from across the range."
    return replace(table, remark=remark)


def table_of(model: DataModel, fields: Sequence[Field], positions: list[int]) -> Values:
    columns = [[field.write(v) for v in field.values[positions].tolist()] for field in fields]
    headings = [field.heading for field in fields]
    labels = [printable(model.row_label(position) or "") for position in positions]
    if named := any(labels):
        columns, headings = [labels, *columns], [label_heading(model), *headings]
    return Values(headings, list(zip(*columns, strict=True)), named=named)


def label_heading(model: DataModel) -> str:
    variable = model.sample.label_variable
    return heading(variable) if variable else "Row"
