"""The search index: what students can read on the pages, by section."""

from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import quote

from sitegen.course.navigation import page_name
from sitegen.publish.site.plan import Plan, dataset_name, report_name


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


def _url(name: str, element: str = "") -> str:
    return quote(name) + (f"#{quote(element)}" if element else "")
