"""From a teacher's expression to the numbers that are right, and the wrong ones worth naming."""

import math
from collections.abc import Sequence
from dataclasses import replace

from sitegen.analysis.coefficients import ratio_figures
from sitegen.analysis.quantity import Quantity, quantity
from sitegen.exercises.givens import Context, Printed
from sitegen.exercises.keys import NumberKey, Range, merged
from sitegen.exercises.lenses import read_by
from sitegen.exercises.link_scale import linked
from sitegen.exercises.mistakes import is_residual, slips_in
from sitegen.exercises.naming import foreseen_mistake, named_mistakes, near_miss
from sitegen.exercises.precision import (
    Precision,
    Request,
    half_unit,
    precision_of,
    to_two_figures,
    without_filters,
)
from sitegen.exercises.rounded_work import carried_answers, rounded_answers
from sitegen.exercises.separation import cautions
from sitegen.expressions.scope import Scope
from sitegen.problems import in_option
from sitegen.wording import numbers, words

_SHARES = ("r_squared", "share")
_IN_UNITS_OF_Y = ("fitted", "expected", "residual", "intercept", "rms_error", "residual_se")
_FORESEEN = "the mistake that your feedback describes"
_DISAGREES = (
    "the solution comes to a number near the key that would be marked wrong. "
    "Round less in its working, or show its rounded numbers in the question."
)


def number_key(
    request: Request, scope: Scope, context: Context, foreseen: Sequence[float] = ()
) -> NumberKey:
    """`foreseen` are the teacher's own wrong answers, which lead the key's mistakes, in order.

    The answer joins what is shown, since a student may carry it, rounded, into the next question.
    """
    with in_option("answer"):
        request = without_filters(request, scope)
        exact = scope.number(request.source)
    source = request.source
    form = linked(scope, source)
    is_ratio = form is not None and form.is_ratio
    if form and is_ratio:
        exact = quantity(exact, "ratio", form.model, figures=ratio_figures(exact))
    is_share = getattr(exact, "role", "") in _SHARES or bool(form and form.is_chance)
    scale = 100 if request.as_percent or (is_share and request.unit == "%") else 1
    value = exact if scale == 1 else scale * exact
    worked = [
        scale * answer
        for answer in (
            *rounded_answers(scope, source, context.shown, context.tables, form),
            *carried_answers(scope, source, context.shown, context.answered),
        )
    ]
    is_p = scale == 1 and (request.is_p or getattr(exact, "role", "") == "p")

    def key_for(asked: Request) -> NumberKey:
        precision = precision_of(value, asked, scope)
        step = _step(precision)
        right = [Range.around(value, precision.reach), *(Range.around(a, step) for a in worked)]
        right = list(merged(right, gap=4 * step))
        if not precision.words and asked.tolerance is None:
            # A ratio that is rounded to 1 says that nothing changes.
            lost = Range(1, 1) if is_ratio else None
            right += (span for span in to_two_figures(value, worked) if span != lost)
        if is_p and value < numbers.LEAST_P and asked.figures is None:
            # Software prints such a p-value as 0.0000, and a quiz can take only numbers.
            right.append(Range(0.0, numbers.LEAST_P / 2))
        spans = merged(right)
        return NumberKey(
            float(value), precision.decimals, spans, precision=precision.words, is_p=is_p
        )

    key, step = key_for(request), _step(precision_of(value, request, scope))
    if isinstance(exact, Quantity):
        context.shown.setdefault(exact, numbers.rounded(value, key.decimals) / scale)
    written = {numbers.rounded(answer, key.decimals) / scale for answer in (value, *worked)}
    context.answered[exact] = sorted(written)

    slips = [
        replace(slip, answer=scale * slip.answer)
        for slip in slips_in(
            scope, source, context, form, is_share=is_share, as_percent=scale == 100
        )
    ]
    slack = max((abs(answer - value) for answer in worked), default=0.0)
    own = tuple(foreseen_mistake(key, scale * answer, step, slack) for answer in foreseen)
    named = named_mistakes(replace(key, mistakes=own), slips, step, slack)
    close = near_miss(key, step) if request.tolerance is None else ()
    methods = [(_FORESEEN, scale * answer) for answer in foreseen]
    methods += [(slip.cause, slip.answer) for slip in slips if slip.is_other_method]
    told = list(cautions(request, methods, key_for))
    solved = _as_solved(key, worked, context.solution())
    if solved is not None and not key.accepts(solved):
        solved, told = None, [*told, _DISAGREES]

    unit = "%" if scale == 100 else _unit(scope, source) if request.unit is None else request.unit
    return replace(
        key,
        mistakes=(*own, *named, *close),
        unit=unit,
        plain_scales=(1.0, 100.0) if scale == 100 or request.unit == "%" else (1.0,),
        percent_scales=_percent_scales(value, unit),
        worked=solved,
        cautions=tuple(told),
        is_ratio=is_ratio,
        figures=request.figures or (3 if request.decimals is None else None),
    )


def _step(precision: Precision) -> float:
    return min(precision.reach, half_unit(precision.decimals))


def _as_solved(
    key: NumberKey, worked: Sequence[float], solution: Sequence[Printed]
) -> float | None:
    """The answer that a solution comes to, where that is not written as the exact one is."""
    written = numbers.rounded(key.value, key.decimals)
    for size, decimals in reversed(solution):
        for answer in (key.value, *worked):
            if decimals >= key.decimals and numbers.rounded(abs(answer), decimals) == size:
                return None if numbers.rounded(answer, key.decimals) == written else answer
    # The author has rounded along the way in some manner of their own.
    reach = min(5 * half_unit(key.decimals), 0.05 * abs(written))
    for size, decimals in reversed(solution):
        if decimals == key.decimals > 0 and abs(size - abs(written)) <= reach:
            return math.copysign(size, key.value)
    return None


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
    if model.discrete and answer.role in ("slope", "intercept"):
        return ""
    if answer.role == "prediction":
        return model.y.original.unit
    if answer.role == "slope" and model.y.unit and model.x.unit:
        return f"{model.y.unit} per {words.singular(model.x.unit)}"
    if answer.role in ("mean", "sd", "rms") and answer.axis == "x":
        return model.x.unit if len(model.predictors) == 1 and not model.x.dates else ""
    return model.y.unit if answer.role in (*_IN_UNITS_OF_Y, "mean", "sd", "rms") else ""
