"""Warn where one page, or a dataset's report, gives away another page's withheld answer."""

from collections.abc import Collection, Iterator

from sitegen.exercises.leaks import Secret, numerals_in
from sitegen.lessons.rendered import RenderedPage
from sitegen.problems import Place, Problem


def leaks_between_pages(
    pages: Collection[RenderedPage], reported: Collection[tuple[str, ...]]
) -> Iterator[Problem]:
    """`reported` holds each report's subject."""
    by_dataset: dict[str, dict[str, tuple[str, str]]] = {}

    def numerals_about(dataset: str) -> dict[str, tuple[str, str]]:
        if dataset not in by_dataset:
            by_dataset[dataset] = {
                form: (page.file, words)
                for page in pages
                if dataset in page.datasets
                for form, words in numerals_in(_text_of(page)).items()
            }
        return by_dataset[dataset]

    for page in pages:
        for secret in map(Secret.from_json, page.withheld_keys):
            place = Place(page.file, secret.line)
            # A report has the line, every residual, and the fit without each flagged row.
            for dataset, *_ in (fit for fit in secret.fits if fit in reported):
                message = (
                    f'the published report on dataset "{dataset}" gives away {secret.name}. '
                    "Take out its [report] table, or ask about other columns or a sample of rows."
                )
                yield Problem(message, place, warning=True)
            shown = (numerals_about(d).get(f) for d in secret.datasets for f in secret.telling(3))
            for file, words in [s for s in shown if s and s[0] != page.file][:1]:
                yield Problem(f'{file} gives away {secret.name}, at "{words}".', place, True)


def _text_of(page: RenderedPage) -> str:
    return " ".join([page.opening_text, *(f"{s.title} {s.text}" for s in page.sections)])
