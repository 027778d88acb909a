"""What a site may say about a dataset: what its NAME.toml describes, and never its cells."""

from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING, Any

from sitegen.problems import Problems
from sitegen.storage.cache import Cache
from sitegen.wording.numbers import defined

if TYPE_CHECKING:
    from sitegen.data.dataset import Dataset
    from sitegen.render.templates import Templates


@dataclass(frozen=True)
class Report:
    title: str
    description: str
    body: str
    # The level, id and text of each.
    headings: tuple[tuple[int, str, str], ...]
    # The names of its fit, and its headline numbers, for noticing that it gives an answer away.
    subject: tuple[str, ...]
    numbers: tuple[float, ...]


@dataclass(frozen=True)
class DatasetSheet:
    name: str
    title: str
    description: str = ""
    source: str = ""
    licence: str = ""
    rows: int | None = None
    # The name, label and unit of each.
    columns: tuple[tuple[str, str, str], ...] = ()
    # The name that the table is offered under, if it is.
    download: str = ""
    report: Report | None = None

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> DatasetSheet:
        if report := data["report"]:
            report = replace(Report(**report), headings=tuple(map(tuple, report["headings"])))
        return replace(cls(**data), columns=tuple(map(tuple, data["columns"])), report=report)


def describe(
    name: str,
    dataset: Dataset,
    templates: Templates,
    cache: Cache,
    problems: Problems,
    sample_sd: bool,
) -> DatasetSheet | None:
    """None if NAME.toml only says how to read the file, which is no wish to publish it."""
    info, report = dataset.info, None
    if info.report is not None:
        with problems.catching():
            report = _report(dataset, templates, cache, sample_sd, problems)
    # Saying that a column is a category, or deriving one, is also only a way to read the file.
    named = [c for c in info.columns.values() if c.label or c.unit or not c.model_fields_set]
    told = (info.title, info.description, info.source, info.licence, named, info.download)
    if not any(told) and report is None:
        return None
    described = ((dataset.resolve(column), dataset.about(column)) for column in info.columns)
    return DatasetSheet(
        name=name,
        title=info.title or name,
        description=info.description or "",
        source=info.source or "",
        licence=info.licence or "",
        rows=dataset.n_rows,
        columns=tuple((column, about.label, about.unit) for column, about in described),
        download=f"{name}.csv" if info.download else "",
        report=report,
    )


def _report(
    dataset: Dataset, templates: Templates, cache: Cache, sample_sd: bool, problems: Problems
) -> Report:
    from sitegen.analysis.identity import identity_of, subject_of
    from sitegen.reports.section import SectionContext
    from sitegen.reports.whole import dataset_report

    context = SectionContext(templates=templates, cache=cache, id="report", level=2)
    page = dataset_report(dataset, context, sample_sd)
    fit = page.model
    for message in fit.checks.for_the_teacher():
        problems.warn(message, dataset.settings.place_of("report") if dataset.settings else None)
    numbers: list[float | None] = [*fit.estimates, fit.rms_error, fit.r_squared]
    numbers.append(fit.r if fit.is_straight else None)
    numbers += [fit.deviance, *(coefficient.ratio for coefficient in fit.coefficients)]
    numbers += [number for v in (*fit.predictors, fit.y) for number in v.moments]
    return Report(
        page.title,
        page.description,
        str(page.body),
        page.headings,
        (identity_of(fit), subject_of(fit)),
        tuple(float(number) for number in numbers if defined(number) and number),
    )
