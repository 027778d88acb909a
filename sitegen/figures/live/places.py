"""Round places along an axis, at which a slider can stop or a bar can start."""

import math
from decimal import Decimal

import numpy as np

from sitegen.analysis.variables import Variable
from sitegen.figures.axes.ticks import round_steps
from sitegen.stats.arrays import Floats
from sitegen.wording.numbers import show


def place_on(variable: Variable, value: float) -> str:
    """A place along an axis, in the units that the axis is labelled in."""
    if variable.log_base:
        return show(float(variable.to_original_scale(np.array(value))))
    return variable.reading(value) if variable.dates else show(value, 12)


def round_places(low: float, high: float, most: int) -> Floats:
    """Evenly spaced round numbers that reach both ends, with no more than about `most` gaps."""
    step = next(round_steps((high - low) / most))
    first, last = math.floor(Decimal(repr(low)) / step), math.ceil(Decimal(repr(high)) / step)
    return np.array([float(step * number) for number in range(first, last + 1)])
