"""Small changes to a model's formula, each to one column or term."""

import math
from collections.abc import Callable

from sitegen.formulas.arithmetic import logged
from sitegen.formulas.model import Factor, Formula, Shape
from sitegen.formulas.tree import Name, columns_in


def factors_of(formula: Formula, column: str) -> set[Factor]:
    return {f for term in formula.terms for f in term if column in columns_in(f.inner)}


def with_log(formula: Formula, column: str, base: float = math.e) -> Formula:
    """For a column that the formula has as it stands, on either side."""
    if formula.response == Name(column):
        return formula.changed(response=logged(formula.response, base))
    return _each(formula, column, lambda f: Factor(logged(f.inner, base), f.shape, f.size))


def with_shape(formula: Formula, column: str, shape: Shape, size: int) -> Formula:
    return _each(formula, column, lambda factor: Factor(factor.inner, shape, size))


def with_category(formula: Formula, column: str) -> Formula:
    plain = _each(formula, column, lambda _: Factor(Name(column)))
    return plain.changed(categories={**formula.categories, column: None})


def with_term(formula: Formula, *factors: Factor) -> Formula:
    return formula.changed(terms=(*formula.terms, factors))


def _each(formula: Formula, column: str, change: Callable[[Factor], Factor]) -> Formula:
    own = factors_of(formula, column)
    terms = (tuple(change(f) if f in own else f for f in term) for term in formula.terms)
    return formula.changed(terms=tuple(terms))
