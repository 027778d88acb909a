"""The rows that a `table` block can choose from: a fit's, or a dataset's."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.sample import Sample
from sitegen.analysis.selection import meeting
from sitegen.analysis.variables import Variable
from sitegen.data.dataset import Dataset
from sitegen.lessons.blocks.table_columns import TableColumn, of_dataset, of_fit
from sitegen.problems import in_option

Rows = NDArray[np.intp]


@dataclass(frozen=True)
class TableSource:
    sample: Sample
    model: DataModel | None = None

    @classmethod
    def of(cls, dataset: Dataset) -> TableSource:
        """Every row, as a sample with nothing modelled, so that rows are named as a fit's are."""
        numbers, label = np.arange(1, dataset.n_rows + 1, dtype=np.int32), dataset.info.label
        return cls(
            Sample(
                dataset,
                numbers,
                x_variables=(),
                x=(),
                y_variable=Variable("row", "row"),
                y=numbers.astype(float),
                labels=dataset.text(label) if label else None,
                label_variable=Variable.of(dataset, label) if label else None,
            )
        )

    def column(self, name: str) -> TableColumn:
        return of_fit(self.model, name) if self.model else of_dataset(self.sample.dataset, name)

    def usual_columns(self) -> list[str]:
        if self.model is None:
            return []
        x = [predictor.name for predictor in self.model.predictors]
        labels = ["label"] * (self.sample.labels is not None)
        sizes = self.sample.size_variable
        counts = [self.sample.y_variable.name, sizes.name] if sizes else []
        return [*labels, *(x if len(x) > 1 else ["x"]), *counts, "y", "fitted", "residual"]

    def named(self, names: Sequence[str]) -> Rows:
        with in_option("rows"):
            return np.array([self.sample.position(name) for name in names], dtype=np.intp)

    def unnamed(self, shown: Sequence[TableColumn]) -> Rows:
        """Every row. A file's own order could identify people, so it is not kept unasked."""
        if self.sample.order is not None:
            return np.argsort(self.sample.order, kind="stable")
        if self.model and self.model.origin == "points":
            return np.arange(self.sample.n)
        return np.lexsort([ranks(column) for column in reversed(shown)])

    def meeting(self, rows: Rows, where: str) -> Rows:
        return rows[np.isin(self.sample.rows[rows], meeting(self.sample, where).rows)]


def ranks(column: TableColumn) -> NDArray[np.float64]:
    """Numbers that sort as the column should."""
    if column.values.dtype.kind == "f":
        return column.values
    folded = np.array([text.casefold() for text in column.values], dtype=object)
    return np.unique(folded, return_inverse=True)[1].astype(float)


def spread_out(rows: Rows, count: int, shown: Sequence[TableColumn]) -> Rows:
    """Rows at even ranks of the first number column, with both its ends, in the order given."""
    keys = ranks(next((column for column in shown if column.is_number), shown[0]))[rows]
    # Missing values sort last, and are taken only to make up the count.
    last = max(int(np.isfinite(keys).sum()), count) - 1
    places = np.linspace(0, last, count) if count > 1 else np.array([last / 2])
    return rows[np.sort(np.argsort(keys, kind="stable")[np.rint(places).astype(int)])]
