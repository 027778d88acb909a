"""How many digits a fitted equation must show to be of use."""

from collections.abc import Sequence

from sitegen.stats.arrays import Floats
from sitegen.stats.basis import Product
from sitegen.wording.numbers import as_shown

SHARE_OF_ERROR = 0.05
_MOST = 15


def reach_of(product: Product, ends: Sequence[Floats]) -> tuple[float, float]:
    """Bounds on one column of a design, from the least and greatest of each input."""
    reach = [1.0]
    for k, power, level in product:
        low, high = map(float, ends[k])
        own = (0, 1) if level is not None else (low, high, min(max(0, low), high))
        reach = [so_far * end**power for so_far in (min(reach), max(reach)) for end in own]
    return min(reach), max(reach)


def figures_needed(
    coefficients: Sequence[float], reaches: Sequence[tuple[float, float]], error: float
) -> list[int]:
    """Significant figures that keep predictions within 5% of `error` across the data.

    `reaches` holds the least and greatest value of the term that each coefficient multiplies.
    """
    figures = [3] * len(coefficients)

    def shifts(k: int) -> list[float]:
        slip = as_shown(coefficients[k], figures[k]) - coefficients[k]
        return sorted(slip * end for end in reaches[k])

    moved = [shifts(k) for k in range(len(coefficients))]
    while max(abs(sum(side)) for side in zip(*moved, strict=True)) > SHARE_OF_ERROR * error:
        open_to_more = [k for k, count in enumerate(figures) if count < _MOST]
        if not open_to_more:
            break
        worst = max(open_to_more, key=lambda k: max(map(abs, moved[k])))
        figures[worst] += 1
        moved[worst] = shifts(worst)
    return figures
