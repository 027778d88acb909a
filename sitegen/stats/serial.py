"""How alike the residuals of neighbouring rows are."""

from dataclasses import dataclass

import numpy as np

from sitegen.stats.arrays import Floats


@dataclass(frozen=True)
class Serial:
    steps: int  # different values of the order
    lag_one: float | None
    durbin_watson: float | None  # only where no rows tie


def serial_correlation(residuals: Floats, order: Floats) -> Serial:
    ranked = np.argsort(order, kind="stable")
    starts = np.flatnonzero(np.diff(order[ranked], prepend=-np.inf))
    # Tied rows have no order among themselves, so they are pooled.
    errors = np.add.reduceat(residuals[ranked], starts)
    errors /= np.sqrt(np.diff(starts, append=len(order)))
    squares, total = float(errors @ errors), float(residuals @ residuals)
    if squares <= total * 1e-20:
        return Serial(len(starts), None, None)
    watson = float(np.sum(np.diff(errors) ** 2)) / squares if len(starts) == len(order) else None
    return Serial(len(starts), float(errors[1:] @ errors[:-1]) / squares, watson)
