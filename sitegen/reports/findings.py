"""A list of questions, each with a short answer and a sentence."""

from collections.abc import Iterable
from typing import NamedTuple

from markupsafe import Markup

from sitegen.reports.section import Cell, SectionContext

_WORDS = {
    "found": "Found",
    "not_found": "Not found",
    "cannot_tell": "Cannot tell",
    "allowed_for": "Allowed for",
    "safe": "Safe",
    "with_care": "With care",
    "unsafe": "Not safe",
}
_TONES = {
    "not_found": "good",
    "allowed_for": "good",
    "safe": "good",
    "found": "bad",
    "unsafe": "bad",
}


class Finding(NamedTuple):
    title: str
    status: str
    message: str

    @property
    def answer(self) -> Cell:
        return status_cell(self.status)


def status_cell(status: str) -> Cell:
    return Cell(_WORDS[status], tone=_TONES.get(status, "caution"))


def render_findings(findings: Iterable[Finding], context: SectionContext) -> Markup:
    return context.render("findings", findings=list(findings))
