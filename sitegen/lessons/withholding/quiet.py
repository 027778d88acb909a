"""What a figure or a report section must leave out, so that it gives no withheld answer away."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence

import numpy as np
from markupsafe import Markup

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.identity import identity_of, subject_of
from sitegen.analysis.model import Model
from sitegen.exercises.leaks import Secret
from sitegen.lessons.plain_text import plain_text
from sitegen.lessons.withholding.statements import Statement
from sitegen.wording.numerals import Numeral, forms_in, numerals_in

_BETWEEN_TAGS = re.compile(r"(?<=>)[^<>]+")
_ENTITY = re.compile(r"(&#?\w+;)")
_TABLE_OF_VALUES = re.compile(r"<div [^<>]*aria-label=\"The figure's values\">.*?</table>", re.S)


def behind(secrets: Iterable[Secret], fits: Iterable[Model]) -> list[Secret]:
    """The secrets that are read from these very fits."""
    names = set(map(identity_of, fits))
    return [secret for secret in secrets if names.intersection(secret.fits)]


def within_reach(secrets: Iterable[Secret], fits: Iterable[Model]) -> list[Secret]:
    """Those that a reader could get by leaving rows out of these fits."""
    names = set(map(subject_of, fits))
    return [secret for secret in secrets if names.intersection(secret.subjects)]


def words_of(html: str) -> str:
    """Less a figure's table of values, among whose many numbers anything can be found."""
    return plain_text(_TABLE_OF_VALUES.sub(" ", html))


def values_of(html: str) -> str:
    return plain_text(" ".join(_TABLE_OF_VALUES.findall(html)))


def mentions(secrets: Iterable[Secret], text: str) -> bool:
    forms = set(forms_in(text))
    return any(forms.intersection(secret.telling(3)) for secret in secrets)


def masked(html: Markup, secrets: Sequence[Secret], fits: Sequence[Model]) -> Markup:
    """With "?" for each answer. Those of these very fits are hidden in any units and rounding."""
    own, givens = behind(secrets, fits), list(_givens(fits))

    def gives_away(numeral: Numeral, secret: Secret) -> bool:
        is_own = secret in own
        return _reads_as(secret, numeral, is_own) and not any(
            _shows(given, numeral) and _is_chance(secret, given, is_own) for given in givens
        )

    def hide(text: str) -> str:
        for numeral in reversed(numerals_in(text)):
            if any(gives_away(numeral, secret) for secret in secrets):
                text = f"{text[: numeral.start]}?{text[numeral.end :]}"
        return text

    return Markup(_in_text(html, hide))


def recorded_in(texts: Iterable[str], fits: Collection[Model]) -> Iterator[Statement]:
    """The numbers in these texts that are cells of these fits' data."""
    samples = [fit.sample for fit in fits if isinstance(fit, DataModel)]
    numerals = [numeral for text in texts for numeral in numerals_in(text)]
    values, found = np.array([n.value for n in numerals]), np.zeros(len(numerals), dtype=bool)
    for column in (column for sample in samples for column in (*sample.x, sample.y, sample.sizes)):
        found |= column is not None and np.isin(values, column)
    yield Statement(" ".join(n.text for n, is_cell in zip(numerals, found, strict=True) if is_cell))


def _in_text(html: str, change: Callable[[str], str]) -> str:
    def run(text: re.Match[str]) -> str:
        pieces = enumerate(_ENTITY.split(text[0]))
        return "".join(piece if index % 2 else change(piece) for index, piece in pieces)

    return _BETWEEN_TAGS.sub(run, html)


def _reads_as(secret: Secret, numeral: Numeral, is_own: bool) -> bool:
    if numeral.form in secret.telling(3):
        return True
    if secret.value is None:
        return is_own and any(_rounds_to(value, numeral) for value in secret.deciders)
    # An R² of 0.86 is not the 1 of "1 degree of freedom", unless 1 would be marked right.
    if len(numeral.text) == 1 and numeral.form not in secret.forms:
        return False
    return is_own and (_is_ratio if secret.is_ratio else _rounds_to)(secret.value, numeral)


def _givens(fits: Iterable[Model]) -> Iterator[float]:
    """What students work from. Hiding one for a chance likeness leaves a question unanswerable."""
    for fit in fits:
        if isinstance(fit, DataModel):
            numbers = (*fit.estimates, *fit.result.coefficients.se)
            yield from (abs(float(n)) for n in numbers if n and np.isfinite(n))


def _is_chance(secret: Secret, given: float, is_own: bool) -> bool:
    """Whether the answer only looks like this number. One from rounded numbers may be it."""
    is_from_data = secret.topics and not set(secret.topics).intersection(secret.fits)
    if not secret.value or secret.is_round or not is_from_data:
        return False
    size = abs(secret.value)
    shift = 10.0 ** round(np.log10(given / size))
    return not ((is_own and shift == 1) or np.isclose(size * shift, given, rtol=1e-9, atol=0))


def _shows(value: float, numeral: Numeral) -> bool:
    return abs(value - numeral.size) <= 0.501 * 10.0**-numeral.decimals


def _is_ratio(ratio: float, numeral: Numeral) -> bool:
    """Or its percentage change. No change of unit moves a ratio's point, and a bare 1 is not it."""
    shown, step = numeral.size, 10.0**-numeral.decimals
    size = 100 * abs(ratio - 1) if numeral.is_percent else ratio
    return numeral.text != "1" and abs(size - shown) <= 0.501 * step


def _rounds_to(value: float, numeral: Numeral) -> bool:
    shown, step = numeral.size, 10.0**-numeral.decimals
    if not value or not shown:
        return shown == value
    # "Per 100 days" only moves the point. One figure is too few to know a number by in that way.
    shift = 10.0 ** round(np.log10(shown / abs(value))) if shown >= 10 * step else 1.0
    return bool(abs(abs(value) * shift - shown) <= 0.501 * step)
