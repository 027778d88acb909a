"""The contents of every page, with links resolved, ready for the theme to frame."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial

from markupsafe import Markup, escape

from sitegen.course.dataset_sheet import DatasetSheet
from sitegen.course.navigation import Entry, in_sections, page_name
from sitegen.course.sources import HOME
from sitegen.lessons.plain_text import readable_text
from sitegen.lessons.rendered import RenderedPage
from sitegen.problems import Place, Problems
from sitegen.publish.site.links import SiteLinks, root_from
from sitegen.publish.site.plan import (
    HOME_PAGE,
    Plan,
    dataset_name,
    download_name,
    handout_name,
    report_name,
)
from sitegen.render.templates import Templates

_DESCRIPTION_LENGTH = 160


@dataclass(frozen=True)
class Heading:
    level: int
    id: str
    html: Markup


@dataclass(frozen=True)
class SitePage:
    """What a template knows as `page`."""

    name: str
    kind: str
    title: str
    title_html: Markup
    body: Markup
    description: str = ""
    # The description, if the author wrote one to be shown.
    lead: str = ""
    number: int | None = None
    # Such as "Lesson 3" or "Exam".
    label: str = ""
    authors: tuple[str, ...] = ()
    date: str = ""
    byline: str = ""
    goals: tuple[Markup, ...] = ()
    headings: tuple[Heading, ...] = ()
    draft: bool = False
    # When it comes out, if it is a draft only until then.
    release: str = ""
    handout: str = ""
    # The name of the page that this one comes under, if it is not in the sidebar itself.
    parent: str = ""
    parent_title: str = ""


class SitePages:
    def __init__(
        self, plan: Plan, links: SiteLinks, templates: Templates, problems: Problems
    ) -> None:
        self._plan, self._links, self._templates, self._problems = plan, links, templates, problems
        self.references = plan.references

    def words(self, text: str, page: RenderedPage) -> str:
        """Some of a page's marked text, finished. Its links are checked with the page itself."""
        label = self._links.label
        return readable_text(self.references.resolve(text, page, str, Problems(), label=label))

    def authored(self, page: RenderedPage) -> SitePage:
        name, number = page_name(page.path), self._plan.chapters.get(page.path)
        for link in page.withheld_links:
            with self._problems.catching(Place(page.file, link.line)):
                destination = self.references.destination(page, link, withheld=True)
                if destination and not destination.stand_in:
                    self._links.name_of(destination, copy=False)
        label = self._plan.labels.get(page.path, "")
        is_lesson = bool(label) and posixpath.basename(page.path) != HOME
        offers_handout = is_lesson and self._plan.course.settings.handouts
        result = SitePage(
            name=name,
            kind="lesson" if is_lesson else "page",
            title=page.title,
            title_html=Markup(page.title_html),
            body=self._resolve(page.body, page, name),
            description=page.description or _shortened(self.words(page.opening_text, page)),
            lead=page.description,
            number=number,
            label=label,
            authors=page.authors,
            date=page.date,
            byline=page.byline,
            goals=tuple(self._resolve(goal, page, name) for goal in page.goals),
            headings=tuple(Heading(s.level, s.id, Markup(s.html)) for s in page.sections),
            draft=page.draft or bool(page.release),
            release=page.release,
            handout=handout_name(page) if offers_handout else "",
        )
        return self._as_home(result, page) if name == HOME_PAGE else result

    def generated(self) -> Iterator[SitePage]:
        settings = self._plan.course.settings
        if HOME not in self._plan.pages:
            body = self.listing("contents", HOME_PAGE)
            yield _plain(HOME_PAGE, "home", settings.title, body, settings.description)
        for kind, entry in self._plan.generated.items():
            if kind != "notices":
                yield _plain(entry.name, kind, entry.title, self.listing(kind, entry.name))

    def dataset(self, sheet: DatasetSheet) -> SitePage:
        body = self._templates.render(
            "site/dataset.html",
            dataset=sheet,
            root=root_from(dataset_name(sheet)),
            report=sheet.report and report_name(sheet),
            download=sheet.download and download_name(sheet),
            users=self.users[sheet.name],
        )
        page = _plain(dataset_name(sheet), "dataset", sheet.title, body, sheet.description)
        return replace(page, parent=self._plan.holders["datasets"], parent_title="Datasets")

    def reports(self) -> Iterator[SitePage]:
        for sheet in self._plan.datasets:
            if report := sheet.report:
                yield replace(
                    _plain(report_name(sheet), "report", report.title, Markup(report.body)),
                    description=report.description,
                    headings=tuple(Heading(n, id, escape(text)) for n, id, text in report.headings),
                    parent=dataset_name(sheet),
                    parent_title=sheet.title,
                )

    def notices(self, software: list[tuple[str, str]]) -> SitePage:
        entry = self._plan.generated["notices"]
        credited = [(dataset_name(s), s) for s in self._plan.datasets if s.source or s.licence]
        body = self._templates.render("site/notices.html", software=software, datasets=credited)
        lead = "Where the data, fonts and code in these pages come from, and their terms."
        return _plain(entry.name, "notices", entry.title, body, lead)

    def listing(self, kind: str, name: str) -> Markup:
        """A course-wide list, as it appears on the page called `name`."""
        plan = self._plan
        render = partial(self._templates.render, f"site/{kind}.html", root=root_from(name))
        if kind == "contents":
            others = (e for e in plan.navigation.entries if e.name not in (name, HOME_PAGE))
            return render(sections=in_sections(others))
        if kind == "datasets":
            return render(datasets=[(dataset_name(sheet), sheet) for sheet in plan.datasets])
        terms = [
            {
                "id": term.id,
                # A page that lists the glossary may define a term too, and that has the id.
                "defined_here": page_name(term.page.path) == name and term.id == term.definition.id,
                "term": term.definition.term,
                "term_html": Markup(term.definition.term_html),
                "html": self._resolve(term.definition.html, term.page, name, lists=False),
                "source": plan.entries[term.page.path],
                "source_id": term.definition.id,
            }
            for term in plan.terms
        ]
        return render(terms=terms)

    @cached_property
    def users(self) -> dict[str, list[Entry]]:
        """The pages that read each dataset."""
        users = defaultdict(list)
        for path, entry in self._plan.entries.items():
            for name in self._plan.rendered.datasets_read[path]:
                users[name].append(entry)
        return users

    def _resolve(self, html: str, page: RenderedPage, name: str, *, lists: bool = True) -> Markup:
        resolved = self.references.resolve(
            html,
            page,
            partial(self._links.address, name),
            self._problems,
            placeholder=lambda kind: self.listing(kind, name) if lists else "",
            label=self._links.label,
        )
        return Markup(resolved)

    def _as_home(self, page: SitePage, source: RenderedPage) -> SitePage:
        """A home page that leads nowhere gets the course's contents."""
        lead = page.lead or self._plan.course.settings.description
        leads_on = "contents" in source.placeholders or any(
            re.match(r"[^:#]+\.md\b", link.address) for link in source.links
        )
        body = page.body if leads_on else page.body + self.listing("contents", HOME_PAGE)
        return replace(
            page, kind="home", lead=lead, description=lead or page.description, body=body
        )


def _plain(name: str, kind: str, title: str, body: Markup, lead: str = "") -> SitePage:
    return SitePage(name, kind, title, escape(title), body, description=lead, lead=lead)


def _shortened(text: str) -> str:
    if len(text) <= _DESCRIPTION_LENGTH:
        return text
    return text[:_DESCRIPTION_LENGTH].rsplit(" ", 1)[0] + "…"
