"""The search index: what students can read on the pages, by section."""

import re
from collections.abc import Callable, Iterator
from itertools import batched
from typing import NamedTuple
from urllib.parse import quote

from sitegen.course.navigation import page_name
from sitegen.lessons.plain_text import readable_text
from sitegen.lessons.rendered import RenderedPage
from sitegen.publish.site.other_names import USUAL_NAMES
from sitegen.publish.site.plan import Plan, dataset_name, report_name

_HEADING = re.compile(r'<h[2-6](?: id="([^"]*)")?[^<>]*>(.*?)</h[2-6]>', re.S)
# Numbers, commands and what stands round a chart would only bury a report's words.
_NOT_PROSE = re.compile(
    r'<(details|ul|td|p) class="(?:chart-|live-|number|report-jumps)[^<>]*>.*?</\1>'
    r"|<pre\b.*?</pre>",
    re.S,
)


class Passage(NamedTuple):
    kind: str
    url: str
    title: str
    # Where it is, shown under its title.
    within: str
    text: str


def passages(plan: Plan, words: Callable[[str, RenderedPage], str]) -> Iterator[Passage]:
    for term in plan.terms:
        url = _url(plan.holders["glossary"], term.id)
        text = words(term.definition.text, term.page)
        yield Passage("term", url, term.definition.term, "Glossary", text)
    for path, page in plan.pages.items():
        name = page_name(path)
        opening = f"{page.description} {words(page.opening_text, page)}".strip()
        yield Passage("page", _url(name), page.title, plan.labels.get(path, ""), opening)
        for section in page.sections:
            text = words(section.text, page)
            yield Passage("section", _url(name, section.id), section.title, page.title, text)
    in_reports: dict[str, Passage] = {}
    for sheet in plan.datasets:
        labels = ", ".join(label for _, label, _ in sheet.columns)
        text = " ".join(filter(None, (sheet.description, labels, sheet.source)))
        yield Passage("data", _url(dataset_name(sheet)), sheet.title, f"Dataset {sheet.name}", text)
        if report := sheet.report:
            url = _url(report_name(sheet))
            yield Passage("data", url, report.title, "Diagnostic report", report.description)
            for part in _report_sections(report.body, report_name(sheet), sheet.title):
                # What every report says in the same words is one result.
                in_reports.setdefault(part.text, part)
    yield from in_reports.values()


def names_alike(plan: Plan) -> list[tuple[str, ...]]:
    """Groups of names, any of which finds the rest."""
    definitions = (term.definition for term in plan.terms)
    own = [(each.term, *each.other_names) for each in definitions if each.other_names]
    return [*own, *USUAL_NAMES]


def _report_sections(body: str, name: str, dataset: str) -> Iterator[Passage]:
    """A heading with no id of its own leads to the one that it is under."""
    pieces, element = _HEADING.split(_NOT_PROSE.sub(" ", body))[1:], ""
    for id, heading, html in batched(pieces, 3, strict=True):
        element = id or element
        if text := readable_text(html):
            title = readable_text(heading)
            yield Passage("report", _url(name, element), title, f"Report: {dataset}", text)


def _url(name: str, element: str = "") -> str:
    return quote(name) + (f"#{quote(element)}" if element else "")
