"""Why a claim under `expect` is false: the value on each side of it."""

import re
from collections.abc import Iterator
from contextlib import suppress

from sitegen.expressions.display import as_text
from sitegen.expressions.scope import Scope
from sitegen.expressions.syntax import names_in
from sitegen.problems import SitegenError
from sitegen.wording.numbers import as_shown, show
from sitegen.wording.words import listing

_TOKEN = re.compile(
    r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[(\[{]|[)\]}]"""
    r"|(?P<joint>[<>=!]=|[<>]|(?<![\w.])(?:and|or|not|in)(?!\w))"
)


def explain_failure(claim: str, scope: Scope) -> str:
    values = {}
    for side in _sides(claim):
        # A side that `and` skipped may have no value.
        with suppress(SitegenError):
            if names_in(side):
                values[side] = scope.evaluate(side)
    numbers = {value for value in values.values() if isinstance(value, float)}
    figures = next(
        (n for n in range(4, 15) if len({as_shown(v, n) for v in numbers}) == len(numbers)), 15
    )
    facts = listing([f"{side} is {_shown(value, figures)}" for side, value in values.items()])
    return f"the lesson expects {claim.strip()}, but {facts or 'that is false'}."


def _shown(value: object, figures: int) -> str:
    if isinstance(value, float):
        return show(value, figures)
    if isinstance(value, str):
        return f'"{value}"'
    with suppress(SitegenError):
        return as_text(value) or "empty"
    return "something else"


def _sides(claim: str) -> Iterator[str]:
    """What the comparisons compare, looking inside a bracket that holds a whole side."""
    depth = start = 0
    sides = []
    for token in _TOKEN.finditer(claim):
        depth += (token[0] in "([{") - (token[0] in ")]}")
        if token["joint"] and not depth:
            sides.append(claim[start : token.start()].strip())
            start = token.end()
    for side in filter(None, [*sides, claim[start:].strip()]):
        bracketed = re.fullmatch(r"\((?![( ]{8})(.*[<>=].*)\)", side, re.S)
        yield from _sides(bracketed[1]) if bracketed else [side]
