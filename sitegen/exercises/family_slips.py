"""The usual wrong turns with chances, odds, counts and their ratios."""

import math
from collections.abc import Iterator, Sequence

from sitegen.analysis.quantity import Quantity
from sitegen.exercises.lenses import reworked
from sitegen.exercises.link_scale import (
    Linked,
    family_fit,
    is_chance,
    link_of,
    with_intercept_moved,
)
from sitegen.expressions.scope import Scope

Found = Iterator[tuple[float, str, str]]
"""Each wrong answer, with its cause and its feedback."""

_ODDS = "giving the odds for the probability"
_LOGGED = "staying on the log scale"
_UNLOGGED = "leaving the log scale"
_ADDED = "reading a ratio as a difference"
_OTHER = "giving the other outcome"
_FOR_CHANGE = "giving a change for a ratio"
_TO_CHANCE = "The probability is odds / (1 + odds)."
_COMPOUND = "A ratio multiplies at each step, so raise it to the power of the number of steps."
# Below this, a ratio's log and the ratio less 1 are too alike to tell which was meant.
_SMALL_LOG = 0.2


def family_slips(scope: Scope, source: str, answer: Linked | None, read: list[Quantity]) -> Found:
    if answer is None:
        yield from _of_parts(scope, source, read)
    elif answer.shape == "link":
        yield from _of_link(answer)
    elif answer.shape == "chance":
        yield from _of_chance(answer)
    elif answer.compares:
        yield from (_of_ratio if answer.shape == "power" else _of_change)(answer, read)
    elif answer.shape == "power":
        yield from _of_level(answer)
    if answer and not answer.compares and not math.isclose(answer.link, answer.model.intercept):
        without = reworked(scope, source, with_intercept_moved(lambda fit: -fit.intercept))
        if without is not None and answer.model.has_intercept:
            feedback = f"The intercept is missing from the {_log_name(answer)}."
            yield without, "leaving out the intercept", feedback


def _log_name(answer: Linked) -> str:
    return "log odds" if answer.discrete.is_chance else f"log of the {_name(answer)}"


def _name(answer: Linked) -> str:
    if answer.compares:
        return answer.discrete.ratio
    if answer.discrete.is_chance:
        return "odds"
    return "rate" if answer.model.sample.size_variable else "expected count"


def _of_link(answer: Linked) -> Found:
    power = math.exp(answer.link)
    yield power, _UNLOGGED, f"That is the {_name(answer)}. The question asks for the logarithm."
    if answer.discrete.is_chance and not answer.compares:
        feedback = "That is the probability. The question asks for the log odds."
        yield power / (1 + power), "giving the probability", feedback


def _of_chance(answer: Linked) -> Found:
    odds, times = math.exp(answer.link), answer.times
    yield times * odds, _ODDS, f"That is the odds. {_TO_CHANCE}"
    feedback = f"That is the log odds. Raise e to that power for the odds. {_TO_CHANCE}"
    yield times * answer.link, _LOGGED, feedback
    feedback = "That is the probability of the other outcome. The two add up to 1."
    yield times / (1 + odds), _OTHER, feedback


def _of_level(answer: Linked) -> Found:
    """Odds, or an expected count."""
    power, times = math.exp(answer.link), answer.times
    feedback = f"That is the {_log_name(answer)}. Raise e to that power."
    yield times * answer.link, _LOGGED, feedback
    if answer.discrete.is_chance:
        feedback = "That is the probability. The odds are p / (1 − p)."
        yield times * power / (1 + power), "giving the probability for the odds", feedback
        yield times / power, _OTHER, "That is the odds of the other outcome. Turn it upside down."
    elif answer.model.sample.size_variable and not math.isclose(times, 1):
        feedback = "That is the rate for one unit of exposure. Multiply it by the exposure."
        yield power, "leaving out the exposure", feedback


def _of_ratio(answer: Linked, read: Sequence[Quantity]) -> Found:
    ratio, times, name = math.exp(answer.link), answer.times, _name(answer)
    logged = f"That is the log of the {name}. Raise e to that power."
    less = f"That is the {name} less 1, which is the change as a share. A ratio of 1 is no change."
    if not answer.is_ratio:
        logged = f"That multiplies by the log of the {name}. Raise e to that power first."
        less = f"That is only the change. Multiply by the whole {name}."
        yield times + ratio, _ADDED, f"That adds the {name}. A ratio multiplies."
    if abs(answer.link) < _SMALL_LOG:
        logged = less = (
            f"That has the log of the {name}, or the ratio less 1, in place of the ratio itself. "
            "Raise e to the power of the log. A ratio of 1 is no change."
        )
    yield times * answer.link, _FOR_CHANGE, logged
    yield times * (ratio - 1), _FOR_CHANGE, less
    feedback = f"That {name} is upside down. Check which way the comparison goes."
    yield times / ratio, "comparing the wrong way round", feedback
    for steps, each in _steps(answer, read):
        feedback = f"That adds the same change at each step. {_COMPOUND}"
        yield times * (1 + steps * (each - 1)), _ADDED, feedback
        feedback = f"That multiplies the {name} by the number of steps. {_COMPOUND}"
        yield times * steps * each, _ADDED, feedback
        yield times * each, "giving one unit's ratio", f"That is for one unit. {_COMPOUND}"


def _of_change(answer: Linked, read: Sequence[Quantity]) -> Found:
    """A ratio less 1."""
    times, name = answer.times, _name(answer)
    feedback = f"That is the {name} itself. The change is how far that is from 1."
    yield abs(times) * math.exp(answer.link), "giving the ratio for the change", feedback
    feedback = f"That is the log of the {name}. Raise e to that power, and compare it with 1."
    yield times * answer.link, _LOGGED, feedback
    for steps, each in _steps(answer, read):
        feedback = f"That adds the same change at each step. {_COMPOUND}"
        yield times * steps * (each - 1), _ADDED, feedback


def _steps(answer: Linked, read: Sequence[Quantity]) -> Iterator[tuple[float, float]]:
    """How many units of one predictor a ratio spans, if not one, and the ratio for each."""
    for coefficient in answer.model.coefficients[answer.model.has_intercept :]:
        if coefficient.estimate and (each := coefficient.ratio):
            steps = answer.link / coefficient.estimate
            known = (float(f"{steps:.4g}"), *read)
            if any(math.isclose(steps, k, rel_tol=1e-8) for k in known):
                yield from [(steps, each)] * (not math.isclose(abs(steps), 1, rel_tol=1e-8))


def _of_parts(scope: Scope, source: str, read: Sequence[Quantity]) -> Found:
    """For any other expression, such as the gap between two chances."""

    def odds(quantity: Quantity) -> float | None:
        return quantity / (1 - quantity) if is_chance(quantity) and quantity < 1 else None

    def logged(quantity: Quantity) -> float | None:
        if (fit := family_fit(quantity)) and quantity.role == "expected":
            return link_of(quantity, fit)
        return math.log(quantity) if quantity.role == "ratio" else None

    for change, cause, feedback in (
        (odds, _ODDS, f"That uses odds where a probability is needed. {_TO_CHANCE}"),
        (logged, _LOGGED, "That stays on the log scale, where the coefficients are. Undo the log."),
    ):
        applies = any(change(quantity) is not None for quantity in read)
        if applies and (answer := reworked(scope, source, change)) is not None:
            yield answer, cause, feedback
