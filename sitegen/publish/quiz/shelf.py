"""The lessons that an export reads: those that it was given, and those that they cite."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

from sitegen.course.course import Course
from sitegen.course.datasets import Datasets
from sitegen.course.inputs import Inputs
from sitegen.course.numbering import Numbering
from sitegen.course.reading import read_lesson
from sitegen.course.standing import numbering_of, standing_of
from sitegen.course.variants import draw_variant
from sitegen.exercises.leaks import Secret
from sitegen.lessons.evaluate import evaluate
from sitegen.lessons.page import Content, Page
from sitegen.lessons.parse import Lesson
from sitegen.lessons.render import render
from sitegen.lessons.rendered import RenderedPage
from sitegen.lessons.withholding.secrets import secrets_of
from sitegen.problems import SitegenError
from sitegen.publish.quiz.outline import Outline, outline_of
from sitegen.publish.quiz.renderers import Fragment


@dataclass
class DrawnLesson:
    """A lesson with one draw of its data."""

    lesson: Lesson
    page: Page
    # Its title and anchors, with no body.
    whole: RenderedPage
    course: Course
    # What has been rendered for the questions that cite it, by id.
    carried: dict[str, Fragment] = field(default_factory=dict)

    @cached_property
    def outline(self) -> Outline:
        return outline_of(self.page, self.course)

    def citable(self, name: str) -> Content:
        return self.outline.citable.get(name, ())


class Shelf:
    """One course's lessons, each evaluated once."""

    def __init__(self, course: Course) -> None:
        self.course = course
        self._inputs = Inputs(course)
        self._load = Datasets(course).load
        self._opened: dict[str, DrawnLesson] = {}
        self._cited: dict[str, DrawnLesson | None] = {}

    @cached_property
    def numbering(self) -> Numbering:
        return numbering_of(self._inputs, [])

    def open(self, path: str) -> DrawnLesson:
        if path not in self._opened:
            course, settings = self.course, self.course.settings
            lesson = read_lesson(course, path)
            page = evaluate(
                lesson,
                self._load,
                seed=settings.seed,
                withhold=settings.withhold,
                sample_sd=settings.sd == "sample",
            )
            # Only what a question shows is drawn, which is seldom most of a lesson's figures.
            head = render(replace(page, content=()), course.templates(), solutions=True)
            drawn = DrawnLesson(lesson, page, head, course)
            drawn.whole = replace(head, anchors=drawn.outline.anchors, datasets=(*page.datasets,))
            self._opened[path] = drawn
        return self._opened[path]

    def variant(self, drawn: DrawnLesson, number: int) -> DrawnLesson:
        settings = self.course.settings
        page = draw_variant(
            drawn.lesson,
            self._load,
            seed=settings.seed,
            student=str(number),
            withhold=settings.withhold,
            sample_sd=settings.sd == "sample",
        )
        return replace(drawn, page=page, carried={})

    def cited(self, path: str) -> DrawnLesson | None:
        """None unless students could read it on the site."""
        if path not in self._cited:
            self._cited[path] = None
            if path.endswith(".md") and path in self._inputs.pages:
                standing = standing_of(self._inputs, path)
                if not (standing.draft or standing.unreleased):
                    # A mistake there is for the site's build to report.
                    with suppress(SitegenError):
                        self._cited[path] = self.open(path)
        return self._cited[path]

    def secrets(self, page: Page) -> list[Secret]:
        """The withheld answers that the site would keep out of this page's figures and tables."""
        return secrets_of(page) + [secret for secret in self._secrets if secret.file != page.file]

    @cached_property
    def _secrets(self) -> list[Secret]:
        from sitegen.course.rendering import course_secrets

        return course_secrets(self._inputs, ())
