"""`sitegen.report`."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from sitegen.api.diagnose import Diagnosis
from sitegen.publish.audiences import refuse_if_published
from sitegen.publish.report import (
    default_output,
    diagnose_file,
    is_untouched_report,
    read_request,
    report_page,
)
from sitegen.publish.report_rows import check_rows_file, rows_csv
from sitegen.settings.schema import Options, validate
from sitegen.storage.output_file import OutputFile, check_output_file, write_files

_HTML, _CSV = (".html", ".htm"), (".csv",)


class _Files(Options):
    file: Path
    output: Path | None
    html: bool
    rows: Path | None


@dataclass(frozen=True, eq=False, repr=False)
class Report(Diagnosis):
    """A diagnosis, and the page that was written from it. `warnings` tell of files set aside."""

    path: Path | None = None
    warnings: tuple[str, ...] = ()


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
            check_output_file(target, suffixes=suffixes, inputs=[path])
            # Unlike a site's own reports, it has not been checked for withheld answers.
            refuse_if_published(target)
    if rows is not None:
        check_rows_file(rows)

    found, title = diagnose_file(path, request)
    result = Report(found.model, found.questions, found.source, page)
    files = []
    if page:
        content = report_page(result, title)
        files.append(OutputFile(page, content, _HTML, is_sealed=is_untouched_report(page)))
    if rows is not None:
        files.append(OutputFile(rows, rows_csv(result.model), _CSV))
    moved = write_files(files, inputs=[path], home=files[0].path.parent.resolve()) if files else ()
    return replace(result, warnings=tuple(map(str, moved)))
