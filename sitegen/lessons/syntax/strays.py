"""Syntax that nothing took up, and that would be published just as it was typed."""

import re
from collections.abc import Iterator

from sitegen.lessons.syntax.emphasis import References
from sitegen.lessons.syntax.spans import Span
from sitegen.problems import Place, Problem, closest

_MATHS_RULE = 'Maths goes in $…$, with no space just inside the dollars; "\\$" is a dollar sign.'
_INCOMPLETE = "this link is not complete. Write it as [text](address)."
_LATEX = re.compile(r"(?<![\w:\\.])\\[A-Za-z]{2,}")
_DOLLAR = re.compile(r"(?<![\\\w])\$(?: [A-Za-z][^$\n]{0,60}\$(?!\d)|[A-Za-z][\^_])")
_ATTRIBUTES = re.compile(r"\)\{:? ?(?:[#.][a-z]|\w+=)")
_HASH = re.compile(r"#{1,6}[^\W\d]")
_BRACKET = re.compile(r"\\.|\]?\(|\)")


def in_text(text: str, span: Span, file: str) -> Iterator[Problem]:
    if found := _LATEX.search(text):
        message = f'"{found[0][:40]}" is outside any formula. {_MATHS_RULE}'
        yield Problem(message, _place(found, file, span.line))
    elif found := _DOLLAR.search(text):
        message = f'"{found[0]}" is shown as it is typed. {_MATHS_RULE}'
        yield Problem(message, _place(found, file, span.line), warning=True)
    if found := _ATTRIBUTES.search(text):
        message = "attributes in braces are not read. Write this image or link in HTML."
        yield Problem(message, _place(found, file, span.line))
    if span.start == 0 and _HASH.match(text):
        message = 'a heading needs a space after its "#"; "\\#" is the sign.'
        yield Problem(message, Place(file, span.line))


def unclosed_link(spans: list[Span], file: str) -> Problem | None:
    """A `](` with no `)`, for which Python-Markdown would search again and again."""
    opened: list[tuple[re.Match[str], int]] = []
    for span in spans:
        for bracket in _BRACKET.finditer(span.text if span.kind == "text" else ""):
            if bracket[0] in ("(", "]("):
                opened.append((bracket, span.line))
            elif bracket[0] == ")" and opened:
                opened.pop()
    places = (_place(bracket, file, line) for bracket, line in opened if bracket[0] == "](")
    return next((Problem(_INCOMPLETE, place) for place in places), None)


def left_by_markdown(found: re.Match[str], references: References, file: str, line: int) -> Problem:
    if found["text"]:
        name = found["name"] or found["text"]
        advice = closest(name, references) or f' Add a line "[{name}]: address".'
        message = f'the link "[{name}]" is not defined.{advice}'
    elif found["link"]:
        message = _INCOMPLETE
    else:
        message = f'"{found["pair"]}" is never closed. Close it with no space just before.'
    return Problem(message, _place(found, file, line))


def _place(found: re.Match[str], file: str, first_line: int) -> Place:
    return Place(file, first_line + found.string.count("\n", 0, found.start()))
