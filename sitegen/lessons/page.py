"""A lesson with every value computed, ready to be rendered for any audience."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from markupsafe import Markup

from sitegen.lessons.rendered import mark
from sitegen.problems import Problem

if TYPE_CHECKING:
    from sitegen.analysis.model import Model
    from sitegen.lessons.renderer import Renderer

MOST_PROBLEMS = 200


class Element(ABC):
    """Something on a page whose HTML depends on the audience, the target or the templates."""

    @abstractmethod
    def render(self, page: Renderer) -> Markup: ...


Content = tuple[Markup | Element, ...]


@dataclass(frozen=True)
class Templated(Element):
    """Content in a template, for an element that needs nothing more."""

    template: str
    content: Content = ()
    context: Mapping[str, object] = field(default_factory=dict)

    def render(self, page: Renderer) -> Markup:
        return page.template(self.template, body=page.html(self.content), **self.context)


@dataclass(frozen=True)
class Number:
    """The place of a figure, table, equation or exercise among those of its kind."""

    kind: str
    # None inside a solution, so that withholding one never renumbers the rest.
    count: int | None
    id: str
    # Whether the author chose the id.
    named: bool = True

    @property
    def figures(self) -> Markup:
        """The 3.2 of "Figure 3.2"."""
        return Markup() if self.count is None else mark("chapter") + str(self.count)

    @property
    def label(self) -> Markup:
        return Markup("\N{NO-BREAK SPACE}").join(filter(None, [self.kind, self.figures]))


@dataclass(frozen=True)
class HiddenColumn:
    """A column of a table that students are to fill in."""

    table: Number | None
    heading: Content
    # From the top, and then each total after its name.
    answers: tuple[str, ...]
    # How many exercises end before it, and whether it is in the next.
    exercises_before: int
    in_exercise: bool


@dataclass(frozen=True)
class Page:
    path: str
    file: str
    title: Content
    description: Content
    goals: tuple[Content, ...]
    label: str
    authors: tuple[str, ...]
    date: str
    draft: bool
    numbered: bool
    content: Content
    footnotes: Mapping[str, Content]
    # In the order they are written, however deeply they are nested.
    exercises: tuple[Element, ...]
    hidden_columns: tuple[HiddenColumn, ...]
    fits: Mapping[str, Model]
    datasets: Collection[str]
    # What it may have in common with another page's withheld answer: see analysis/identity.py.
    topics: Collection[str]
    # The title, source and licence of each dataset that states a source or a licence.
    credits: Collection[str]
    # The ids that the author chose, which generated ones keep clear of.
    ids: frozenset[str]
    # Whose variant this is.
    student: str | None
    # Whether this draw of the data makes a claim under `expect` false.
    broken_expectations: bool
    problems: tuple[Problem, ...]
