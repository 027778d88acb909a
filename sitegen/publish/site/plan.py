"""Which pages a site has, what each is called, and their order."""

import posixpath
import re
from dataclasses import dataclass, replace
from itertools import count

from markupsafe import escape

from sitegen.course.course import Course
from sitegen.course.dataset_sheet import DatasetSheet
from sitegen.course.navigation import Entry, Navigation, page_name, reading_order
from sitegen.course.numbering import number_pages
from sitegen.course.rendering import RenderedCourse
from sitegen.course.sources import HOME
from sitegen.lessons.references import CrossReferences
from sitegen.lessons.rendered import Anchor, Definition, RenderedPage
from sitegen.problems import Problems
from sitegen.storage.paths import folded

HOME_PAGE = "index.html"
NOT_FOUND_PAGE = "404.html"
HANDOUTS = "handouts/"
_LATER = "a later page"
_TITLES = {
    "glossary": "Glossary",
    "datasets": "Datasets",
    "contents": "All pages",
    "notices": "Sources and licences",
}


@dataclass(frozen=True)
class Term:
    # Its id in the glossary.
    id: str
    definition: Definition
    page: RenderedPage


def dataset_name(sheet: DatasetSheet) -> str:
    return f"datasets/{sheet.name}.html"


def report_name(sheet: DatasetSheet) -> str:
    return f"reports/{sheet.name}.html"


def download_name(sheet: DatasetSheet) -> str:
    return f"datasets/{sheet.download}"


def handout_name(page: RenderedPage) -> str:
    return HANDOUTS + page_name(page.path)


class Plan:
    def __init__(
        self, course: Course, paths: list[str], rendered: RenderedCourse, problems: Problems
    ) -> None:
        self.course, self.rendered = course, rendered
        order = reading_order(course, paths, rendered.drafts_left_out, problems)
        self.pages = {p: self._titled(rendered.pages[p]) for p in order if p in rendered.pages}
        # Unreleased pages keep their numbers, so that none changes in the course of a term.
        self.eventual: Plan = self
        if rendered.eventual:
            self.eventual = Plan(course, paths, rendered.eventual, Problems())
        numbering = number_pages(self.eventual.pages)
        self.chapters, self.labels = numbering.chapters, numbering.labels
        self.datasets = sorted(rendered.datasets.values(), key=lambda s: (folded(s.title), s.name))
        self.terms = self._terms()
        self.entries = {path: self._entry(page) for path, page in self.pages.items()}
        self._taken = {folded(entry.name) for entry in self.entries.values()}
        # The page that holds each course-wide list, and those of them that no author has placed.
        self.holders: dict[str, str] = {}
        self.generated: dict[str, Entry] = {}
        for page in list(self.pages.values()):
            for kind in page.placeholders:
                self.holders.setdefault(kind, page_name(page.path))
            if "glossary" in page.placeholders:
                self.pages[page.path] = replace(page, anchors=self.term_anchors() | page.anchors)
        self.navigation = self._navigation()
        self.references = CrossReferences(self.pages, self.chapters, self.labels, self.stand_in)

    def term_anchors(self) -> dict[str, Anchor]:
        return {term.id: Anchor(term.id, term.definition.term_html) for term in self.terms}

    def stand_in(self, path: str, fragment: str) -> str:
        """Words for something that has yet to be released, which never include its title."""
        eventual, stem = self.eventual, re.sub(r"\.(md|html)$", "", path)
        if eventual is self:
            return ""
        for source in (f"{stem}.md", posixpath.normpath(f"{stem}/{HOME}")):
            if source in self.rendered.unreleased and source != HOME:
                return self.labels.get(source, _LATER)
        for kind in ("glossary", "datasets"):
            if f"{stem}.html" == eventual.holders.get(kind):
                terms = eventual.term_anchors().keys() - self.term_anchors().keys()
                if kind not in self.holders or fragment in terms:
                    return _TITLES[kind]
        return ""

    def _titled(self, page: RenderedPage) -> RenderedPage:
        """A home page with no title of its own was named after its file. It takes the course's."""
        if (page.path, page.title) != (HOME, "Index"):
            return page
        title = self.course.settings.title
        return replace(page, title=title, title_html=str(escape(title)))

    def _entry(self, page: RenderedPage) -> Entry:
        number, label = self.chapters.get(page.path), self.labels.get(page.path, "")
        name = page_name(page.path)
        return Entry(
            name,
            page.title,
            page.title_html,
            page.description,
            number,
            page.draft or bool(page.release),
            label,
        )

    def _terms(self) -> list[Term]:
        terms: dict[str, Term] = {}
        for page in self.pages.values():
            for definition in page.definitions:
                names = (definition.id + (f"-{n}" if n > 1 else "") for n in count(1))
                name = next(name for name in names if name not in terms)
                terms[name] = Term(name, definition, page)
        return sorted(terms.values(), key=lambda t: re.sub(r"\W", " ", folded(t.definition.term)))

    def _navigation(self) -> Navigation:
        entries = [Entry(HOME_PAGE, "Home", "Home")]
        entries += (entry for entry in self.entries.values() if entry.name != HOME_PAGE)
        if self.terms and "glossary" not in self.holders:
            entries.append(self._generate("glossary"))
        if self.datasets and "datasets" not in self.holders:
            entries.append(self._generate("datasets"))
        navigation = Navigation(tuple(entries))
        if navigation.is_long:
            self._generate("contents")
        self._generate("notices")
        return navigation

    def _generate(self, kind: str) -> Entry:
        """An author's own "notices.md" keeps its name, and the generated page takes another."""
        names = (kind + (f"-{n}" if n > 1 else "") + ".html" for n in count(1))
        name = self.holders[kind] = next(name for name in names if name not in self._taken)
        self.generated[kind] = Entry(name, _TITLES[kind], str(escape(_TITLES[kind])))
        return self.generated[kind]
