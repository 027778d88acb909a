"""What it takes to recognise a withheld answer. Light, for any build, and never published."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from sitegen.problems import Place, Problem
from sitegen.storage.cache import digest


@dataclass(frozen=True)
class Secret:
    file: str
    line: int | None
    # "the withheld answer to part B"
    name: str
    # Its place among the secrets of its page, which is the same in every variant.
    index: int
    # None unless the answer is a number.
    value: float | None
    # Each way that a page might round it, with no sign or grouping.
    forms: tuple[str, ...]
    # The numbers that settle a choice. Empty if a verdict does.
    deciders: tuple[float, ...]
    # These name what it is read from: see analysis/identity.py.
    readings: tuple[str, ...]
    fits: tuple[str, ...]
    subjects: tuple[str, ...]
    topics: tuple[str, ...]
    # A ratio of 1.46 is also given away as a rise of 46%.
    is_ratio: bool = False

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Secret:
        fields: dict[str, Any] = {
            k: tuple(v) if isinstance(v, list) else v for k, v in data.items()
        }
        return cls(**fields)

    def telling(self, least_figures: int) -> Iterator[str]:
        """The forms with too many figures to turn up by chance, as two-digit whole numbers do."""
        for form in self.forms:
            if figures_in(form) >= max(least_figures, 3 if form.isdigit() else 0):
                yield form

    def equals(self, number: float) -> bool:
        """To every digit, whatever its sign, as a share or as a percentage."""
        return self.value is not None and any(
            math.isclose(abs(number) * scale, abs(value), rel_tol=1e-9)
            for value in (self.value, self.value - self.is_ratio)
            for scale in (1, 100, 0.01)
        )

    @property
    def is_round(self) -> bool:
        """Whether another number could equal it by chance."""
        value = self.value or 0.0
        return math.isclose(float(f"{value:.5g}"), value, rel_tol=1e-9)

    def given_away(self, by: str, advice: str) -> Problem:
        message = f'{by} gives away {self.name}. {advice}, or give the exercise "given_away: ok".'
        return Problem(message, Place(self.file, self.line))


def figures_in(form: str) -> int:
    return len(form.rstrip("%").replace(".", "").lstrip("0"))


def about(secrets: Iterable[Secret], topics: Collection[str]) -> list[Secret]:
    return [secret for secret in secrets if any(topic in topics for topic in secret.topics)]


def fingerprint(secrets: Iterable[Secret]) -> str:
    """A page need not be made again because an exercise elsewhere has moved down a line."""
    return digest(*(repr(replace(secret, line=None)) for secret in secrets))
