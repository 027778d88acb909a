"""Hand a sample to the numeric core, and explain in plain words when it cannot be fitted."""

import itertools
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sitegen.analysis.design import Design, Term
from sitegen.analysis.discrete import Discrete
from sitegen.analysis.sample import Sample
from sitegen.analysis.variables import Variable
from sitegen.problems import SitegenError
from sitegen.stats.arrays import Floats
from sitegen.stats.least_squares import LeastSquares, Unfittable
from sitegen.wording import words
from sitegen.wording.numbers import grouped

_LEAVE_OUT = "Change the model, or leave those rows out with `where`."


def with_levels_in_use(sample: Sample) -> Sample:
    """Forget categories that no row has, so that none gets a term or is published."""

    def trimmed(variable: Variable, codes: Floats) -> tuple[Variable, Floats]:
        if not variable.levels:
            return variable, codes
        used = np.bincount(codes.astype(np.intp), minlength=len(variable.levels)) > 0
        if used.all():
            return variable, codes
        levels = tuple(level for level, kept in zip(variable.levels, used, strict=True) if kept)
        places = np.cumsum(used, dtype=np.float64) - 1
        return replace(variable, levels=levels), places[codes.astype(np.intp)]

    variables, x = zip(*map(trimmed, sample.x_variables, sample.x, strict=True), strict=True)
    sample = replace(sample, x_variables=variables, x=x)
    if sample.group_variable is None or sample.groups is None:
        return sample
    variable, groups = trimmed(sample.group_variable, sample.groups)
    return replace(sample, group_variable=variable, groups=groups)


def on_fitted_scale(sample: Sample, variable: Variable, values: Floats) -> Floats:
    if variable.scale:
        what = "logarithm" if variable.log_base else "square root"
        if variable.original.dates:
            raise SitegenError(f'"{variable.name}" holds dates, which have no {what}.')
        if len(bad := np.flatnonzero(values <= 0 if variable.log_base else values < 0)):
            sign = "zero or negative" if variable.log_base else "negative"
            raise SitegenError(
                f'"{variable.name}" is {sign} in {sample.cite(bad)}, so it has no {what} there. '
                + _LEAVE_OUT
            )
    return variable.to_fitted_scale(values)


def check_defined(sample: Sample, name: str, values: Floats) -> None:
    if len(bad := np.flatnonzero(~np.isfinite(values))):
        raise SitegenError(
            f"{name} has no value in {sample.cite(bad)}, as when dividing by zero or taking the "
            f"log of it. {_LEAVE_OUT}"
        )


def solve(
    sample: Sample, design: Design, x: Sequence[Floats], y: Floats | Discrete, penalised: bool
) -> LeastSquares:
    for variable in sample.x_variables:
        if len(variable.levels) == 1 and sample.n > 2:
            raise SitegenError(_constant(f'"{variable.name}"'))
    # Trials and counts bring their own scatter, so a row for each coefficient will do.
    if sample.n < design.width + (not isinstance(y, Discrete)) or not design.products:
        raise SitegenError(_too_few(sample, design))
    inputs = design.inputs_at(x)
    for each, values in zip(design.inputs, inputs, strict=True):
        if not each.is_direct:
            check_defined(sample, design.in_words(each.node), values)
    try:
        if isinstance(y, Discrete):
            return _reweighted(inputs, design, y, penalised)
        return LeastSquares(
            inputs,
            y,
            products=design.products,
            intercept=design.has_intercept,
            weights=sample.weights,
        )
    except Unfittable as error:
        raise SitegenError(_explain(error, sample, design)) from None


def _reweighted(inputs: list[Floats], design: Design, y: Discrete, penalised: bool) -> LeastSquares:
    from sitegen.stats.reweighting import Reweighted

    fit = Reweighted(
        inputs, y.events, y.family(), products=design.products, intercept=design.has_intercept
    )
    return fit.with_penalty() if penalised else fit


def _too_few(sample: Sample, design: Design) -> str:
    gaps = f" ({grouped(sample.dropped.count)} more lack a value)" if sample.dropped.count else ""
    has = words.count(sample.n, "row")
    needs = (
        f"too few rows: this fit needs at least {max(design.width, 1) + 1}, and has {has}{gaps}."
    )
    many = [v for v in design.predictors if len(v.levels) > max(sample.n / 2, 5)]
    causes = (
        f'"{v.name}" has {grouped(len(v.levels))} categories, which count as one each.'
        for v in many
    )
    return " ".join([needs, *causes, *sample.notes])


def _explain(error: Unfittable, sample: Sample, design: Design) -> str:
    if error.reason == "unsettled":
        return (
            "this fit does not converge, so it has no estimates to give. Look for a far-off value "
            "of a predictor, or try fewer terms."
        )
    if error.column is None:
        return (
            "the numbers in y or the weights are too large or too small to fit. Change their unit."
        )
    term, product = _term_of(design, error.column), design.products[error.column]
    if error.reason == "out_of_range":
        return f'the numbers in "{term.name}" are too large or too small to fit. Change their unit.'
    inputs = [design.inputs[part.input] for part in product]
    if error.reason == "constant":
        flat = (k for k in term.uses if not np.ptp(sample.x[k]))
        return _constant(next((f'"{design.predictors[k].name}"' for k in flat), f'"{term.name}"'))
    if len(term.factors) > 1 and (cause := _thin_cell(sample, term)):
        return f'"{term.name}" cannot be fitted, since {cause}. Take it out, or join categories.'
    causes = [_term_of(design, column) for column in error.causes]
    others = dict.fromkeys(f'"{other.name}"' for other in causes if other is not term)
    is_own = all(other.uses == term.uses for other in causes) and len(term.uses) == 1
    if is_own and (
        inputs[0].spline or product[0].power > len(np.unique(sample.x[term.uses[0]])) - 1
    ):
        name = design.predictors[term.uses[0]].name
        shape = "this spline" if inputs[0].spline else f"a curve of degree {product[0].power}"
        return f'"{name}" has too few different values for {shape}. Use a lower degree.'
    if not others:
        return _constant(f'"{term.name}"')
    part = "part of " if len(term.columns) > 1 else ""
    return (
        f'the predictors are collinear: {part}"{term.name}" can be worked out from '
        f"{words.listing(others, most=6)}, so their effects cannot be told apart. Leave one out."
    )


def _term_of(design: Design, column: int) -> Term:
    return next(term for term in design.terms if column + design.has_intercept in term.columns)


def _thin_cell(sample: Sample, term: Term) -> str:
    """A combination of the term's categories that has no rows, or no spread in an amount."""
    variables = sample.x_variables
    categories = [k for k in term.uses if variables[k].levels]
    sizes = [len(variables[k].levels) for k in categories]
    if not categories:
        return ""
    cell_of = np.ravel_multi_index([sample.x[k].astype(np.intp) for k in categories], sizes)
    for cell, levels in enumerate(itertools.product(*map(range, sizes))):
        pairs = zip(categories, levels, strict=True)
        where = words.listing(
            f'{variables[k].name} is "{variables[k].levels[n]}"' for k, n in pairs
        )
        if not (inside := cell_of == cell).any():
            return f"there is no row where {where}"
        for k in (k for k in term.uses if k not in categories):
            if not np.ptp(sample.x[k][inside]):
                return f"{variables[k].name} has only one value where {where}"
    return ""


def _constant(subject: str) -> str:
    return (
        f"{subject} is constant: it has the same value in every row, so there is no slope to find."
    )
