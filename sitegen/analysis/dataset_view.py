"""`data("mammals")` in an expression: a dataset's number columns, by name."""

from collections.abc import Iterator, Mapping

import numpy as np

from sitegen.analysis.variables import Column, Variable
from sitegen.data.dataset import Dataset
from sitegen.problems import SitegenError


def column_of(dataset: Dataset, name: str, sample_sd: bool = False) -> Column:
    """A column without its missing cells."""
    values = dataset.numbers(name)
    present = values[~np.isnan(values)]
    if not len(present):
        raise SitegenError(f'column "{name}" of dataset "{dataset.name}" is empty.')
    return Column.holding(Variable.of(dataset, name), present, sample_sd=sample_sd)


class DatasetView(Mapping[str, Column]):
    NOUN = "a dataset"

    def __init__(self, dataset: Dataset, sample_sd: bool = False) -> None:
        self._dataset, self._sample_sd = dataset, sample_sd

    def __getitem__(self, name: str) -> Column:
        return column_of(self._dataset, name, self._sample_sd)

    def __iter__(self) -> Iterator[str]:
        return iter(self._dataset.columns)

    def __len__(self) -> int:
        return len(self._dataset.columns)
