"""Rendered lessons as one file that works alone, with no network."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from markupsafe import Markup

from sitegen.course.course import Course
from sitegen.course.look import course_styles
from sitegen.lessons.rendered import RenderedPage
from sitegen.problems import Problems
from sitegen.publish.handout.links import HandoutLinks, RestOfSite
from sitegen.publish.site.plan import Plan
from sitegen.render.standalone import standalone_page
from sitegen.render.templates import Templates
from sitegen.storage.cache import digest
from sitegen.wording.words import listing

_FOOT_LENGTH = 90


@dataclass(frozen=True)
class Included:
    """A lesson in a handout, and what it may need to know of its course."""

    page: RenderedPage
    links: HandoutLinks
    plan: Callable[[], Plan]


@dataclass(frozen=True)
class Download:
    name: str
    rows: int
    # The file itself, or "" if it is too large to hold.
    url: str


@dataclass(frozen=True)
class Owner:
    """The student whose variant this is."""

    id: str
    name: str
    downloads: Sequence[Download]
    # What the sheet needs to save their answers as a file.
    hand_in: Mapping[str, object] | None = None


@dataclass(frozen=True)
class Handout:
    """All of a handout but its fonts, styles and scripts, which are most of its bytes."""

    title: str
    body: Markup
    description: str = ""
    # What answers are saved under in a browser.
    storage_key: str = ""
    # At the foot of each printed page.
    foot: str = ""

    def html(self, course: Course, templates: Templates, paper: str | None = None) -> str:
        foot = re.sub(r"[^\w ]", lambda sign: f"\\{ord(sign[0]):06x} ", self.foot[:_FOOT_LENGTH])
        page_rule = templates.render("handout/paper.css", paper=paper, foot=Markup(foot))
        with course.writing():
            return standalone_page(
                templates,
                title=self.title,
                body=self.body,
                language=course.settings.language,
                description=self.description,
                course_id=self.storage_key,
                extra_styles=f"{page_rule}\n{course_styles(course, templates)}",
            )


def handout_page(
    plan: Plan, templates: Templates, page: RenderedPage, site: RestOfSite, *, solutions: bool
) -> str:
    """The copy of a lesson that a site offers. The site has already reported its problems."""
    links = HandoutLinks(plan.course, plan.references, site, {page.path: ""}, Problems())
    handout = compose([Included(page, links, lambda: plan)], templates, solutions=solutions)
    return handout.html(plan.course, templates)


def compose(
    lessons: Sequence[Included],
    templates: Templates,
    *,
    solutions: bool,
    owner: Owner | None = None,
) -> Handout:
    course, pages = lessons[0].links.course, [lesson.page for lesson in lessons]
    body = templates.render(
        "handout/sheet.html",
        course=course.settings.title,
        footer=course.settings.footer,
        credits=list(dict.fromkeys(credit for page in pages for credit in page.credits)),
        lessons=[_lesson(lesson, templates) for lesson in lessons],
        points=sum(page.points for page in pages),
        solutions=solutions,
        ahead=course.calendar.ahead,
        owner=owner,
    )
    title = listing((page.title for page in pages), most=2)
    whose = [owner.name, owner.id] if owner else []
    copy = ["Solutions"] * solutions
    return Handout(
        title=" · ".join(filter(None, [title, *whose, *copy])),
        body=body,
        description=pages[0].description if len(pages) == 1 else "",
        # Downloads often share a name, and files from disk share a browser's storage.
        storage_key=digest(course.id, pages[0].path, owner.id if owner else "")[:12],
        foot=" · ".join(filter(None, [*copy, *whose, title])),
    )


def _lesson(lesson: Included, templates: Templates) -> dict[str, object]:
    page, links = lesson.page, lesson.links
    links.warn_of_network(page)
    return {
        "id": links.inside[page.path],
        "number": links.references.chapters.get(page.path),
        "label": links.references.labels.get(page.path, ""),
        "byline": page.byline,
        "points": page.points,
        "title": Markup(page.title_html),
        "goals": [links.resolve(goal, page) for goal in page.goals],
        "body": links.resolve(page.body, page, partial(_course_list, lesson, templates)),
    }


def _course_list(lesson: Included, templates: Templates, kind: str) -> Markup:
    """What fills a `glossary`, `contents` or `datasets` block."""
    plan, page = lesson.plan(), lesson.page
    if kind == "contents":
        return templates.render("handout/contents.html", entries=plan.entries.values())
    if kind == "datasets":
        return templates.render("handout/datasets.html", datasets=plan.datasets)
    # These definitions are the site's, so their links name the site's ids and not this file's.
    links = replace(lesson.links, references=plan.references, inside={})
    defined_here = {definition.id for definition in page.definitions}
    terms = [
        (
            "" if (id := page.anchors[term.id].element_id) in defined_here else id,
            Markup(term.definition.term_html),
            links.resolve(term.definition.html, term.page),
        )
        for term in plan.terms
    ]
    return templates.render("handout/glossary.html", terms=terms)
