"""Hand a sample to the numeric core, and explain in plain words when it cannot be fitted."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sitegen.analysis.options import MOST_PREDICTORS, FitOptions
from sitegen.analysis.sample import Sample
from sitegen.analysis.terms import Term
from sitegen.analysis.variables import Variable
from sitegen.problems import SitegenError, in_option
from sitegen.stats.arrays import Floats
from sitegen.stats.least_squares import LeastSquares, Unfittable
from sitegen.wording import words


def with_levels_in_use(sample: Sample) -> Sample:
    """Forget categories that no row has, so that none gets a term or is published."""

    def trimmed(variable: Variable, codes: Floats) -> tuple[Variable, Floats]:
        if not variable.levels:
            return variable, codes
        used = np.bincount(codes.astype(np.intp), minlength=len(variable.levels)) > 0
        levels = tuple(level for level, kept in zip(variable.levels, used, strict=True) if kept)
        places = np.cumsum(used, dtype=np.float64) - 1
        return replace(variable, levels=levels), places[codes.astype(np.intp)]

    variables, x = zip(*map(trimmed, sample.x_variables, sample.x, strict=True), strict=True)
    sample = replace(sample, x_variables=variables, x=x)
    if sample.group_variable is None or sample.groups is None:
        return sample
    variable, groups = trimmed(sample.group_variable, sample.groups)
    return replace(sample, group_variable=variable, groups=groups)


def check_shape(sample: Sample, options: FitOptions) -> None:
    """A curve or log that no predictor could take would be ignored in silence."""
    if all(variable.levels for variable in sample.x_variables):
        for option, asked in (("degree", options.degree > 1), ("log", options.log_base_of("x"))):
            if asked:
                name = sample.x_variables[0].name
                with in_option(option):
                    raise SitegenError(f'"{name}" holds categories, so it cannot take a {option}.')


def on_fitted_scale(sample: Sample, variable: Variable, values: Floats) -> Floats:
    if variable.log_base is not None:
        with in_option("log"):
            if variable.original.dates:
                raise SitegenError(f'"{variable.name}" holds dates, which have no logarithm.')
            if len(bad := np.flatnonzero(values <= 0)):
                raise SitegenError(
                    f'"{variable.name}" is zero or negative in {sample.cite(bad)}, so it has no '
                    "logarithm there. Fit it without a log, or leave those rows out with `where`."
                )
    return variable.to_fitted_scale(values)


def solve(
    sample: Sample, terms: Sequence[Term], x: Sequence[Floats], y: Floats, intercept: bool
) -> LeastSquares:
    bases = [term for term in terms if term.power == 1]
    for variable in sample.x_variables:
        if len(variable.levels) == 1 and sample.n > 2:
            raise SitegenError(_constant(variable))
    if len(bases) > MOST_PREDICTORS:
        widest = max(sample.x_variables, key=lambda variable: len(variable.levels))
        raise SitegenError(
            f'a fit is limited to {MOST_PREDICTORS} predictors, and "{widest.name}" holds text '
            f"with {len(widest.levels):,} categories, which count as one each."
        )
    degrees = Counter((term.predictor, term.level) for term in terms)
    try:
        return LeastSquares(
            [term.base(x) for term in bases],
            y,
            degrees=list(degrees.values()),
            intercept=intercept,
            weights=sample.weights,
        )
    except Unfittable as error:
        raise SitegenError(_explain(error, sample, bases, len(terms) + intercept)) from None


def _explain(error: Unfittable, sample: Sample, bases: list[Term], width: int) -> str:
    if error.reason == "too_few_rows":
        gaps = f" ({sample.dropped.count:,} more lack a value)" if sample.dropped.count else ""
        has = words.count(sample.n, "row")
        needs = f"too few rows: this fit needs at least {max(width, 1) + 1}, and has {has}{gaps}."
        return " ".join([needs, *sample.notes])
    variable = sample.y_variable if error.predictor is None else bases[error.predictor].variable
    if error.reason == "constant":
        return _constant(variable)
    if error.reason == "out_of_range":
        which = "y or the weights" if error.predictor is None else f'"{variable.name}"'
        return f"the numbers in {which} are too large or too small to fit. Change their unit."
    if error.power > 1:
        return (
            f'"{variable.name}" has too few different values for a curve of degree '
            f"{error.power}. Use a lower degree."
        )
    earlier = dict.fromkeys(f'"{term.variable.name}"' for term in bases[: error.predictor])
    earlier.pop(f'"{variable.name}"', None)
    if not earlier:
        return _constant(variable)
    return (
        f'the predictors are collinear: "{variable.name}" can be worked out from '
        f"{words.listing(earlier, most=6)}, so their effects cannot be told apart. Leave one out."
    )


def _constant(variable: Variable) -> str:
    return (
        f'"{variable.name}" is constant: it has the same value in every row, '
        "so there is no slope to find."
    )
