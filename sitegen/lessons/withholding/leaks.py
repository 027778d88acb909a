"""Where a finished page gives a withheld answer away."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from sitegen.exercises.leaks import Secret, figures_in
from sitegen.lessons.withholding.statements import Statement
from sitegen.problems import Problem
from sitegen.wording.numerals import forms_in, readings_in

_CONTEXT = 30


@dataclass(frozen=True)
class Leak:
    secret: Secret
    problem: Problem
    # False if the digits match and nothing more is known, as happens in one variant of many.
    is_certain: bool


def leaks_in(
    file: str, text: str, statements: Sequence[Statement], secrets: Iterable[Secret]
) -> Iterator[Leak]:
    """`text` is all of the page's words, and `statements` are those that the build wrote."""
    typed = Counter(forms_in(text))
    typed -= Counter(form for s in statements if s.is_direct for form in forms_in(s.text))
    for secret in secrets:
        is_own = secret.file == file
        if source := next((s.source for s in statements if _states(s, secret)), None):
            by = source if is_own else f"{source} of {file}"
            yield Leak(secret, secret.given_away(by, "Move it into a solution"), is_certain=True)
        elif form := next((f for f in secret.telling(2 if is_own else 3) if f in typed), None):
            by = f'{"this page" if is_own else file}, at "{_words_round(form, text)}",'
            yield Leak(secret, secret.given_away(by, "Take that number out"), is_certain=False)


def _states(statement: Statement, secret: Secret) -> bool:
    if secret.is_round and not set(secret.readings).intersection(statement.readings):
        return False
    if not any(map(secret.equals, statement.numbers)):
        return False
    # A very large or small number is written with a power of ten, and so is none of the forms.
    digits = {_digits(form) for form in secret.forms if figures_in(form) >= 3}
    return any(f in secret.forms or _digits(f) in digits for f in forms_in(statement.text))


def _digits(form: str) -> str:
    return form.rstrip("%").replace(".", "").strip("0")


def _words_round(form: str, text: str) -> str:
    """A log may be public, so every digit is masked."""
    found = next(numeral for numeral in readings_in(text) if numeral.form == form)
    before = text[max(0, found.start - _CONTEXT) : found.start]
    return re.sub("[0-9]", "#", f"…{before}###{text[found.end : found.end + _CONTEXT]}…")
