"""Warn where the rest of a page gives a withheld answer away."""

import math
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.model import Model
from sitegen.exercises.keys import NumberKey
from sitegen.exercises.leaks import Secret, numerals_in, subject_of
from sitegen.exercises.precision import decimals_for
from sitegen.wording import numbers

if TYPE_CHECKING:
    from sitegen.lessons.exercise.elements import Exercise, Field, Part
    from sitegen.lessons.renderer import Renderer

# These are the data itself, which a question has to show.
_GIVEN = ("x", "y", "original_x", "original_y", "min", "max")


def watch(exercise: Exercise, page: Renderer) -> None:
    for part in exercise.parts:
        for field in part.fields:
            secret = _secret(part, field)
            page.withheld_keys.append(secret.to_json())
            page.when_rendered(partial(_check, secret, part, field, page))


def _check(secret: Secret, part: Part, field: Field, page: Renderer, text: str) -> None:
    def warn(message: str) -> None:
        page.problems.warn(message, part.place)

    shown = numerals_in(text)
    if words := next((shown[form] for form in secret.telling(2) if form in shown), None):
        warn(f'this page gives away {secret.name}, at "{words}".')
    for model, place in page.revealed:
        if any(_is_same_fit(model, own) for own in _fits(field)):
            warn(
                f"the block on line {place.line} describes the fit behind {secret.name}, and may "
                'give it away. Move it into a solution, or give a figure "reveal: false".'
            )
    for model, place in page.refitted:
        same_data = isinstance(model, DataModel) and subject_of(model) in secret.fits
        if same_data or any(_is_same_fit(model, own) for own in _fits(field)):
            warn(
                f"the live figure on line {place.line} works out the fit behind {secret.name}, and "
                "may give it away. Move it into a solution, or use a still figure."
            )
    for other in _open_parts(page):
        if any(_is_same_number(field, open_field) for open_field in other.fields):
            warn(f"the question on line {other.place.line} marks itself, and holds {secret.name}.")


def _secret(part: Part, field: Field) -> Secret:
    name = "the withheld answer" + (f" to part {part.letter}" if part.letter else "")
    fits = [fit for fit in _fits(field) if isinstance(fit, DataModel) and fit.origin == "data"]
    return Secret(
        part.place.line,
        name,
        tuple(_forms(field.key)) if isinstance(field.key, NumberKey) else (),
        tuple(dict.fromkeys(subject_of(fit) for fit in fits if _has_every_row(fit))),
        tuple(dict.fromkeys(fit.sample.dataset.name for fit in fits)),
    )


def _forms(key: NumberKey) -> Iterator[str]:
    """Roundings of the key that would be marked right, or that have three figures or more."""
    first = max(0, decimals_for(key.value, 1))
    for decimals in range(first, first + 9):
        if decimals >= decimals_for(key.value, 3) or key.accepts(
            numbers.rounded(key.value, decimals)
        ):
            size = abs(key.value)
            yield numbers.fixed(size, decimals).replace(",", "")
            if 1 in key.percent_scales:
                yield numbers.fixed(size, decimals).replace(",", "") + "%"
            if 100 in key.plain_scales:
                yield numbers.fixed(size / 100, decimals + 2)
            elif 0.01 in key.percent_scales:
                yield numbers.fixed(100 * size, max(0, decimals - 2)) + "%"


def _fits(field: Field) -> Iterator[Model]:
    return (read.model for read in field.reads if read.model and read.role not in _GIVEN)


def _has_every_row(fit: DataModel) -> bool:
    sample = fit.sample
    return sample.n + sample.dropped.count + sample.excluded.count >= sample.dataset.n_rows


def _is_same_fit(one: Model, other: Model) -> bool:
    return one is other or list(one.estimates) == list(other.estimates)


def _open_parts(page: Renderer) -> Iterator[Part]:
    for exercise in page.page.exercises:
        yield from (part for part in getattr(exercise, "parts", ()) if not part.withheld)


def _is_same_number(one: Field, other: Field) -> bool:
    if not (isinstance(one.key, NumberKey) and isinstance(other.key, NumberKey) and one.reads):
        return False
    return math.isclose(abs(one.key.value), abs(other.key.value), rel_tol=1e-9)
