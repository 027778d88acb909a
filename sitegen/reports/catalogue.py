"""The sections that a lesson can ask for by name. Each is imported when it is first used."""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Literal

from markupsafe import Markup
from pydantic import Field

from sitegen.analysis.diagnosis.questions import Line, Points, Questions
from sitegen.problems import SitegenError, closest
from sitegen.reports.section import SectionContext
from sitegen.settings.schema import OneOrMore, Options, validate

if TYPE_CHECKING:
    from sitegen.analysis.model import Model


class SectionOptions(Options):
    """Every option but `fit` is a keyword of the section's `render`."""

    fit: str


class _Verdicts(SectionOptions):
    only: OneOrMore[Literal["curvature", "unequal_spread", "outliers", "influence"]] = ()


class _SpreadTable(SectionOptions):
    slices: int = Field(4, ge=2, le=30)


class _WithAndWithout(SectionOptions):
    rows: OneOrMore[str] = Field((), max_length=30)


class _Performers(SectionOptions):
    count: int | None = Field(None, ge=1, le=100)


class _Predictions(SectionOptions):
    at: Points


class _ClaimedLine(SectionOptions):
    line: Line


class _Report(SectionOptions, Questions):
    pass


SECTIONS: Mapping[str, type[SectionOptions]] = {
    "summary": SectionOptions,
    "verdicts": _Verdicts,
    "safe-uses": SectionOptions,
    "identities": SectionOptions,
    "shares": SectionOptions,
    "spread-table": _SpreadTable,
    "with-and-without": _WithAndWithout,
    "coefficients": SectionOptions,
    "performers": _Performers,
    "remedies": SectionOptions,
    "groups": SectionOptions,
    "inflation": SectionOptions,
    "tests": SectionOptions,
    "predictions": _Predictions,
    "claimed-line": _ClaimedLine,
    "left-out": SectionOptions,
    "report": _Report,
}


@dataclass(frozen=True)
class SectionRequest:
    name: str
    options: SectionOptions

    @property
    def fit(self) -> str:
        return self.options.fit


def prepare_section(name: str, options: Mapping[str, object]) -> SectionRequest:
    """Check the options, and nothing else: no data is read."""
    if name not in SECTIONS:
        raise SitegenError(f'the report has no section "{name}".' + closest(name, SECTIONS))
    return SectionRequest(name, validate(SECTIONS[name], options))


def render_section(request: SectionRequest, model: Model, context: SectionContext) -> Markup:
    module = import_module(f"sitegen.reports.sections.{request.name.replace('-', '_')}")
    subject: object = model
    # The summary is the one section that needs no rows.
    if request.name != "summary":
        from sitegen.analysis.diagnosis.result import Diagnosis

        subject = Diagnosis(model.with_rows())
    given = {name: value for name, value in request.options if name != "fit"}
    html: Markup = module.render(subject, context, **given)
    return html
