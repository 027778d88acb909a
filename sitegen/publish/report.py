"""From a table on disk to its diagnosis, and from that to a page."""

import itertools
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from sitegen.analysis.diagnosis.command import Source
from sitegen.analysis.diagnosis.request import ReportOptions, diagnose_dataset
from sitegen.analysis.diagnosis.result import Diagnosis
from sitegen.data.dataset import Dataset, load_dataset
from sitegen.data.file_names import table_name
from sitegen.data.info import ReadingSettings
from sitegen.problems import Place, SitegenError, located
from sitegen.settings.schema import validate
from sitegen.storage.cache import digest

# Far more than any report, so a larger file is someone else's.
_LARGEST_REPORT = 20_000_000


class Request(ReportOptions, ReadingSettings):
    """Everything that can be said about a report, apart from where it goes."""


def read_request(options: Mapping[str, object]) -> Request:
    return validate(Request, {k: v for k, v in options.items() if v is not None})


def read_table(path: Path, request: Request) -> Dataset:
    return load_dataset(path, shown_as=path.as_posix(), **_reading(request))


def _reading(request: Request) -> dict[str, Any]:
    return request.model_dump(exclude_unset=True, include={*ReadingSettings.model_fields})


def diagnose_table(table: Path | Dataset, request: Request) -> tuple[Diagnosis, str | None]:
    """The diagnosis and its title. A [report] table gives defaults unless a model is named."""
    reading = _reading(request)
    given = request.model_dump(exclude_unset=True, exclude={*reading})
    if isinstance(table, Dataset):
        if reading:
            raise SitegenError(f'"{min(reading)}" is for reading a file, and this is a DataFrame.')
        options = validate(ReportOptions, given)
        return diagnose_dataset(table, options, None), options.title
    path, dataset = table, read_table(table, request)
    if dataset.settings and dataset.info.report and not (request.x or request.y or request.model):
        with dataset.settings.locating("report"):
            defaults = validate(ReportOptions, dataset.info.report)
        given = defaults.model_dump(exclude_unset=True) | given
    way = _way_to(path)
    source = Source((way or path.name).encode(errors="replace").decode(), reading, not way)
    options = validate(ReportOptions, given)
    with located(Place(path.as_posix())):
        return diagnose_dataset(dataset, options, source), options.title


def _way_to(path: Path) -> str:
    """From the current folder. Nothing if that would spell out the author's disk or user name."""
    whole, here = path.parent.resolve() / path.name, Path().resolve()
    if not path.anchor and ".." not in path.parts:
        return path.as_posix()
    shared = next((folder for folder in whole.parents if here.is_relative_to(folder)), None)
    if shared is None or shared == shared.parent or shared in Path.home().parents:
        return ""
    return Path(os.path.relpath(whole, here)).as_posix()


def report_page(diagnosis: Diagnosis, title: str | None) -> bytes:
    from sitegen.reports.document import report_document

    page = report_document(diagnosis, title).encode(errors="replace")
    return page + _seal(page)


def default_output(path: Path) -> Path:
    """NAME-report.html here, numbered if that name belongs to anything but an untouched report."""
    for number in itertools.count(1):
        output = Path(f"{table_name(path)}-report{f'-{number}' if number > 1 else ''}.html")
        if not os.path.lexists(output) or is_untouched_report(output):
            break
    return output


def _seal(page: bytes) -> bytes:
    from sitegen.render.templates import built_in_templates

    return built_in_templates().render("reports/seal.html", digest=digest(page)).encode()


def is_untouched_report(path: Path) -> bool:
    with suppress(OSError):
        if path.is_file() and not path.is_symlink() and path.stat().st_size < _LARGEST_REPORT:
            content, size = path.read_bytes(), len(_seal(b""))
            return content[-size:] == _seal(content[:-size])
    return False
