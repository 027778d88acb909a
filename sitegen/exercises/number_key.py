"""From a teacher's expression to the numbers that are right, and the wrong ones worth naming."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sitegen.analysis.quantity import Quantity
from sitegen.exercises.keys import Mistake, NumberKey, Range, merged
from sitegen.exercises.lenses import read_by
from sitegen.exercises.mistakes import is_residual, mistaken_answers
from sitegen.exercises.precision import (
    Request,
    decimals_for,
    half_unit,
    precision_of,
    without_filters,
)
from sitegen.exercises.rounded_work import Shown, rounded_answers
from sitegen.expressions.scope import Scope
from sitegen.problems import in_option
from sitegen.wording import numbers, words

_SHARES = ("r_squared", "share")
_IN_UNITS_OF_Y = ("fitted", "residual", "intercept", "rms_error", "residual_se")


def number_key(
    request: Request, scope: Scope, shown: Shown, foreseen: Sequence[float] = ()
) -> NumberKey:
    """`foreseen` are the teacher's own wrong answers, which lead the key's mistakes, in order.

    The answer joins `shown`, since a student may carry it, rounded, into the next question.
    """
    with in_option("answer"):
        request = without_filters(request, scope)
        exact = scope.number(request.source)
    source = request.source
    is_share = isinstance(exact, Quantity) and exact.role in _SHARES
    scale = 100 if request.as_percent or (is_share and request.unit == "%") else 1
    value = exact if scale == 1 else scale * exact
    precision = precision_of(value, request, scope)

    worked = [scale * answer for answer in rounded_answers(scope, source, shown)]
    if isinstance(exact, Quantity):
        shown.setdefault(exact, numbers.rounded(value, precision.decimals) / scale)
    step = min(precision.reach, half_unit(precision.decimals))
    right = [Range.around(value, precision.reach), *(Range.around(a, step) for a in worked)]
    right = list(merged(right, gap=4 * step))
    if not precision.words and request.tolerance is None:
        right += _to_two_figures(value, worked)

    unit = "%" if scale == 100 else _unit(scope, source) if request.unit is None else request.unit
    is_percentage = scale == 100 or request.unit == "%"
    key = NumberKey(
        float(value),
        precision.decimals,
        merged(right),
        unit=unit,
        precision=precision.words,
        plain_scales=(1.0, 100.0) if is_percentage else (1.0,),
        percent_scales=_percent_scales(value, unit),
    )

    known = [(scale * answer, text) for answer, text in mistaken_answers(scope, source)]
    if is_share and scale == 1:
        known.append((100 * value, "That is a percentage, so add the % sign or divide by 100."))
    slack = max((abs(answer - value) for answer in worked), default=0.0)
    mistakes = [_mistake(key, scale * answer, "", step, slack) for answer in foreseen]
    for answer, feedback in known:
        mistake = _mistake(key, answer, feedback, step, slack)
        is_named = any(span.holds(answer) for other in mistakes for span in other.ranges)
        if mistake.ranges and not is_named:
            mistakes.append(mistake)
    if request.tolerance is None:
        mistakes += _near_miss(key, step)
    return replace(key, mistakes=tuple(mistakes))


def _to_two_figures(value: float, worked: Sequence[float]) -> Iterator[Range]:
    """With no precision stated 5.8 will do for 5.84, but 140 not for 135, nor 13 for 12.5."""
    decimals = decimals_for(value, 2)
    if decimals >= 0 and not math.isclose(numbers.rounded(value, decimals + 1), value):
        yield from (Range.around(numbers.rounded(a, decimals), 0) for a in (value, *worked))


def _mistake(key: NumberKey, answer: float, feedback: str, step: float, slack: float) -> Mistake:
    """One that coincides with a right answer matches nothing."""
    is_written_right = key.precision and key.accepts(numbers.rounded(answer, key.decimals))
    if not math.isfinite(answer) or key.accepts(answer) or is_written_right:
        return Mistake(None, (), feedback)
    # A mistaken student rounds too, but is not blamed for what is nearer to the right answer.
    rounding = step if key.precision else half_unit(max(0, decimals_for(answer, 3)))
    generous = rounding + slack + 0.003 * abs(answer)
    reach = max(min(generous, abs(answer - key.value) / 2), min(step, rounding))
    ranges = [Range.around(numbers.rounded(answer, key.decimals + 3), numbers.as_shown(reach))]
    if not key.precision:
        ranges += _to_two_figures(answer, ())
    return Mistake(float(answer), merged(ranges), feedback)


def _near_miss(key: NumberKey, step: float) -> Iterator[Mistake]:
    if not key.value or (not key.precision and numbers.rounded(key.value, 0) == key.value):
        return
    coarser = range(decimals_for(key.value, 2), key.decimals)
    ranges = [Range.around(numbers.rounded(key.value, decimals), 0) for decimals in coarser]
    ranges.append(Range.around(key.value, min(4 * step, 0.05 * abs(key.value))))
    asked = key.precision or "to three significant figures"
    feedback = f"That is close. Keep more digits as you work, and give the answer {asked}."
    yield Mistake(None, merged(ranges), feedback)


def _percent_scales(value: float, unit: str) -> tuple[float, ...]:
    if unit:
        return (1.0,) if "%" in unit or "percent" in unit.replace(" ", "") else ()
    # With no unit, 73.3 is most likely a percentage already, and 0.733 a share.
    return (0.01,) if abs(value) <= 1 else (0.01, 1.0)


def _unit(scope: Scope, source: str) -> str:
    answer, read = read_by(scope, source)
    if not isinstance(answer, Quantity):
        if not is_residual(scope, source):
            return ""
        answer = next(q for q in read if q.role in ("prediction", *_IN_UNITS_OF_Y))
    if (model := answer.model) is None or model.y.dates:
        return ""
    if answer.role == "prediction":
        return model.y.original.unit
    if answer.role == "slope" and model.y.unit and model.x.unit:
        return f"{model.y.unit} per {words.singular(model.x.unit)}"
    if answer.role in ("mean", "sd", "rms") and answer.axis == "x":
        return model.x.unit if len(model.predictors) == 1 and not model.x.dates else ""
    return model.y.unit if answer.role in (*_IN_UNITS_OF_Y, "mean", "sd", "rms") else ""
