"""The columns that a `table` block can show, from a fit or from a dataset."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.variables import Column, Variable
from sitegen.data.dataset import Dataset
from sitegen.problems import SitegenError, closest
from sitegen.stats.arrays import Floats
from sitegen.wording.numbers import exact, fixed, show
from sitegen.wording.words import capitalised

_MOST_DECIMALS = 6


@dataclass(frozen=True)
class TableColumn:
    title: str
    values: NDArray[Any]
    # For dates and categories, which are held as numbers.
    variable: Variable | None = None
    # Numbers from a file keep all their digits; computed ones are rounded.
    recorded: bool = False
    # What settles the decimals, where that is not the column itself.
    scale: Floats | None = None

    @property
    def is_number(self) -> bool:
        worded = self.variable and (self.variable.dates or self.variable.levels)
        return self.values.dtype.kind == "f" and not worded

    def writer(self, rows: NDArray[np.intp], decimals: int | None) -> Callable[[Any], str]:
        """Numbers in a column share their decimals, so that the points line up."""
        if (variable := self.variable) and not self.is_number:
            return lambda value: "" if math.isnan(value) else variable.reading(value)
        if not self.is_number:
            return str
        if decimals is None:
            decimals = _exact_decimals(self.values[rows], _MOST_DECIMALS if self.recorded else 2)
        if decimals is None:
            sizes = np.abs(self.values if self.scale is None else self.scale)
            sizes = sizes[np.isfinite(sizes) & (sizes > 0)]
            decimals = (
                max(0, 2 - math.floor(math.log10(np.percentile(sizes, 75)))) if len(sizes) else 2
            )
            if decimals > _MOST_DECIMALS:
                return exact if self.recorded else show
        return lambda value: "" if self.recorded and math.isnan(value) else fixed(value, decimals)


def _exact_decimals(values: Floats, most: int) -> int | None:
    values = values[np.isfinite(values)]
    exact_at = (n for n in range(most + 1) if np.allclose(values.round(n), values, 1e-11, 0))
    return next(exact_at, None)


def of_dataset(
    dataset: Dataset, name: str, rows: NDArray[Any] | slice = slice(None)
) -> TableColumn:
    variable = Variable.of(dataset, name)
    if dataset.is_categorical(name):
        found = dataset.categories(name)
        variable = Variable(variable.name, variable.label, levels=found.levels)
        return _observed(variable, found.places[rows])
    if dataset.is_numeric(name) and variable.name != dataset.info.label:
        return _observed(variable, dataset.numbers(name)[rows])
    return TableColumn(capitalised(variable.title), dataset.text(name)[rows])


def of_fit(model: DataModel, name: str) -> TableColumn:
    """A column of the fit by its role or its header, or any other column of its dataset."""
    sample, wanted = model.sample, name.strip().casefold()
    if wanted in _ROLES:
        return _ROLES[wanted](model)
    if model.discrete and wanted == "link":
        link = model.rows.link_at([x.values for x in model.predictors])
        return TableColumn("Log odds" if model.discrete.is_chance else "Log of predicted", link)
    if model.discrete and wanted == sample.y_variable.name.casefold():
        return _observed(sample.y_variable, sample.y)
    for column in (*model.predictors, model.y):
        if column.name.casefold() == wanted:
            return _modelled(column)
    if sample.label_variable and sample.label_variable.name.casefold() == wanted:
        return _labels(model)
    try:
        name = sample.dataset.resolve(name)
    except SitegenError:
        known = [*_ROLES, *sample.dataset.columns]
        raise SitegenError(f'this fit has no column "{name}".' + closest(name, known)) from None
    if sample.rows[-1] > sample.dataset.n_rows:
        raise SitegenError(f'the points added to this fit have no "{name}".')
    return of_dataset(sample.dataset, name, sample.rows - 1)


def _observed(variable: Variable, values: Floats) -> TableColumn:
    return TableColumn(capitalised(variable.title), values, variable, not variable.scale)


def _modelled(column: Column) -> TableColumn:
    return _observed(column, column.values)


def _labels(model: DataModel) -> TableColumn:
    sample = model.sample
    if sample.labels is None or sample.label_variable is None:
        raise SitegenError('this fit has no labels. Give it a "label" column.')
    return TableColumn(capitalised(sample.label_variable.label), sample.labels)


def _groups(model: DataModel) -> TableColumn:
    if model.sample.groups is None or model.sample.group_variable is None:
        raise SitegenError('this fit has no groups. Give it a "group" column.')
    return _observed(model.sample.group_variable, model.sample.groups)


def _standard(column: Column) -> Floats:
    if not column.sd:
        raise SitegenError(f"{column.label} does not vary, so it has no standard units.")
    return column.in_standard_units()


def _in_standard_units(column: Column) -> TableColumn:
    return TableColumn(capitalised(f"{column.label} (standard units)"), _standard(column))


def _deviation(column: Column) -> TableColumn:
    return TableColumn(capitalised(f"{column.label} − mean"), column.values - column.mean)


def _outcome(model: DataModel) -> TableColumn:
    """On the scale of the predictions, so that the residual is the difference."""
    sample, column = model.sample, _modelled(model.y)
    if sample.sizes is not None:
        return replace(column, recorded=False)
    if model.discrete and (sample.y_variable.levels or (sample.y != model.y.values).any()):
        counted = sample.y_variable.reading(sample.y[model.y.values.argmax()])
        return replace(column, title=f"{column.title} (1 = {counted})")
    return column


def _fitted(model: DataModel) -> TableColumn:
    if model.discrete and model.discrete.is_chance:
        return TableColumn("Predicted chance", model.rows.fitted)
    unit = model.y.unit
    title = f"Predicted ({unit})" if unit else "Predicted"
    return TableColumn(title, model.rows.fitted, scale=model.rows.residual)


_ROLES: dict[str, Callable[[DataModel], TableColumn]] = {
    "label": _labels,
    "group": _groups,
    "x": lambda fit: _modelled(fit.x),
    "y": _outcome,
    "fitted": _fitted,
    "residual": lambda fit: TableColumn(capitalised(fit.residuals.title), fit.rows.residual),
    "squared_residual": lambda fit: TableColumn("Squared residual", fit.rows.residual**2),
    "leverage": lambda fit: TableColumn("Leverage", fit.rows.leverage),
    "studentised": lambda fit: TableColumn("Studentised residual", fit.rows.studentised),
    "cooks_distance": lambda fit: TableColumn("Cook’s distance", fit.rows.cooks_distance),
    "x_deviation": lambda fit: _deviation(fit.x),
    "y_deviation": lambda fit: _deviation(fit.y),
    "x_standard": lambda fit: _in_standard_units(fit.x),
    "y_standard": lambda fit: _in_standard_units(fit.y),
    "product": lambda fit: TableColumn("Product", _standard(fit.x) * _standard(fit.y)),
}
