"""The sections that a lesson can ask for by name. Each is imported when it is first used."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any, Literal

from markupsafe import Markup
from pydantic import Field

from sitegen.analysis.diagnosis.questions import Line, Points, Questions
from sitegen.figures.options import TitledFits
from sitegen.problems import SitegenError, closest
from sitegen.reports.section import SectionContext
from sitegen.settings.schema import OneOrMore, Options, validate

if TYPE_CHECKING:
    from sitegen.analysis.model import Model


class SectionOptions(Options):
    """Every option but `fit` is a keyword of the section's `render`."""

    fit: str

    def fit_names(self) -> tuple[str, ...]:
        return (self.fit,)


class _Coefficients(SectionOptions):
    columns: OneOrMore[
        Literal["estimate", "se", "se_robust", "t", "z", "p", "interval", "ratio", "ratio_interval"]
    ] = ()
    level: float = Field(0.95, gt=0, lt=1)
    decimals: int | None = Field(None, ge=0, le=15)
    hide: OneOrMore[str] = ()


class _Anova(SectionOptions):
    tests: Literal["in-order", "given-others"] = "in-order"
    figures: int = Field(4, ge=2, le=12)
    hide: OneOrMore[str] = ()


class _Models(Options):
    fits: TitledFits = Field(min_length=2, max_length=8)
    decimals: int | None = Field(None, ge=0, le=15)

    def fit_names(self) -> tuple[str, ...]:
        return tuple(self.fits)


class _Verdicts(SectionOptions):
    only: OneOrMore[
        Literal[
            "curvature",
            "unequal_spread",
            "outliers",
            "influence",
            "outcome",
            "dependence",
            "interaction",
            "omitted_column",
            "separation",
            "few_events",
            "overdispersion",
            "excess_zeros",
        ]
    ] = ()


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


SECTIONS: Mapping[str, type[SectionOptions | _Models]] = {
    "summary": SectionOptions,
    "verdicts": _Verdicts,
    "safe-uses": SectionOptions,
    "effects": SectionOptions,
    "identities": SectionOptions,
    "shares": SectionOptions,
    "spread-table": _SpreadTable,
    "with-and-without": _WithAndWithout,
    "coefficients": _Coefficients,
    "anova": _Anova,
    "models": _Models,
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
    options: SectionOptions | _Models

    @property
    def fits(self) -> tuple[str, ...]:
        return self.options.fit_names()


def prepare_section(name: str, options: Mapping[str, object]) -> SectionRequest:
    """Check the options, and nothing else: no data is read."""
    if name not in SECTIONS:
        raise SitegenError(f'the report has no section "{name}".' + closest(name, SECTIONS))
    schema: Any = SECTIONS[name]
    return SectionRequest(name, validate(schema, options))


def hidden_cells(request: SectionRequest, model: Model) -> dict[str, tuple[str, ...]]:
    """What students are to fill in, by heading, for a teacher's key."""
    given = {name: value for name, value in request.options if name != "fit"}
    if not given.get("hide"):
        return {}
    table = _module(request).table(model.with_rows(), True, **given)
    columns = zip(table.headings, zip(*table.rows, strict=True), strict=True)
    found = {
        heading: tuple(str(cell) for cell in cells if getattr(cell, "tone", "") == "to-fill")
        for heading, cells in columns
    }
    return {heading: answers for heading, answers in found.items() if answers}


def _module(request: SectionRequest) -> ModuleType:
    return import_module(f"sitegen.reports.sections.{request.name.replace('-', '_')}")


def render_section(
    request: SectionRequest, models: Sequence[Model], context: SectionContext
) -> Markup:
    subject: object = models[0]
    if isinstance(request.options, _Models):
        titles = (title or name.replace("_", " ") for name, title in request.options.fits.items())
        subject = {title: m.with_rows() for title, m in zip(titles, models, strict=True)}
    # The summary is the one section that needs no rows.
    elif request.name != "summary":
        from sitegen.analysis.diagnosis.result import Diagnosis

        subject = Diagnosis(models[0].with_rows())
    given = {name: value for name, value in request.options if name not in ("fit", "fits")}
    html: Markup = _module(request).render(subject, context, **given)
    return html
