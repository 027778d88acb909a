"""Columns by name, from a dataset or for the rows of a fit. No other column is read."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
from pydantic import model_validator

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.specification import holds_categories
from sitegen.analysis.variables import Variable
from sitegen.data.dataset import Dataset
from sitegen.figures.figure import FigureContext
from sitegen.figures.fits.against import plotted_residuals
from sitegen.figures.fits.describe import provenance
from sitegen.figures.fits.outcomes import RANDOMISED, fitted_if_known, fitted_variable
from sitegen.figures.fits.variables import residual_variable
from sitegen.figures.options import FigureOptions
from sitegen.problems import SitegenError, closest, in_option
from sitegen.stats.arrays import Floats, Mask
from sitegen.wording import words
from sitegen.wording.numbers import grouped

MOST_CATEGORIES = 60


class Series(NamedTuple):
    variable: Variable
    # One for each row of the source, and NaN for a gap.
    values: Floats
    # For the figure, if it shows this column.
    note: str = ""
    # "y" or "residual", if it is that of a fit.
    role: str = ""

    def take(self, chosen: Mask) -> Series:
        return self._replace(values=self.values[chosen])

    def original(self) -> Series:
        variable = self.variable
        values = variable.to_original_scale(self.values)
        return self._replace(variable=variable.original, values=values)

    def logged(self) -> Series:
        if self.variable.log_base:
            return self
        variable, values, *_ = self.original()
        if variable.dates:
            raise SitegenError(f"{variable.label} holds dates, which have no logarithm.")
        variable = variable.logged(10)
        return self._replace(variable=variable, values=variable.to_fitted_scale(values))


@dataclass(frozen=True, eq=False)
class Source:
    dataset: Dataset
    model: DataModel | None
    sample_sd: bool
    note: str = ""

    @property
    def weights(self) -> Floats | None:
        return self.model.sample.weights if self.model else None

    @property
    def has_precisions(self) -> bool:
        return bool(self.model and self.model.sample.has_precisions)

    @property
    def unit(self) -> str:
        return self.model.sample.unit if self.model else "row"

    @property
    def categorical(self) -> list[Series]:
        """A fit's predictors that are categories, and then its group."""
        if not self.model:
            return []
        sample = self.model.sample
        found = [Series(x, x.values) for x in self.model.predictors if x.levels]
        variable, named = sample.group_variable, {each.variable.name for each in found}
        if variable and sample.groups is not None and variable.name not in named:
            found.append(Series(variable, sample.groups))
        return found

    def column(self, name: str) -> Series:
        """As a fit has it, if it does. Otherwise as the dataset has it."""
        return self._of_fit(name) or self._of_dataset(name, holds_categories(self.dataset, name))

    def amounts(self, name: str) -> Series:
        return drawable(self.column(name))

    def categories(self, name: str) -> Series:
        return as_categories(self.column(name))

    def role(self, role: str) -> Series:
        """A fit's x, y, fitted values or residuals."""
        model = self.model
        assert model is not None
        if role == "fitted":
            return Series(fitted_variable(model), fitted_if_known(model))
        if role == "residual" and model.sample.counted and not model.discrete:
            return Series(residual_variable(model.y), model.rows.residual, role=role)
        if role == "residual":
            return Series(*plotted_residuals(model), RANDOMISED if model.discrete else "", role)
        if role == "y" and model.discrete and model.sample.sizes is None:
            return Series(model.sample.y_variable, model.sample.y, role=role)
        column = model.y if role == "y" else model.x
        return Series(column, column.values, role=role)

    def complete(self, columns: Sequence[Series]) -> tuple[Mask, list[str]]:
        """The rows with no gap in any of these, and the figure's notes."""
        gaps = [np.isnan(each.values) for each in columns]
        kept = ~np.logical_or.reduce(gaps)
        labels = (c.variable.original.label for c, g in zip(columns, gaps, strict=True) if g.any())
        lacking = words.listing(dict.fromkeys(labels), joiner="or")
        if not kept.any():
            raise SitegenError(f"there is nothing to draw: every row lacks {lacking}.")
        left_out = f"Leaves out {words.count(int((~kept).sum()), self.unit)} with no {lacking}."
        return kept, [self.note, *(each.note for each in columns), left_out * bool(lacking)]

    def _of_fit(self, name: str) -> Series | None:
        if not (model := self.model):
            return None
        is_column = self.dataset.has_column(name)
        if name in ("fitted", "residual") and not is_column:
            return self.role(name)
        if not is_column and name != model.y.name:
            known = [*self.dataset.columns, "fitted", "residual"]
            raise SitegenError(f'this fit has no column "{name}".{closest(name, known)}')
        name = self.dataset.resolve(name) if is_column else name
        if name == model.y.name and model.sample.sizes is None:
            return self.role("y")
        own = [*(Series(x, x.values) for x in model.predictors), *self.categorical]
        return next((each for each in own if each.variable.name == name), None)

    def _of_dataset(self, name: str, is_category: bool) -> Series:
        dataset = self.dataset
        variable = Variable.of(dataset, name)
        if is_category:
            found = dataset.categories(name)
            variable = replace(variable, unit="", levels=found.levels, names=found.names)
        values = found.places if is_category else dataset.numbers(name)
        if np.isnan(values).all():
            raise SitegenError(f'column "{name}" of dataset "{dataset.name}" is empty.')
        if self.model:
            # A point that a lesson added has only the fit's own columns.
            rows = np.minimum(self.model.sample.rows - 1, dataset.n_rows)
            values = np.append(values, np.nan)[rows]
        return Series(variable, values)


def as_categories(series: Series) -> Series:
    """A column of numbers serves too, if it has few values."""
    variable, values, *_ = series
    if variable.levels:
        return series
    seen = np.unique(values[~np.isnan(values)])
    if len(seen) > MOST_CATEGORIES:
        raise SitegenError(
            f'"{variable.name}" has {grouped(len(seen))} different values, too many to be '
            "categories."
        )
    variable, ends, *_ = Series(variable, seen).original()
    levels = tuple(variable.reading(float(f"{end:.12g}"), with_unit=False) for end in ends)
    places = np.where(np.isnan(values), np.nan, np.searchsorted(seen, values))
    return Series(Variable(variable.name, variable.title, levels=levels), places)


def drawable(series: Series) -> Series:
    name = series.variable.name
    if series.variable.levels:
        raise SitegenError(f'"{name}" holds categories, not numbers.')
    if (np.abs(series.values) >= 1e100).any():
        raise SitegenError(f'the numbers in "{name}" are too large to draw.')
    return series


class SourceFigure(FigureOptions):
    fit: str | None = None
    data: str | None = None

    @model_validator(mode="after")
    def _have_one_source(self) -> Self:
        if bool(self.fit) == bool(self.data):
            raise ValueError('give either a "fit" or "data".')
        return self

    def fit_names(self) -> tuple[str, ...]:
        return (self.fit,) if self.fit else ()

    def source(self, context: FigureContext) -> Source:
        if not self.fit:
            with in_option("data"):
                return Source(context.dataset(self.data or ""), None, context.sample_sd)
        with in_option("fit"):
            model = context.model(self.fit).with_rows()
        note = provenance(model, self.invented)
        return Source(model.sample.dataset, model, model.y.sample_sd, note)
