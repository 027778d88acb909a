"""A column cut into a few bins, for a figure."""

from collections.abc import Sequence

import numpy as np

from sitegen.stats.arrays import Floats
from sitegen.stats.probing import ranks

MOST_GROUPS = 5
_THIRDS = ("Lowest third", "Middle third", "Highest third")


def bins_of(
    values: Floats, is_category: bool, levels: Sequence[str] = ()
) -> tuple[Floats, tuple[str, ...]]:
    """Each row's bin, or NaN, and their names. Without `levels`, groups go unnamed, by size."""
    if not is_category:
        return np.floor((ranks(values) + 0.5) * 3), _THIRDS
    found, sizes = np.unique(values, return_counts=True)
    largest = found[np.argsort(-sizes, kind="stable")[:MOST_GROUPS]]
    codes = np.select([values == value for value in largest], list(range(len(largest))), np.nan)
    names = (levels[int(v)] if levels else f"Group {chr(65 + n)}" for n, v in enumerate(largest))
    return codes, tuple(names)
