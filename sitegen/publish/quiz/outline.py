"""What a link into a lesson leads to, and how much of that a question may be given."""

from dataclasses import dataclass, field
from itertools import islice, takewhile
from typing import Any

from markupsafe import Markup

from sitegen.course.course import Course
from sitegen.lessons.blocks.details import Details
from sitegen.lessons.blocks.figure import LessonFigure
from sitegen.lessons.blocks.report import ReportSection
from sitegen.lessons.blocks.solution import Solution
from sitegen.lessons.evaluation.grid import Grid
from sitegen.lessons.exercise.elements import Exercise, Part
from sitegen.lessons.page import Content, Element, Page
from sitegen.lessons.rendered import Anchor
from sitegen.lessons.renderer import Renderer


@dataclass(frozen=True)
class Outline:
    anchors: dict[str, Anchor]
    # For each id that may be carried: its element, or the tables under its heading.
    citable: dict[str, Content]


def outline_of(page: Page, course: Course) -> Outline:
    survey = _Survey(page, course.templates(), course.cache, solutions=True, live=False)
    survey.html(page.content)
    survey.footnotes()
    found = survey.found
    headings = [(name, level) for name, level, *_ in survey.headings if found[name]]
    levels = {id(found[name][0]): level for name, level in headings}
    places = {id(piece): place for place, piece in enumerate(page.content)}
    for name, level in headings:
        start = places.get(id(found[name][0]), len(page.content)) + 1
        end = (at for at, p in enumerate(page.content[start:]) if levels.get(id(p), 7) <= level)
        section = page.content[start:][: next(end, None)]
        found[name] = tuple(piece for piece in section if isinstance(piece, Grid | ReportSection))
    return Outline(survey.anchors, {name: content for name, content in found.items() if content})


def is_answer(piece: Markup | Element) -> bool:
    return isinstance(piece, Solution) or (isinstance(piece, Details) and piece.kind == "reveal")


def setting_of(exercise: Exercise) -> Content:
    """The text that its parts share, or else its first question."""
    content = exercise.versions[0].content
    shared = tuple(takewhile(lambda piece: not isinstance(piece, Part), content))
    return exercise.lead + (shared or exercise.parts[0].prompt)


@dataclass(repr=False)
class _Survey(Renderer):
    """Goes through a page as if to render it, but draws nothing and fills no template."""

    found: dict[str, Content] = field(default_factory=dict)

    def html(self, content: Content) -> Markup:
        return Markup("".join(self._visit(p) if isinstance(p, Element) else p for p in content))

    def template(self, name: str, /, **context: Any) -> Markup:
        return Markup(context.get("body", ""))

    def once(self, element: Element, draw: Any) -> Any:
        # A link to a dataset's own file is refused only if the page is known to read it.
        if isinstance(element, LessonFigure) and getattr(element.request.options, "data", None):
            element.dataset(dict(element.request.options)["data"])
        return Markup()

    def _visit(self, element: Element) -> Markup:
        known = len(self.anchors)
        html = super().html((element,))
        names = list(islice(self.anchors, known, None)) if len(self.anchors) > known else []
        # Whatever is inside it has claimed its own names. An id in raw HTML is only a place.
        for name in names:
            self.found.setdefault(name, (element,) if self.anchors[name].label else ())
        if is_answer(element):
            self.found |= dict.fromkeys(names, ())
        elif isinstance(element, Exercise) and names[1:]:
            self.found |= dict.fromkeys(set(names[1:]) - self._asked_in(element), ())
        return html

    def _asked_in(self, exercise: Exercise) -> set[str]:
        """The names in its questions, and not in its hints, choices or feedback."""
        apart = _Survey(self.page, self.templates, self.cache, target="quiz")
        apart.html(exercise.lead)
        for piece in exercise.versions[0].content:
            apart.html(piece.prompt if isinstance(piece, Part) else (piece,))
        return set(apart.anchors)
