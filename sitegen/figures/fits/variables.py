"""Axes for a model's variables, with their units, dates, logarithms or categories."""

import math
from dataclasses import replace

from numpy.typing import ArrayLike

from sitegen.analysis.variables import Variable
from sitegen.figures.axes.axis import Axis, Range, span
from sitegen.problems import SitegenError, in_option
from sitegen.stats.arrays import Floats
from sitegen.wording.words import capitalised

_FURTHEST = 1e100


def variable_axis(
    variable: Variable,
    *columns: ArrayLike,
    limits: Range | None = None,
    original_units: bool = True,
) -> Axis:
    """An axis that spans `columns`. They and `limits` are on the fitted scale."""
    if variable.levels:
        ends = limits or (-0.5, len(variable.levels) - 0.5)
        return Axis(*ends, capitalised(variable.label), categories=variable.levels)
    ends = limits or span(*columns)
    if variable.log_base and original_units:
        title = f"{capitalised(variable.original.title)}, log scale"
        return Axis(*ends, title, log_base=variable.log_base)
    title = variable.title if variable.scale else capitalised(variable.title)
    return Axis(*ends, title, dates=variable.dates)


def prefixed(prefix: str, variable: Variable) -> Variable:
    """Such as `fitted life span`, in the variable's own units."""
    unscaled = variable.unscaled and prefixed(prefix, variable.unscaled)
    described = Variable(**variable.described())
    return replace(described, label=f"{prefix} {variable.label}", unscaled=unscaled)


def residual_variable(y: Variable, label: str = "residual") -> Variable:
    return Variable("residual", f"{label} in {y.label}" if y.scale else label, y.unit)


def read_value(text: str, variable: Variable) -> Floats:
    """A typed number, date or category, in original units, on the fitted scale."""
    try:
        given: float | str = text if variable.levels else float(text.replace("−", "-"))
    except ValueError:
        given = text
    value = variable.parse(given)
    if not math.isfinite(value[0]) or abs(value[0]) > _FURTHEST:
        raise SitegenError(f'"{text}" is not a number that can be drawn.')
    return variable.to_fitted_scale(value)


def read_range(
    option: str,
    limits: tuple[str, str] | None,
    variable: Variable | None = None,
    original_units: bool = True,
) -> Range | None:
    """A typed range, in the units that the axis is labelled in."""
    if limits is None:
        return None
    if variable is None or (variable.scale and not (original_units and variable.log_base)):
        variable = Variable(option, "each end of a range")
    with in_option(option):
        low, high = (float(read_value(end, variable)[0]) for end in limits)
        if high - low <= max(1e-13 * abs(low), 1 / _FURTHEST):
            raise SitegenError(f'"{option}" should run from a low value to a higher one.')
    return low, high
