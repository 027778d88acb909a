"""Seeded clouds of points with a named shape.

RandomState is used because numpy promises never to change its stream, so a student's data stays
the same after an upgrade.
"""

import math
from typing import Literal

import numpy as np
from numpy.random import RandomState

from sitegen.stats.arrays import Floats, standard_units

Shape = Literal[
    "football",
    "line",
    "fan",
    "curve",
    "sinusoid",
    "curve-fan",
    "outlier",
    "leverage",
    "influential",
]

# The strength of the underlying trend, where none is asked for.
_USUAL_R = {"football": 0.6, "sinusoid": 0.99, "curve": 0.93, "curve-fan": 0.92}


def simulate(
    shape: Shape, n: int, random: RandomState, r: float | None = None, exact: bool = False
) -> tuple[Floats, Floats]:
    """x and y in roughly standard units. A planted point, if the shape has one, comes last.

    `r` is the correlation before any bend or planted point. With `exact`, a football has exactly
    that correlation, with means of 0 and SDs of 1.
    """
    r = _USUAL_R.get(shape, 0.8) if r is None else r
    scatter, direction = math.sqrt(1 - r * r), math.copysign(1, r)
    noise = random.standard_normal(n)
    if shape == "football":
        x = random.standard_normal(n)
        if exact:
            x = standard_units(x)
            noise = standard_units(noise - x * (noise @ x) / n)
        return x, r * x + scatter * noise

    # One point in each of n equal strips leaves no gap to hide the shape.
    along = (random.permutation(n) + random.uniform(size=n)) / n
    x = (along - 0.5) * math.sqrt(12)
    if shape in ("fan", "curve-fan"):
        noise *= 0.15 + 1.55 * along
    y = r * x + scatter * noise
    if shape in ("curve", "curve-fan"):
        y += direction * max(1.3 * scatter, 0.1) * (x * x - 1)
    elif shape == "sinusoid":
        y = r * x + max(scatter, 0.02) * (1.6 * np.sin(6 * math.pi * along) + 0.3 * noise)
    elif shape == "outlier":
        x[-1] = 0.1
        y[-1] = r * x[-1] + max(scatter, 0.1) * (math.sqrt(2 * math.log(n)) + 3.5)
    elif shape in ("leverage", "influential"):
        slope, intercept = np.polyfit(x[:-1], y[:-1], 1)
        x[-1] = max(5.0, 0.8 * math.sqrt(n))
        on_line = intercept + slope * x[-1]
        y[-1] = on_line + 0.2 * scatter if shape == "leverage" else -direction * x[-1] / 3
    return x, y
