"""A progress bar for long jobs, on a terminal only."""

import sys
from collections.abc import Iterable


def with_progress[Item](items: Iterable[Item], total: int, doing: str, unit: str) -> Iterable[Item]:
    if total <= 1 or not (sys.stderr and sys.stderr.isatty()):
        return items
    from tqdm import tqdm

    return tqdm(items, desc=doing, total=total, unit=unit, leave=False, delay=0.3)
