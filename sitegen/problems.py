"""Mistakes in a user's files, each with its place, gathered so that one run shows them all."""

import difflib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class Place:
    """A file as the user would name it, with forward slashes, and a line counted from 1."""

    file: str
    line: int | None = None

    def __str__(self) -> str:
        return self.file if self.line is None else f"{self.file}:{self.line}"


@dataclass(frozen=True)
class Problem:
    message: str
    place: Place | None = None
    warning: bool = False
    # The option at fault, for a caller that knows which line each option is on.
    option: tuple[str | int, ...] = ()

    def __str__(self) -> str:
        text = f"warning: {self.message}" if self.warning else self.message
        return text if self.place is None else f"{self.place}: {text}"


class SitegenError(Exception):
    """One or more problems that the user can fix. Commands show it without a traceback."""

    def __init__(self, *problems: Problem | str) -> None:
        self.problems = tuple(Problem(p) if isinstance(p, str) else p for p in problems)
        super().__init__(*self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))

    def at(self, place: Place) -> SitegenError:
        """The same problems, with `place` given to those that have none."""
        return SitegenError(*(p if p.place else replace(p, place=place) for p in self.problems))


@contextmanager
def located(place: Place) -> Iterator[None]:
    """Give `place` to any problem raised inside that has none."""
    try:
        yield
    except SitegenError as error:
        raise error.at(place) from None


@contextmanager
def in_option(*option: str | int) -> Iterator[None]:
    """Blame an option, such as ("fits", "life"), for any problem raised inside."""
    try:
        yield
    except SitegenError as error:
        blamed = (p if p.place else replace(p, option=option + p.option) for p in error.problems)
        raise SitegenError(*blamed) from None


@dataclass
class Problems:
    """Collects problems while work goes on."""

    found: list[Problem] = field(default_factory=list)

    def add(self, message: str, place: Place | None = None) -> None:
        self.found.append(Problem(message, place))

    def warn(self, message: str, place: Place | None = None) -> None:
        self.found.append(Problem(message, place, warning=True))

    @contextmanager
    def catching(self, place: Place | None = None) -> Iterator[None]:
        """Record what is raised inside, and carry on after the block."""
        try:
            yield
        except SitegenError as error:
            self.found.extend((error.at(place) if place else error).problems)

    @property
    def failed(self) -> bool:
        return any(not problem.warning for problem in self.found)

    def in_order(self) -> list[Problem]:
        """Each problem once, by file and line."""
        return sorted(
            dict.fromkeys(self.found),
            key=lambda p: (p.place.file, p.place.line or 0) if p.place else ("", 0),
        )

    def raise_any(self) -> None:
        if self.failed:
            raise SitegenError(*self.in_order())


def closest(name: str, known: Iterable[str]) -> str:
    """A sentence to append to "no such name": the nearest one, or a short list of them all."""
    by_folded = {option.casefold(): option for option in known}
    if near := difflib.get_close_matches(name.casefold()[:200], by_folded, n=1):
        return f' Closest match: "{by_folded[near[0]]}".'
    if 0 < len(by_folded) <= 12:
        return " Choose from: " + ", ".join(f'"{option}"' for option in by_folded.values()) + "."
    return ""
