"""The numbers that a student can see, and so what can be worked out, rightly or wrongly."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.model import Model
from sitegen.analysis.quantity import Quantity
from sitegen.exercises.lenses import straight_moments
from sitegen.exercises.rounded_work import Shown
from sitegen.stats.arrays import Floats
from sitegen.wording.numbers import rounded
from sitegen.wording.numerals import readings_in

SUMMARY = ("mean_x", "sd_x", "mean_y", "sd_y", "r")
# A question may mention these and still leave the student to find the fit's numbers elsewhere.
_INCIDENTAL = ("x", "y", "original_x", "original_y", "min", "max", "mean")


class Printed(NamedTuple):
    """A number in a text, without its sign."""

    size: float
    decimals: int


def printed_in(text: str) -> list[Printed]:
    """In order. A percentage is there twice: as 73.3, and as 0.733."""
    found = []
    for numeral in readings_in(text):
        size, decimals = numeral.size, numeral.decimals
        # Anything longer is no one's answer, and too long to round.
        if size < 1e15 and decimals <= 15:
            found.append(Printed(size, decimals))
            if numeral.is_percent:
                found.append(Printed(rounded(size / 100, decimals + 2), decimals + 2))
    return found


class Givens:
    """Numbers are known by their values, so it is all one whether they were typed or computed."""

    def __init__(self, printed: Sequence[Printed], computed: Sequence[float] = ()) -> None:
        self._count, self._computed = len(printed), set(computed)
        self._quantities = [number for number in computed if isinstance(number, Quantity)]
        self._sizes: dict[int, set[float]] = defaultdict(set)
        for size, decimals in printed:
            self._sizes[decimals].add(size)

    def hands_over(self, quantity: Quantity) -> bool:
        return any((q.role, q) == (quantity.role, quantity) for q in self._quantities)

    def _shows(self, value: float) -> bool:
        """Exactly, or rounded to two figures or more."""
        return value in self._computed or any(
            (near := rounded(abs(value), decimals)) in sizes
            and (near >= 10.0 ** (1 - decimals) or math.isclose(near, abs(value)))
            for decimals, sizes in self._sizes.items()
        )

    def has(self, *values: float) -> bool:
        return all(math.isfinite(value) and self._shows(value) for value in values)

    def has_column(self, values: Floats) -> bool:
        return len(values) <= self._count and self.has(*np.unique(values))

    def has_rows(self, model: Model | None) -> bool:
        return isinstance(model, DataModel) and all(
            self.has_column(column.values) for column in (*model.predictors, model.y)
        )

    def has_residuals(self, model: Model | None) -> bool:
        return isinstance(model, DataModel) and (
            (not model.discrete and self.has(model.sum_of_squares))
            or self.has_column(model.rows.residual)
            or self.has_rows(model)
        )

    def has_summary(self, model: Model | None, *names: str) -> bool:
        """Whether these of the five summary numbers, such as "sd_x", can be had."""
        if (about := straight_moments(model)) is None:
            return False
        r, slope = about.r or 0.0, about.line[1]
        is_r_known = self.has(r) or self.has(r * r) or self.has(slope, about.sd_x, about.sd_y)
        return self.has_rows(model) or all(
            is_r_known if name == "r" else self.has(getattr(about, name)) for name in names
        )

    def has_line(self, model: Model | None) -> bool:
        return model is not None and (
            self.has(*filter(None, model.estimates))
            or self.has_summary(model, *SUMMARY)
            or self.has_rows(model)
        )

    def tells_of(self, model: Model | None) -> bool:
        return (
            any(q.model is model and q.role not in _INCIDENTAL for q in self._quantities)
            or self.has_line(model)
            or self.has_residuals(model)
            or self.has_summary(model, "sd_y", "r")
        )


class _TheData(Givens):
    """Nothing is shown, and anything can be worked out."""

    def has(self, *values: float) -> bool:
        return True

    def has_column(self, values: Floats) -> bool:
        return True


@dataclass(frozen=True)
class Context:
    """What stands round a number question. Most is read only if a number is asked for."""

    shown: Shown
    exercise: Callable[[], Givens]
    lesson: Callable[[], Givens]
    solution: Callable[[], Sequence[Printed]]
    # The decimals of each table of coefficients so far; None for the usual digits.
    tables: Collection[int | None] = ()
    # The exercise's answers so far, each with the ways to write it that are right.
    answered: dict[float, list[float]] = field(default_factory=dict)

    def givens(self, read: Sequence[Quantity]) -> Givens:
        """Where the student will look: the exercise, or else the lesson, or else the data."""
        exercise = self.exercise()
        if not read or any(exercise.tells_of(quantity.model) for quantity in read):
            return exercise
        lesson = self.lesson()
        return lesson if any(lesson.tells_of(q.model) for q in read) else _TheData(())
