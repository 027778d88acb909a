"""Fit a dataset with the options of a report or lesson."""

from dataclasses import replace

from sitegen.analysis.data_model import ALONE, DataModel, Setting
from sitegen.analysis.options import FitOptions
from sitegen.analysis.sample import Sample
from sitegen.analysis.selection import select
from sitegen.analysis.specification import formula_for
from sitegen.analysis.variables import Variable
from sitegen.data.dataset import Dataset
from sitegen.formulas.model import Formula
from sitegen.problems import SitegenError, in_option


def fit_dataset(dataset: Dataset, options: FitOptions, setting: Setting = ALONE) -> DataModel:
    return DataModel(*prepared(dataset, options), setting)


def prepared(dataset: Dataset, options: FitOptions) -> tuple[Sample, Formula, FitOptions]:
    formula = formula_for(dataset, options)
    return adjusted(select(dataset, formula, options), options), formula, options


def adjusted(sample: Sample, options: FitOptions) -> Sample:
    """Apply `exclude`, and any labels and units given with the fit."""
    if options.exclude:
        with in_option("exclude"):
            sample = sample.excluding([sample.position(row) for row in options.exclude])
    first, *others = sample.x_variables
    if others and (options.x_label or options.x_unit):
        raise SitegenError("with several predictors, give labels and units in the dataset's .toml.")
    return replace(
        sample,
        x_variables=(renamed(first, options.x_label, options.x_unit), *others),
        y_variable=renamed(sample.y_variable, options.y_label, options.y_unit),
    )


def renamed(variable: Variable, label: str | None, unit: str | None) -> Variable:
    return replace(
        variable, label=label or variable.label, unit=variable.unit if unit is None else unit
    )
