"""The search index: what students can read on the pages, by section."""

import re
from collections.abc import Iterator
from itertools import batched
from typing import NamedTuple
from urllib.parse import quote

from sitegen.course.navigation import page_name
from sitegen.lessons.plain_text import readable_text
from sitegen.publish.site.other_names import USUAL_NAMES
from sitegen.publish.site.plan import Plan, dataset_name, report_name

_HEADING = re.compile(r'<h[2-6](?: id="([^"]*)")?[^<>]*>(.*?)</h[2-6]>', re.S)
# Numbers, commands and what stands round a chart would only bury a report's words.
_NOT_PROSE = re.compile(
    r'<(details|ul|td|p) class="(?:chart-|number|report-jumps)[^<>]*>.*?</\1>|<pre\b.*?</pre>', re.S
)


class Passage(NamedTuple):
    kind: str
    url: str
    title: str
    # Where it is, shown under its title.
    within: str
    text: str


def passages(plan: Plan) -> Iterator[Passage]:
    for term in plan.terms:
        url = _url(plan.holders["glossary"], term.id)
        yield Passage("term", url, term.definition.term, "Glossary", term.definition.text)
    for path, page in plan.pages.items():
        name = page_name(path)
        opening = f"{page.description} {page.opening_text}".strip()
        yield Passage("page", _url(name), page.title, plan.labels.get(path, ""), opening)
        for section in page.sections:
            yield Passage(
                "section", _url(name, section.id), section.title, page.title, section.text
            )
    for sheet in plan.datasets:
        labels = ", ".join(label for _, label, _ in sheet.columns)
        text = " ".join(filter(None, (sheet.description, labels, sheet.source)))
        yield Passage("data", _url(dataset_name(sheet)), sheet.title, f"Dataset {sheet.name}", text)
        if report := sheet.report:
            url = _url(report_name(sheet))
            yield Passage("data", url, report.title, "Diagnostic report", report.description)
            yield from _report_sections(report.body, report_name(sheet), sheet.title)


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
