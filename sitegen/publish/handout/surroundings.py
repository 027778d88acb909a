"""The course around a handout's lessons. Each part of it is read only if they need it."""

import posixpath
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from html import escape
from pathlib import Path

from sitegen.course.calendar import AsOf
from sitegen.course.course import Course, course_of
from sitegen.course.inputs import Inputs
from sitegen.course.jobs import Audience, Job
from sitegen.course.navigation import page_name
from sitegen.course.numbering import Numbering
from sitegen.course.rendering import RenderedCourse, render_course
from sitegen.course.standing import numbering_of, standing_of
from sitegen.lessons.references import CrossReferences, Destination
from sitegen.lessons.rendered import Anchor, RenderedPage
from sitegen.problems import Place, Problems, SitegenError
from sitegen.publish.handout.links import HandoutLinks
from sitegen.publish.handout.page import Included
from sitegen.publish.site.links import SiteLinks
from sitegen.publish.site.plan import Plan
from sitegen.storage.cache import digest


@dataclass(frozen=True)
class Chosen:
    """The lessons that were asked for, which share a course or a folder."""

    course: Course
    paths: tuple[str, ...]

    def id_prefix(self, path: str) -> str:
        """Not from its position, so that saved answers outlast a change of order."""
        return f"l{digest(path)[:6]}-" if len(self.paths) > 1 else ""


def choose(lessons: Sequence[Path], as_of: AsOf = None) -> Chosen:
    problems, found = Problems(), []
    for lesson in lessons:
        with problems.catching(Place(lesson.as_posix())):
            if lesson.is_file() and lesson.resolve().suffix.lower() != ".md":
                raise SitegenError("a lesson is a Markdown file, whose name ends in .md.")
            found.append((lesson, *course_of(lesson, as_of)))
    problems.raise_any()
    first, course, _ = found[0]
    for lesson, other, _ in found:
        if other.content != course.content:
            message = f'this is not in the same course or folder as "{first.as_posix()}".'
            problems.add(f"{message} Make a handout of each.", Place(lesson.as_posix()))
    problems.raise_any()
    return Chosen(course, tuple(dict.fromkeys(path for _, _, path in found)))


class Surroundings:
    def __init__(self, chosen: Chosen) -> None:
        self._chosen, self._course = chosen, chosen.course
        self.inputs = Inputs(chosen.course)
        self._has_site = chosen.course.has_site
        self._neighbours: dict[str, RenderedPage | None] = {}

    def include(self, pages: Sequence[RenderedPage], problems: Problems) -> list[Included]:
        prefix = self._chosen.id_prefix
        pages = [self._with_terms(page) for page in pages]
        references = self._references(pages)
        tops = {page.path: prefix(page.path).removesuffix("-") for page in pages}
        links = HandoutLinks(self._course, references, self, tops, problems)
        return [Included(page, links, lambda: self._plan) for page in pages]

    def name_of(self, destination: Destination) -> str:
        if not self._has_site:
            return ""
        if path := self._source(destination):
            return "" if standing_of(self.inputs, path).draft else page_name(path)
        return self._site_links.name_of(destination)

    def label(self, destination: Destination) -> str:
        if not (path := self._source(destination)):
            return self._site_links.label(destination) if self._has_site else ""
        if not standing_of(self.inputs, path).has_sound_options:
            return escape(self._numbering.labels.get(path, "another page"))
        if (page := self._neighbour(path)) is None:
            return ""
        if not destination.fragment:
            return page.title_html
        anchor = self._with_terms(page).anchors.get(destination.fragment, Anchor(""))
        return self._references([]).anchor_text(page, anchor, from_outside=True)

    def _source(self, destination: Destination) -> str:
        """The Markdown file that a link leads to, or "" for anything else."""
        path = re.sub(r"\.html$", ".md", destination.path)
        is_page = path.lower().endswith(".md") and not path.startswith("../")
        return path if is_page and (self._course.content / path).is_file() else ""

    def _neighbour(self, path: str) -> RenderedPage | None:
        if path not in self._neighbours:
            self._neighbours[path] = self._render([path]).pages.get(path)
        return self._neighbours[path]

    def _with_terms(self, page: RenderedPage) -> RenderedPage:
        if "glossary" not in page.placeholders:
            return page
        prefix = self._chosen.id_prefix(page.path)
        terms = self._plan.term_anchors().items()
        anchors = {name: replace(anchor, element_id=prefix + name) for name, anchor in terms}
        return replace(page, anchors=anchors | page.anchors)

    @cached_property
    def _plan(self) -> Plan:
        paths = self.inputs.pages if self._has_site else list(self._chosen.paths)
        return Plan(
            self._course, paths, self._render(None if self._has_site else paths), Problems()
        )

    def _render(self, paths: Collection[str] | None) -> RenderedCourse:
        """Other pages, as students see them. Their mistakes are no reason to refuse a handout."""
        jobs = None if paths is None else [Job("page", path) for path in paths]
        found = render_course(self.inputs, Audience(), Problems(), only=jobs)
        sound = (path for path in found.pages if standing_of(self.inputs, path).has_sound_options)
        return replace(found, pages={path: found.pages[path] for path in sound})

    @cached_property
    def _numbering(self) -> Numbering:
        return numbering_of(self.inputs, self._chosen.paths)

    def _references(self, pages: Sequence[RenderedPage]) -> CrossReferences:
        by_path = {page.path: page for page in pages}
        numbering = self._numbering
        return CrossReferences(by_path, numbering.chapters, numbering.labels, self._stand_in)

    def _stand_in(self, path: str, fragment: str) -> str:
        # A mistyped link within a lesson that was asked for is a mistake, released or not.
        is_chosen = path in self._chosen.paths
        may_be_page = posixpath.splitext(path)[1] in ("", ".md", ".html")
        if not (may_be_page and self._has_unreleased) or (is_chosen and self._is_unreleased(path)):
            return ""
        return self._plan.stand_in(path, fragment)

    @cached_property
    def _has_unreleased(self) -> bool:
        return self._has_site and any(map(self._is_unreleased, self.inputs.pages))

    def _is_unreleased(self, path: str) -> bool:
        return standing_of(self.inputs, path).unreleased

    @cached_property
    def _site_links(self) -> SiteLinks:
        """An unreleased lesson may link to a dataset that comes out with it."""
        return SiteLinks(self._plan.eventual, self.inputs)
