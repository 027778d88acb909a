"""`sitegen.report`."""

import os
from dataclasses import dataclass
from pathlib import Path

from sitegen.api.diagnose import Diagnosis
from sitegen.publish.report import default_output, diagnose_file, read_request, report_page
from sitegen.settings.schema import Options, validate
from sitegen.storage.output_file import check_output_file, write_file

_HTML, _CSV = (".html", ".htm"), (".csv",)


class _Files(Options):
    file: Path
    output: Path | None
    html: bool
    rows: Path | None


@dataclass(frozen=True, eq=False, repr=False)
class Report(Diagnosis):
    """A diagnosis, and the page that was written from it."""

    path: Path | None = None


def report(
    file: str | os.PathLike[str],
    output: str | os.PathLike[str] | None = None,
    *,
    html: bool = True,
    rows: str | os.PathLike[str] | None = None,
    **options: object,
) -> Report:
    """Diagnose a table's fit and write its report, as `sitegen report` does.

    `options` are the command's, such as `x="gestation"`, `log="both"` or `intercept=False`.
    With `html=False`, a page is written only if `output` is given. `rows` names a CSV to write.
    """
    given = validate(_Files, {"file": file, "output": output, "html": html, "rows": rows})
    path, rows, request = given.file, given.rows, read_request(options)
    page = given.output or (default_output(path) if given.html else None)
    for target, suffixes in ((page, _HTML), (rows, _CSV)):
        if target is not None:
            check_output_file(Path(target), suffixes=suffixes, inputs=[path])

    found, title = diagnose_file(path, request)
    result = Report(found.model, found.questions, found.source, page)
    content = report_page(result, title) if page else b""
    if rows is not None:
        from sitegen.publish.report_rows import rows_csv

        write_file(Path(rows), rows_csv(result.model), suffixes=_CSV, inputs=[path])
    if page:
        write_file(page, content, suffixes=_HTML, inputs=[path])
    return result
