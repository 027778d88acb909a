"""The columns that a `chart` block can name: a dataset's, or a fit's with what it works out."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.variables import Variable
from sitegen.data.dataset import Dataset
from sitegen.figures.custom.rows import Column
from sitegen.lessons.blocks.table_columns import of_fit
from sitegen.problems import SitegenError

_ADDED = ("fitted", "residual")
# A column of the dataset that has one of these names comes first.
_ALSO_ADDED = ("leverage", "studentised", "cooks_distance")


@dataclass(frozen=True)
class ChartSource:
    dataset: Dataset
    model: DataModel | None = None

    @property
    def columns(self) -> Collection[str]:
        return [*self.dataset.columns, *((*_ADDED, *_ALSO_ADDED) if self.model else ())]

    @property
    def size(self) -> int:
        return self.model.sample.n if self.model else self.dataset.n_rows

    def has(self, name: str) -> bool:
        return name in self.columns or self.dataset.has_column(name)

    def column(self, name: str) -> Column:
        if self.model is None:
            return _recorded(self.dataset, name, slice(None))
        if name in _ADDED or not self.dataset.has_column(name):
            return _computed(self.model, name)
        sample, name = self.model.sample, self.dataset.resolve(name)
        # The fit's own columns hold any points that the lesson has added or moved.
        own = (*zip(sample.x_variables, sample.x, strict=True), (sample.y_variable, sample.y))
        for variable, values in own:
            if variable.name == name and not variable.levels:
                return _column(variable, values)
        if sample.rows[-1] <= self.dataset.n_rows:
            return _recorded(self.dataset, name, sample.rows - 1)
        for variable, values in own:
            if variable.name == name:
                return _column(variable, values)
        label = sample.label_variable
        if sample.labels is not None and label and label.name == name:
            return Column(label.title, sample.labels.tolist())
        raise SitegenError(f'the points added to this fit have no "{name}".')


def _computed(model: DataModel, name: str) -> Column:
    column = of_fit(model, name)
    title = column.title[0].lower() + column.title[1:] if name != "cooks_distance" else column.title
    if name == "fitted" and not model.discrete:
        title = f"fitted {model.y.title}"
    return Column(title, _numbers(column.values), is_computed=True)


def _recorded(dataset: Dataset, name: str, rows: NDArray[Any] | slice) -> Column:
    variable, is_declared = Variable.of(dataset, name), dataset.is_categorical(name)
    is_name = variable.name == dataset.info.label or dataset.holds_codes(name)
    if dataset.is_numeric(name) and not (is_declared or is_name):
        return _column(variable, dataset.numbers(name)[rows])
    found = dataset.categories(name)
    cells = [None if math.isnan(p) else found.levels[int(p)] for p in found.places[rows].tolist()]
    return Column(variable.title, cells, levels=found.levels if is_declared else ())


def _column(variable: Variable, values: NDArray[np.float64]) -> Column:
    if not (variable.dates or variable.levels):
        return Column(variable.title, _numbers(values))
    cells = [None if math.isnan(value) else variable.reading(value) for value in values.tolist()]
    return Column(variable.title, cells, is_date=bool(variable.dates))


def _numbers(values: NDArray[np.float64]) -> list[float | None]:
    return [
        (int(value) if value.is_integer() and abs(value) < 1e15 else value)
        if math.isfinite(value)
        else None
        for value in values.astype(float).tolist()
    ]
