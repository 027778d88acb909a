"""Numbers that stand for a gap, such as -999, and the setting that would name them all."""

import re

import numpy as np
from numpy.typing import NDArray

# 999, 9998, -99.99, -888, and the ends of the integers and floats that loggers store.
_NINES = re.compile(r"-?(?:9+[6-9](?:\.9+)?|9{5,}\.\d+|9\.99+|8{3,}|7{3,})|-9(?:\.9+)?")
_STORAGE = re.compile(r"-?(?:3276[78]|65535|214748364[78]|(?:1|9\.9\d*|3\.40\d*)e\+(?:[23]\d))")
# These are codes only below zero, and only where several rows have them.
_ROUND = re.compile(r"-(?:[1-9]0{2,}|[1-8])")
_MOST_CODES = 4
_FEWEST_OTHERS = 3


def gap_codes(numbers: NDArray[np.float64]) -> list[float]:
    """The values at either end of a column that look like codes and stand far from the rest."""
    if np.isnan(numbers).all():
        return []
    ends = {-1: float(np.nanmin(numbers)), 1: float(np.nanmax(numbers))}
    if not any(map(_looks_like_a_code, ends.values())):
        return []
    values, counts = np.unique(numbers[~np.isnan(numbers)], return_counts=True)
    low = _run_of_codes(values)
    high = _run_of_codes(values[low:][::-1])
    found = _far_codes(values[: len(values) - high], counts, low)
    return found + _far_codes(values[len(found) :][::-1], counts[::-1], high)


def _looks_like_a_code(value: float) -> bool:
    return any(form.fullmatch(f"{value:.10g}") for form in (_NINES, _STORAGE, _ROUND))


def _run_of_codes(values: NDArray[np.float64]) -> int:
    looks = [_looks_like_a_code(value) for value in values[:_MOST_CODES].tolist()]
    return [*looks, False].index(False)


def _far_codes(values: NDArray[np.float64], counts: NDArray[np.intp], most: int) -> list[float]:
    """`values` run inwards from one end, and the first `most` look like codes."""
    for size in range(most, 0, -1):
        if _stands_apart(float(values[size - 1]), int(counts[size - 1]), values[size:]):
            return list(values[:size].tolist())
    return []


def _stands_apart(code: float, rows: int, others: NDArray[np.float64]) -> bool:
    """The more that it looks like a code, the less far from the others it need be."""
    if len(others) < 2 or code * (others[0] - code) > 0:
        return False
    gap, span = abs(others[0] - code), abs(others[-1] - others[0])
    near_half = abs(np.median(others) - others[0])
    is_only_negative = code < 0 <= others[0]
    text = f"{code:.10g}"
    if _ROUND.fullmatch(text):
        if rows < 2 or len(others) <= _FEWEST_OTHERS:
            return False
        return bool(gap > 2 * span or (is_only_negative and code <= -100 and gap > near_half / 4))
    if is_only_negative and code <= -99:
        return bool(rows > 1 or gap > near_half / 4)
    is_plain = len(re.findall(r"\d", text)) > 2
    return bool(gap > span * (1 if is_plain else 3) / (2 if rows > 1 else 1))
