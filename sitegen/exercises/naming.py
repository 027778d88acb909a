"""Which wrong numbers earn which feedback. A number that has two explanations earns neither."""

import math
from collections.abc import Iterator, Sequence

from sitegen.exercises.keys import Mistake, NumberKey, Range, merged
from sitegen.exercises.mistakes import Slip
from sitegen.exercises.precision import decimals_for, half_unit, to_two_figures
from sitegen.wording import numbers


def foreseen_mistake(key: NumberKey, answer: float, step: float, slack: float) -> Mistake:
    """One that coincides with a right answer matches nothing."""
    if not _is_wrong(key, answer):
        return Mistake(None, ())
    return Mistake(float(answer), _loosely(key, answer, step, slack))


def named_mistakes(
    key: NumberKey, slips: Sequence[Slip], step: float, slack: float
) -> Iterator[Mistake]:
    """They follow the key's own mistakes, which are the teacher's and take precedence."""
    slips = [slip for slip in slips if _is_wrong(key, slip.answer)]
    loose = [_loosely(key, slip.answer, step, slack) for slip in slips]
    tight = [_strictly(key, slip.answer) for slip in slips]
    taken = [span for mistake in key.mistakes for span in mistake.ranges]
    for at, slip in enumerate(slips):
        if any(span.holds(slip.answer) for span in taken):
            continue
        rivals = [place for place, other in enumerate(slips) if other.cause != slip.cause]
        for reading in (loose, tight):
            others = [*_too_few_digits(key), *(span for place in rivals for span in reading[place])]
            if not any(span.meets(other) for span in reading[at] for other in others):
                taken += reading[at]
                yield Mistake(float(slip.answer), reading[at], slip.feedback)
                break


def near_miss(key: NumberKey, step: float) -> Iterator[Mistake]:
    if not key.value or (not key.precision and numbers.rounded(key.value, 0) == key.value):
        return
    close = Range.around(key.value, min(4 * step, 0.05 * abs(key.value)))
    asked = key.precision or "to three significant figures"
    feedback = f"That is close. Keep more digits as you work, and give the answer {asked}."
    yield Mistake(None, merged([*_too_few_digits(key), close]), feedback)


def _too_few_digits(key: NumberKey) -> list[Range]:
    coarser = range(decimals_for(key.value, 2), key.decimals)
    return [Range.around(numbers.rounded(key.value, decimals), 0) for decimals in coarser]


def _is_wrong(key: NumberKey, answer: float) -> bool:
    return math.isfinite(answer) and not key.accepts_work(answer)


def _strictly(key: NumberKey, answer: float) -> tuple[Range, ...]:
    """From the answer itself to the answer as it would be written."""
    decimals = key.decimals if key.precision else max(0, decimals_for(answer, 3))
    ends = numbers.rounded(answer, decimals), numbers.rounded(answer, decimals + 3)
    return (Range(min(ends), max(ends)),)


def _loosely(key: NumberKey, answer: float, step: float, slack: float) -> tuple[Range, ...]:
    """A mistaken student rounds too, but is not blamed for what is nearer to the right answer."""
    rounding = step if key.precision else half_unit(max(0, decimals_for(answer, 3)))
    generous = rounding + slack + 0.003 * abs(answer)
    reach = max(min(generous, abs(answer - key.value) / 2), min(step, rounding))
    coarse = () if key.precision else to_two_figures(answer, ())
    centre = numbers.rounded(answer, key.decimals + 3)
    return merged([Range.around(centre, numbers.as_shown(reach)), *coarse])
