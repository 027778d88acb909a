"""The work for one student: their draw, their sheet, their data and their answers."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from sitegen.analysis.sample import Sample
from sitegen.course.reading import read_lesson
from sitegen.course.rendering import course_secrets
from sitegen.course.variants import draw_variant, varying_fits
from sitegen.exercises.leaks import Secret
from sitegen.lessons.page import Content, Page
from sitegen.lessons.parse import Lesson
from sitegen.lessons.plain_text import plain_text
from sitegen.lessons.render import render
from sitegen.lessons.renderer import Renderer
from sitegen.lessons.withholding.leaks import Leak
from sitegen.lessons.withholding.secrets import secrets_of
from sitegen.problems import Problem, Problems, SitegenError
from sitegen.publish.handout.links import LARGEST_EMBEDDED
from sitegen.publish.handout.page import Download, Handout, Included, Owner, compose
from sitegen.publish.handout.surroundings import Chosen, Surroundings
from sitegen.publish.variants.data import data_csv
from sitegen.publish.variants.key import Answer, answers_to
from sitegen.publish.variants.marking import HandIn
from sitegen.publish.variants.roster import Student
from sitegen.publish.variants.scheme import Scheme
from sitegen.render.media import data_url
from sitegen.storage.cache import Cache, digest
from sitegen.wording.words import listing

_FIGURES_KEPT = 500
_TRIAL_DRAWS = 5


@dataclass(frozen=True)
class Variant:
    sheet: Handout
    # The same sheet with its solutions, if they were asked for.
    worked: Handout | None
    data: dict[str, bytes]
    answers: list[Answer]
    hand_in: HandIn
    title: str
    warnings: list[Problem]


@dataclass(frozen=True)
class _FirstFigures(Cache):
    """A figure that does not vary is among the first drawn. None is worth a place on disk."""

    kept: dict[str, bytes] = field(default_factory=dict)

    def get(self, key: str) -> bytes | None:
        return self.kept.get(key)

    def put(self, key: str, data: bytes) -> None:
        if len(self.kept) < _FIGURES_KEPT:
            self.kept[key] = data


class SheetMaker:
    def __init__(self, chosen: Chosen, *, solutions: bool) -> None:
        self._chosen, self._solutions = chosen, solutions
        self._course, self._figures = chosen.course, _FirstFigures()

    def __getstate__(self) -> dict[str, Any]:
        """Another process reads the lessons and the course for itself."""
        return {name: vars(self)[name] for name in vars(self).keys() - {"lessons", "around"}}

    @cached_property
    def around(self) -> Surroundings:
        return Surroundings(self._chosen)

    @cached_property
    def lessons(self) -> list[Lesson]:
        """Each withheld, whatever its front matter says."""
        read = [read_lesson(self._course, path) for path in self._chosen.paths]
        withheld = {"withhold": True, "solutions_from": None}
        return [replace(x, front=x.front.model_copy(update=withheld)) for x in read]

    def __call__(self, student: Student) -> Variant:
        try:
            return self.make(student, checked=False)
        except SitegenError as error:
            whose = f'with the data drawn for "{student.id}", '
            faults = (problem for problem in error.problems if not problem.warning)
            raise SitegenError(*(replace(p, message=whose + p.message) for p in faults)) from None

    def make(self, student: Student, *, checked: bool) -> Variant:
        """`checked` looks for mistakes in what is withheld too, which one draw is enough for."""
        problems = Problems()
        pages = self._draw(student.id, problems)
        included = self._include(pages, problems, solutions=False, checked=checked)

        data, downloads = {}, []
        for name, (sample, *refits) in self._samples(student, pages):
            data[name] = content = data_csv(sample, refits)
            url = data_url(name, content) if len(content) <= LARGEST_EMBEDDED else ""
            downloads.append(Download(name, sample.n, url))
        answers, scheme = list[Answer](), Scheme()
        for page, lesson in zip(pages, included, strict=True):
            as_html = self._as_html(page, lesson)
            answers += answers_to(page, as_html)
            scheme.add(page, lesson, self._chosen.id_prefix(page.path), as_html)
        text = digest(*(plain_text(lesson.page.body) for lesson in included))
        # A student's own data identify the work even after a lesson is renamed.
        drawn = digest(*data.values()) if data else digest(self._course.id, *self._chosen.paths)
        hand_in = HandIn(student, text[:12], drawn[:12], scheme.questions)
        title = listing((lesson.page.title for lesson in included), most=2)

        owner, templates = Owner(student.id, student.name, downloads), self._course.templates()
        saving = hand_in.for_sheet(self._chosen, title) if scheme.questions else None
        sheet = compose(included, templates, solutions=False, owner=replace(owner, hand_in=saving))
        worked = None
        if self._solutions:
            solved = self._include(pages, problems, solutions=True, checked=False)
            worked = compose(solved, templates, solutions=True, owner=owner)
        problems.raise_any()
        return Variant(sheet, worked, data, answers, hand_in, title, problems.in_order())

    def _include(
        self, pages: list[Page], problems: Problems, *, solutions: bool, checked: bool
    ) -> list[Included]:
        rendered, secrets = [], self._secrets(pages)
        for page in pages:
            with problems.catching():
                rendered.append(
                    render(
                        page,
                        self._course.templates(),
                        self._figures,
                        solutions=solutions,
                        target="handout",
                        id_prefix=self._chosen.id_prefix(page.path),
                        check_withheld=checked,
                        secrets=secrets,
                        is_chance=self._is_chance,
                    )
                )
                problems.found += rendered[-1].warnings
        problems.raise_any()
        return self.around.include(rendered, problems)

    @cached_property
    def _secrets_elsewhere(self) -> list[Secret]:
        files = {lesson.file for lesson in self.lessons}
        return [s for s in course_secrets(self.around.inputs, ()) if s.file not in files]

    def _secrets(self, pages: list[Page]) -> list[Secret]:
        return [secret for page in pages for secret in secrets_of(page)] + self._secrets_elsewhere

    def _is_chance(self, leak: Leak) -> bool:
        return not leak.is_certain and (leak.secret.file, leak.secret.index) not in self._lasting

    @cached_property
    def _lasting(self) -> set[tuple[str, int]]:
        """The answers whose digits show whatever the draw, which is no coincidence."""
        matches: Counter[tuple[str, int]] = Counter()
        for trial in range(_TRIAL_DRAWS):
            pages, leaks = self._draw(f"\0{trial}", Problems()), list[Leak]()

            def note(leak: Leak, leaks: list[Leak] = leaks) -> bool:
                leaks.append(leak)
                return True

            for page in pages:
                with suppress(SitegenError):
                    secrets, figures = self._secrets(pages), self._figures
                    render(
                        page, cache=figures, check_withheld=False, secrets=secrets, is_chance=note
                    )
            matches.update({(leak.secret.file, leak.secret.index) for leak in leaks})
        return {secret for secret, count in matches.items() if count == _TRIAL_DRAWS}

    def _draw(self, student: str, problems: Problems) -> list[Page]:
        load, settings, pages = self.around.inputs.datasets.load, self._course.settings, []
        draw = partial(draw_variant, seed=settings.seed, sample_sd=settings.sd == "sample")
        for lesson in self.lessons:
            with problems.catching():
                pages.append(draw(lesson, load, student=student))
        return pages

    def _samples(self, student: Student, pages: list[Page]) -> Iterator[tuple[str, list[Sample]]]:
        for count, (lesson, page) in enumerate(zip(self.lessons, pages, strict=True), 1):
            start = f"{student.stem}-{count}" if pages[1:] else student.stem
            for fit in varying_fits(lesson):
                yield f"{start}-{fit}.csv", list(_same_rows(fit, lesson, page))

    def _as_html(self, page: Page, lesson: Included) -> Callable[[Content], str]:
        templates = self._course.templates()
        renderer = Renderer(page, templates, self._figures, solutions=True, live=False)
        # A link to something that only the solutions hold loses its text, and is no mistake.
        links = replace(lesson.links, problems=Problems())

        def as_html(content: Content) -> str:
            html = renderer.html(content)
            source = replace(lesson.page, links=tuple(renderer.links))
            return links.resolve(html, source)

        return as_html


def _same_rows(fit: str, lesson: Lesson, page: Page) -> Iterator[Sample]:
    """A fit's sample, and then those of the fits that are made `from` all of its rows."""
    yield (sample := page.fits[fit].with_rows().sample)
    for name, spec in lesson.front.fits.items():
        if spec.from_ == fit and np.array_equal(
            page.fits[name].with_rows().sample.rows, sample.rows
        ):
            yield from _same_rows(name, lesson, page)
