"""One column of a model and y, each less what the model's other columns predict of it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.variables import Variable
from sitegen.stats.arrays import Floats
from sitegen.stats.threads import by_blocks


@dataclass(frozen=True, eq=False)
class AddedVariable:
    """The line through zero that fits these points has the coefficient for its slope."""

    variable: Variable
    slope: float
    x: Floats
    y: Floats


def slope_columns(model: DataModel) -> list[int]:
    """Places of the coefficients of amounts. A model with none gives all but its intercept."""
    design = model.design
    products = dict(enumerate(design.products, design.has_intercept))
    amounts = [
        column
        for column, product in products.items()
        if all(part.level is None and not design.inputs[part.input].spline for part in product)
    ]
    return amounts or list(products)


def added_variables(model: DataModel, columns: Sequence[int]) -> list[AddedVariable]:
    """With no refit: a coefficient's own mixture of columns is at right angles to the others."""
    fit = model.solution
    mixtures = fit.to_coefficients[list(columns)]
    lengths = np.asarray(np.hypot.reduce(mixtures, axis=1, initial=0))[:, None]
    recipes = np.linalg.solve(fit.r_factor, (mixtures / lengths / lengths).T).T
    left = by_blocks(lambda rows: recipes @ fit.design(rows).T, fit.blocks(), len(columns), fit.n)
    slopes = model.result.coefficients.estimate[list(columns)].tolist()
    return [
        AddedVariable(_variable(model, column), slope, x, slope * x + model.rows.link_residual)
        for column, slope, x in zip(columns, slopes, left, strict=True)
    ]


def _variable(model: DataModel, column: int) -> Variable:
    """Only a predictor as it stands has a unit."""
    design, coefficient = model.design, model.coefficients[column]
    first, *rest = design.products[column - design.has_intercept]
    source = design.inputs[first.input]
    if rest or first.power > 1 or first.level is not None or not source.is_direct:
        return Variable(coefficient.term, coefficient.label)
    x = model.predictors[source.uses[0]]
    return Variable(x.name, x.label, x.unit, log_base=x.log_base, unscaled=x.unscaled)
