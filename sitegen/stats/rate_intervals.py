"""Score intervals for a share or a rate, which stay sound with few events or none."""

import numpy as np

from sitegen.stats.arrays import Floats


def share_limits(share: Floats, trials: Floats, z: float) -> tuple[Floats, Floats]:
    """Wilson's."""
    prior = z**2 / trials
    middle, margin = share + prior / 2, np.sqrt(prior * share * (1 - share) + prior**2 / 4)
    low, high = (middle - margin) / (1 + prior), (middle + margin) / (1 + prior)
    return np.where(share > 0, low, 0.0), np.where(share < 1, high, 1.0)


def rate_limits(rate: Floats, exposure: Floats, z: float) -> tuple[Floats, Floats]:
    """The same idea, for a Poisson count."""
    prior = z**2 / exposure
    high = rate + prior / 2 + np.sqrt(prior * rate + prior**2 / 4)
    return rate**2 / high, high
