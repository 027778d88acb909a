"""What counts as a right answer. A page, a teacher's key and a quiz all read these."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from sitegen.wording import numbers, words


class Range(NamedTuple):
    """Both ends are included."""

    low: float
    high: float

    @classmethod
    def around(cls, centre: float, reach: float) -> Range:
        # Twelve figures drop the binary noise that could shut out an answer on the very edge.
        return cls(float(f"{centre - reach:.12g}"), float(f"{centre + reach:.12g}"))

    def holds(self, value: float) -> bool:
        return self.low <= float(f"{value:.12g}") <= self.high

    def meets(self, other: Range) -> bool:
        return self.low <= other.high and other.low <= self.high


def merged(ranges: Iterable[Range], gap: float = 0.0) -> tuple[Range, ...]:
    """In order, with those no more than `gap` apart joined."""
    joined: list[Range] = []
    for low, high in sorted(ranges):
        if joined and low <= joined[-1].high + gap:
            joined[-1] = Range(joined[-1].low, max(high, joined[-1].high))
        else:
            joined.append(Range(low, high))
    return tuple(joined)


@dataclass(frozen=True)
class Mistake:
    # None for a near miss, which is no one number.
    value: float | None
    ranges: tuple[Range, ...]
    # Empty where the teacher has written the feedback.
    feedback: str = ""


@dataclass(frozen=True)
class NumberKey:
    # A percentage is held as typed: 73.3, not 0.733.
    value: float
    decimals: int
    right: tuple[Range, ...]
    # The first that matches is the one to name.
    mistakes: tuple[Mistake, ...] = ()
    unit: str = ""
    # The precision that was asked for, in words.
    precision: str = ""
    # What a typed number may be multiplied by, without and with a percent sign.
    plain_scales: tuple[float, ...] = (1.0,)
    percent_scales: tuple[float, ...] = ()
    # What the solution comes to from rounded numbers, where that is written differently.
    worked: float | None = None
    # For the author: a wrong method that would be marked right, or a solution marked wrong.
    cautions: tuple[str, ...] = ()
    # A p-value may be given as a bound, as in "< 0.0001".
    is_p: bool = False
    # Of odds or of rates, which a page may also put as a percentage change.
    is_ratio: bool = False
    # How many significant figures are wanted, unless the question asks for decimals.
    figures: int | None = None

    @property
    def answer(self) -> float:
        """The number to give as the key, not yet rounded."""
        return self.value if self.worked is None else self.worked

    def accepts(self, value: float) -> bool:
        return any(span.holds(value) for span in self.right)

    def accepts_work(self, value: float) -> bool:
        """Whether work that comes to this is marked right, as it is or rounded as asked."""
        is_rounded_right = self.precision and self.accepts(numbers.rounded(value, self.decimals))
        return self.accepts(value) or bool(is_rounded_right)

    def written(self, value: float) -> str:
        if self.is_p and (value < numbers.LEAST_P and not self.precision):
            return numbers.p_value(value)
        if self.is_p and not numbers.rounded(value, self.decimals):
            return numbers.p_value(value, self.decimals)
        return numbers.fixed(value, self.decimals)

    @property
    def text(self) -> str:
        return words.amount(self.written(self.answer), self.unit)

    @property
    def accepted(self) -> str:
        """`5.78 to 5.89`, with one digit more than the answer."""

        def ends(span: Range) -> Iterable[str]:
            if span.low == span.high:
                return [numbers.exact(span.low)]
            inset = 0.49 * 10.0 ** -(self.decimals + 1)
            inner = (span.low + inset, span.high - inset)
            return dict.fromkeys(numbers.fixed(end, self.decimals + 1) for end in inner)

        if self.is_p and self.value < numbers.LEAST_P:
            return numbers.p_value(self.value)
        return ", or ".join(" to ".join(ends(span)) for span in self.right)

    def for_page(self) -> dict[str, object]:
        return {
            "type": "number",
            "answer": numbers.rounded(self.answer, self.decimals),
            "right": self.right,
            "wrong": [mistake.ranges for mistake in self.mistakes],
            "unit": self.unit,
            "plain": self.plain_scales,
            "percent": self.percent_scales,
        } | ({"p": [self.value, max(0.001, 10.0**-self.decimals)]} if self.is_p else {})


@dataclass(frozen=True)
class WordsKey:
    right: tuple[str, ...]

    @property
    def text(self) -> str:
        return self.right[0]

    @property
    def accepted(self) -> str:
        return words.listing(self.right, joiner="or") if len(self.right) > 1 else ""

    def for_page(self) -> dict[str, object]:
        return {"type": "words", "right": self.right}


@dataclass(frozen=True)
class ChoicesKey:
    # The right choices' names in the page, and their words.
    right: tuple[str, ...]
    text: str
    accepted = ""

    def for_page(self) -> dict[str, object]:
        return {"type": "choices", "right": self.right}


Key = NumberKey | WordsKey | ChoicesKey
