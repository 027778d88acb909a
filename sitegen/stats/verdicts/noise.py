"""How fine a deviation can mean anything, given how the response was recorded."""

import math
from dataclasses import dataclass

import numpy as np

from sitegen.stats import arrays
from sitegen.stats.arrays import Floats
from sitegen.stats.least_squares import LeastSquares


@dataclass(frozen=True)
class Noise:
    """What is known of the errors before looking along any axis."""

    root_weights: Floats | None = None
    floor: float = 1e-150  # smaller scatter is the computer's rounding
    step: float = 0.0  # between neighbouring values of a coarsely recorded response
    other_terms: int = 0  # coefficients beyond a straight line, in a fit with several predictors


def noise_of(fit: LeastSquares, is_one_polynomial: bool) -> Noise:
    root = None if fit.weights is None else np.sqrt(fit.weights)
    typical = 1.0 if fit.weights is None else math.sqrt(float(fit.weights.mean()))
    ordered = np.sort(fit.y)
    floor = max(1e-10 * (ordered[-1] - ordered[0]), 16 * arrays.EPSILON * arrays.largest(fit.y))
    others = 0 if is_one_polynomial else max(fit.basis.width - 2, 0)
    return Noise(root, max(floor * typical, 1e-100), _recording_step(ordered) * typical, others)


def _recording_step(ordered: Floats) -> float:
    """The gap between the values of a response that takes only a few, such as a count."""
    changes = ordered[1:] != ordered[:-1]
    if np.count_nonzero(changes) > len(ordered) / 2:
        return 0.0
    starts = np.append(0, np.flatnonzero(changes) + 1)
    common = ordered[starts[np.diff(starts, append=len(ordered)) >= 3]]
    return float(np.diff(common).min()) if len(common) > 1 else 0.0
