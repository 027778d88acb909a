"""The usual wrong turns on the way to a p-value or an interval."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.quantity import Quantity, Working
from sitegen.exercises.lenses import reworked
from sitegen.expressions.scope import Scope

_NORMAL = 1e12  # degrees of freedom at which t is z
_Z = "That uses the normal curve. The SE is estimated, so it takes t, which has longer tails."
_T = "That uses t. This model's tests and intervals use the normal curve."
_WRONG_SCALE = "The SE is on the log scale. Find the ends there first, and then undo the log."
_ONE_TAIL = "That counts one tail. This is two-sided, so it takes both."
_MEAN = (
    "That is the confidence interval for the average there. One new value also scatters about "
    "that average, so its prediction interval is wider."
)

Turn = Callable[[Working], Working]


def _undone_first(working: Working) -> Working:
    is_end = working.side != 0
    return (
        replace(working, estimate=working.undo(working.estimate), undo=float) if is_end else working
    )


def inference_slips(
    scope: Scope, source: str, exact: float, read: Sequence[Quantity]
) -> Iterator[tuple[float, str, str]]:
    """Each wrong answer, with its cause and its feedback."""
    workings = [quantity.working for quantity in read if quantity.working]
    if not workings:
        return
    turns: list[tuple[Turn, str, str]] = [
        (lambda w: replace(w, df=max(w.df, _NORMAL)), "using z for t", _Z),
        (lambda w: replace(w, level=2 * w.level - 1), "using one tail", _ONE_TAIL),
        (lambda w: replace(w, se=w.se_of_mean or w.se), "giving the interval for the mean", _MEAN),
    ]
    model = next((q.model for q in read if isinstance(q.model, DataModel)), None)
    if model and model.discrete:
        turns.append((_undone_first, "adding the margin on the wrong scale", _WRONG_SCALE))
    if model and model.df_residual and all(math.isinf(w.df) for w in workings):
        turns.append((partial(replace, df=model.df_residual), "using t for z", _T))
    elif model and model.overall.df_errors == model.df_residual:
        feedback = (
            "Check the degrees of freedom: they are the number of rows less the number of "
            f"coefficients, which here is {model.design.width}."
        )
        for df in (model.n - 1, model.n):
            turns.append((partial(replace, df=df), "the wrong degrees of freedom", feedback))
    for turn, cause, feedback in turns:

        def change(quantity: Quantity, turn: Turn = turn) -> float | None:
            return turn(quantity.working).value_as(quantity.role) if quantity.working else None

        answer = reworked(scope, source, change)
        if answer is not None and not math.isclose(answer, exact, rel_tol=1e-12):
            yield answer, cause, feedback
    if any(math.isclose(exact, w.value_as("p") or 0, rel_tol=1e-6) for w in workings):
        yield exact / 2, "using one tail", _ONE_TAIL
