"""The withheld answers of a page."""

from collections.abc import Iterable, Iterator

from sitegen.analysis.identity import identity_of, reading_of, subject_of, topic_of
from sitegen.exercises.keys import NumberKey
from sitegen.exercises.leaks import Secret
from sitegen.exercises.precision import decimals_for
from sitegen.lessons.exercise.elements import Exercise, Field, Part
from sitegen.lessons.page import Page
from sitegen.lessons.withholding.statements import is_recorded
from sitegen.wording import numbers


def secrets_of(page: Page) -> list[Secret]:
    fields = (
        (part, field)
        for exercise in page.exercises
        if isinstance(exercise, Exercise) and exercise.withheld and not exercise.given_away
        for part in exercise.parts
        for field in part.fields
    )
    return [_secret(part, field, index) for index, (part, field) in enumerate(fields)]


def _secret(part: Part, field: Field, index: int) -> Secret:
    key = field.key if isinstance(field.key, NumberKey) else None
    reads = [read for read in field.reads if not is_recorded(read)]
    fits = [read.model for read in reads if read.model]
    is_verdict = any(read.role == "verdict" for read in reads)
    return Secret(
        file=part.place.file,
        line=part.place.line,
        name="the withheld answer" + (f" to part {part.letter}" if part.letter else ""),
        index=index,
        value=float(key.value) if key else None,
        forms=_distinct(_forms(key)) if key else (),
        deciders=() if key or is_verdict else tuple(map(float, reads)),
        readings=_distinct(reading_of(read) for read in reads if read.model),
        fits=_distinct(map(identity_of, fits)),
        subjects=_distinct(map(subject_of, fits)),
        topics=_distinct(topic_of(read.model) for read in field.reads if read.model),
        is_ratio=key is not None and key.is_ratio,
    )


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))


def _forms(key: NumberKey) -> Iterator[str]:
    """Roundings of the key that would be marked right, or that have three figures or more."""
    # The key may be what the solution reaches from rounded numbers.
    yield numbers.plain(abs(key.answer), key.decimals)
    if key.is_ratio:
        change = 100 * abs(key.value - 1)
        for figures in range(2, 7):
            yield (numbers.plain(change, max(0, decimals_for(change, figures))) + "%")
    first = max(0, decimals_for(key.value, 1))
    for decimals in range(first, first + 9):
        if decimals >= decimals_for(key.value, 3) or key.accepts(
            numbers.rounded(key.value, decimals)
        ):
            size = abs(key.value)
            yield numbers.plain(size, decimals)
            if 1 in key.percent_scales:
                yield numbers.plain(size, decimals) + "%"
            if 100 in key.plain_scales:
                yield numbers.plain(size / 100, decimals + 2)
            elif 0.01 in key.percent_scales:
                yield numbers.plain(100 * size, max(0, decimals - 2)) + "%"
