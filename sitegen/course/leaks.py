"""Where a dataset's published report gives a withheld answer away."""

from collections.abc import Collection, Iterable, Iterator

from sitegen.course.dataset_sheet import DatasetSheet
from sitegen.exercises.leaks import Secret, about
from sitegen.problems import Problem


def leaks_in_reports(
    sheets: Iterable[DatasetSheet], secrets: Collection[Secret]
) -> Iterator[Problem]:
    for sheet in sheets:
        if (report := sheet.report) is None:
            continue
        for secret in about(secrets, [sheet.name]):
            # A report has the line, every residual, and the fit without each flagged row.
            is_its_fit = not set(report.subject).isdisjoint((*secret.subjects, *secret.fits))
            if is_its_fit or (not secret.is_round and any(map(secret.equals, report.numbers))):
                yield secret.given_away(
                    f'the published report on dataset "{sheet.name}"',
                    "Take out its [report] table, ask about other columns or a sample of rows",
                )
