"""`sitegen.report`."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from sitegen.api.diagnose import Diagnosis
from sitegen.api.tables import Table, given_table
from sitegen.publish.audiences import refuse_if_published
from sitegen.publish.report import (
    default_output,
    diagnose_table,
    is_untouched_report,
    read_request,
    report_page,
)
from sitegen.publish.report_rows import check_rows_file, rows_csv
from sitegen.settings.schema import Options, validate
from sitegen.storage.output_file import OutputFile, check_output_file, write_files

_HTML, _CSV = (".html", ".htm"), (".csv",)


class _Files(Options):
    output: Path | None
    html: bool
    rows: Path | None


@dataclass(frozen=True, eq=False, repr=False)
class Report(Diagnosis):
    """A diagnosis, and the page that was written from it. `warnings` tell of files set aside."""

    path: Path | None = None
    warnings: tuple[str, ...] = ()


def report(
    file: Table,
    output: str | os.PathLike[str] | None = None,
    *,
    html: bool = True,
    rows: str | os.PathLike[str] | None = None,
    **options: object,
) -> Report:
    """Diagnose a table's fit and write its report, as `sitegen report` does.

    `file` may be a DataFrame. `options` are the command's, such as `model="y ~ x + g"`.
    With `html=False`, a page is written only if `output` is given. `rows` names a CSV to write.
    """
    given = validate(_Files, {"output": output, "html": html, "rows": rows})
    table, rows, request = given_table(file), given.rows, read_request(options)
    inputs = [table] if isinstance(table, Path) else []
    page = given.output or (default_output(*inputs or [Path("data")]) if given.html else None)
    for target, suffixes in ((page, _HTML), (rows, _CSV)):
        if target is not None:
            check_output_file(target, suffixes=suffixes, inputs=inputs)
            # Unlike a site's own reports, it has not been checked for withheld answers.
            refuse_if_published(target)
    if rows is not None:
        check_rows_file(rows)

    found, title = diagnose_table(table, request)
    result = Report(found.model, found.questions, found.source, page)
    files = []
    if page:
        content = report_page(result, title)
        files.append(OutputFile(page, content, _HTML, is_sealed=is_untouched_report(page)))
    if rows is not None:
        files.append(OutputFile(rows, rows_csv(result.model), _CSV))
    moved = write_files(files, inputs=inputs, home=files[0].path.parent.resolve()) if files else ()
    return replace(result, warnings=tuple(map(str, moved)))
