"""Advice for the author of a question that would mark a wrong method right."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from sitegen.exercises.keys import NumberKey
from sitegen.exercises.precision import MOST_DIGITS, Request, decimals_for
from sitegen.wording import words

_MOST_EXTRA_DECIMALS = 4


def cautions(
    request: Request, methods: Iterable[tuple[str, float]], key_for: Callable[[Request], NumberKey]
) -> Iterator[str]:
    """`methods` are names and answers. The advice gives no answer, since a log may be public."""
    key = key_for(request)
    accepted: dict[str, list[float]] = {}
    for name, answer in methods:
        # Where two methods agree exactly, as at the point of averages, both are right.
        is_same = math.isclose(answer, key.value, abs_tol=1e-6 * 10.0**-key.decimals)
        if math.isfinite(answer) and not is_same and key.accepts_work(answer):
            accepted.setdefault(name, []).append(answer)
    for name, answers in accepted.items():
        gap = min(abs(answer - key.value) for answer in answers)
        cures = (
            f"To tell them apart, ask for {change}."
            for finer, change in _finer(request, key.decimals, gap)
            if not any(map(key_for(finer).accepts_work, answers))
        )
        advice = next(cures, "No precision tells them apart, so change the question's numbers.")
        yield f"{name} would be marked right here, like the right method. {advice}"


def _finer(request: Request, decimals: int, gap: float) -> Iterator[tuple[Request, str]]:
    """The smallest changes first."""
    tolerances = [(request, "")]
    if request.tolerance is not None:
        places = decimals_for(gap / 2, 1)
        tighter = f"{math.floor(gap / 2 * 10**places) / 10**places:g}"
        tolerances.append((replace(request, tolerance=tighter), f"a tolerance of {tighter}"))
    yield from tolerances[1:]
    first = max(0, decimals + 1)
    for more in range(first, min(first + _MOST_EXTRA_DECIMALS, MOST_DIGITS + 1)):
        for base, tolerance in tolerances:
            change = " and ".join(filter(None, [words.count(more, "decimal place"), tolerance]))
            yield replace(base, decimals=more, figures=None), change
